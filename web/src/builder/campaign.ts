// A war's battles as the form sees them: their days, their conditions and who is at each; and the
// edits that keep those in step with each other.

import type { Edit } from "../library/calls";
import { asText, at, listOf, mapOf, removal, setting, type Tree } from "../library/tree";
import { loosely } from "../ui/words";
import { membersOf, type Member } from "./names";
import { armyNames, armyOf, entriesOf, isGiven, keysOf, nameOf, topSlot, type Slot } from "./slots";
import { sameName } from "./values";

export function keyOf(map: Slot | undefined, name: string): Slot | undefined {
  return map && keysOf(map).find((slot) => nameOf(slot) === name);
}

export function battleList(): Slot | undefined {
  return keyOf(topSlot("war"), "battles");
}

export function battles(): Slot[] {
  const list = battleList();
  return list ? entriesOf(list) : [];
}

// Days

export function dayOf({ value }: Slot): number | undefined {
  const day = at(value, ["day"]);
  return typeof day === "number" ? day : undefined;
}

/** A war has a day for every battle, or else the days between one and the next. */
export function isDated(all: Slot[]): boolean {
  return all.some(({ value }) => mapOf(value).has("day"));
}

export function daysBefore(battle: Slot): number {
  const slot = keyOf(battle, "days_before");
  return Number(slot?.value ?? slot?.key.default) || 0;
}

/** The battles in runs that are fought on one day. */
export function byDay(all: Slot[]): Slot[][] {
  const dated = isDated(all);
  const days: Slot[][] = [];
  for (const battle of all) {
    const last = days.at(-1);
    if (last?.[0] && (dated ? dayOf(last[0]) === dayOf(battle) : daysBefore(battle) === 0)) {
      last.push(battle);
    } else {
      days.push([battle]);
    }
  }
  return days;
}

/** Each battle's day, whichever way the war counts them. */
export function daysOf(all: Slot[]): number[] {
  const dated = isDated(all);
  let day = 0;
  return all.map((battle, index) => {
    day = dated ? (dayOf(battle) ?? day) : day + (index > 0 ? daysBefore(battle) : 0);
    return day;
  });
}

/** Gives every battle its day, or else the days since the one above. */
export function countingDays(all: Slot[], dated: boolean): Edit[] {
  const days = daysOf(all);
  const edits = all.flatMap(({ path }, index) => {
    const [day = 0, last = 0] = [days[index], days[index - 1]];
    const between = index > 0 ? Math.max(0, day - last) : null;
    return [
      setting([...path, dated ? "day" : "days_before"], dated ? day : between),
      removal([...path, dated ? "days_before" : "day"]),
    ];
  });
  return dated ? edits : [...edits, removal(["war", "today"])];
}

// Conditions

export interface Condition {
  kind: "if" | "unless";
  /** The earlier battle. */
  battle: string;
  /** Of the first army's win, the second's and a draw, a bit for each that it accepts. */
  results: number;
}

export const ANY_RESULT = 0b111;

function resultWords(): string[] {
  return [...armyNames().slice(0, 2), "draw"];
}

export function conditionsOf({ value }: Slot): Condition[] {
  const bitOf = (word: string): number => {
    const index = resultWords().findIndex((result) => sameName(result, word));
    return sameName(word, "fought") ? ANY_RESULT : index < 0 ? 0 : 1 << index;
  };
  return (["if", "unless"] as const).flatMap((kind) =>
    [...mapOf(at(value, [kind]))].map(([battle, words]) => ({
      kind,
      battle,
      results: listOf(words).reduce<number>((bits, word) => bits | bitOf(asText(word)), 0),
    })),
  );
}

export function resultsAsWritten(results: number): Tree {
  const words = resultWords().filter((_, index) => results & (1 << index));
  return results === ANY_RESULT ? "fought" : words.length === 1 ? (words[0] ?? null) : words;
}

/** Writes all of a battle's conditions of one kind. */
export function withConditions(battle: Slot, kind: Condition["kind"], all: Condition[]): Edit {
  const entries = all
    .filter((one) => one.kind === kind)
    .map((one) => [one.battle, resultsAsWritten(one.results)] as const);
  return setting([...battle.path, kind], entries.length > 0 ? new Map(entries) : null);
}

export function dependsOn(battle: Slot | undefined, earlier: Slot | undefined): boolean {
  const named = ["if", "unless"].flatMap((kind) => [...mapOf(at(battle?.value, [kind])).keys()]);
  return earlier !== undefined && has(named, nameOf(earlier));
}

export function decides({ value }: Slot): boolean {
  return at(value, ["decides"]) === true;
}

// Who is there

function namesUnder(battle: Slot, army: string, key: string): string[] {
  return listOf(at(battle.value, [army, key])).map(asText);
}

function has(names: string[], name: string): boolean {
  return names.some((other) => sameName(other, name));
}

/** `with` has a word for nobody of each kind, since naming none of a kind means all of them. */
const NOBODY = { troops: "no-troops", characters: "no-characters" };

function nobodyLike({ kind }: Member): string {
  return kind === "character" ? NOBODY.characters : NOBODY.troops;
}

export type Presence = "fights" | "rests" | "absent";

/** One army's part in the war. */
export class Deployment {
  readonly members: Member[];
  /** Each time that a battle's `joins` names somebody, in the battles' order. */
  readonly arrivals: { name: string; battle: number }[];
  /** The members' names as they are compared. */
  private readonly spellings: string[];

  constructor(
    readonly all: Slot[],
    readonly army: string,
  ) {
    this.members = membersOf(army);
    this.spellings = this.members.map(({ name }) => loosely(name));
    this.arrivals = all.flatMap((slot, battle) =>
      namesUnder(slot, army, "joins").map((name) => ({ name, battle })),
    );
  }

  /** What each member does at a battle. */
  presenceAt(battle: number): Presence[] {
    const named = this.listAt(battle);
    const spelt = new Set(named.map(loosely));
    const isNamed = this.spellings.map((name) => spelt.has(name));
    const namedKinds = this.members.filter((_, index) => isNamed[index]).map(nobodyLike);
    const limited = new Set([...namedKinds, ...named]);
    return this.members.map((member, index) => {
      const fights = isNamed[index] === true || !limited.has(nobodyLike(member));
      return this.isAbsent(member.name, battle) ? "absent" : fights ? "fights" : "rests";
    });
  }

  /** What a battle's `with` names that the army lacks. */
  straysAt(battle: number): string[] {
    const known = new Set([...this.spellings, ...Object.values(NOBODY).map(loosely)]);
    return this.listAt(battle).filter((name) => !known.has(loosely(name)));
  }

  /** Writes the shortest `with` that has them do this. */
  placing(battle: number, presence: Presence[], strays = this.straysAt(battle)): Edit[] {
    const names = Object.values(NOBODY).flatMap((nobody) => {
      const doing = (what: Presence): string[] =>
        this.members
          .filter((member, index) => nobodyLike(member) === nobody && presence[index] === what)
          .map(({ name }) => name);
      const fighting = doing("fights");
      return doing("rests").length === 0 ? [] : fighting.length > 0 ? fighting : [nobody];
    });
    return this.writing(battle, "with", [...names, ...strays]);
  }

  /** Gives the army these arrivals. Each newcomer fights at the battle that he joins, and is taken
   * out of the lists of those before it. */
  arriving(arrivals: Deployment["arrivals"]): Edit[] {
    const isNew = (name: string, battle: number): boolean =>
      [arrivals, this.arrivals]
        .map((list) => list.some((one) => one.battle === battle && sameName(one.name, name)))
        .join() === "true,false";
    return this.all.flatMap((_, battle) => {
      const presence = this.presenceAt(battle).map((was, index): Presence => {
        const name = this.members[index]?.name ?? "";
        const free = this.listAt(battle).length === 0 || isNew(name, battle);
        const now = free ? "fights" : was === "absent" ? "rests" : was;
        return this.isAbsent(name, battle, arrivals) ? "absent" : now;
      });
      const joins = arrivals.filter((one) => one.battle === battle).map(({ name }) => name);
      return [
        ...this.writing(battle, "joins", [...new Set(joins)]),
        ...this.placing(battle, presence),
      ];
    });
  }

  /** Takes a member who is leaving the army out of every battle. */
  without(name: string): Edit[] {
    const place = this.members.findIndex((member) => sameName(member.name, name));
    return this.all.flatMap((slot, battle) => {
      const joins = namesUnder(slot, this.army, "joins").filter((one) => !sameName(one, name));
      const presence = this.presenceAt(battle).map((was, index) =>
        index === place ? "absent" : was,
      );
      const reinforced = [this.army, "reinforcements", name];
      return [
        ...this.writing(battle, "joins", joins),
        ...(has(this.listAt(battle), name) ? this.placing(battle, presence) : []),
        ...(at(slot.value, reinforced) === undefined
          ? []
          : [removal([...slot.path, ...reinforced])]),
      ];
    });
  }

  private listAt(battle: number): string[] {
    const slot = this.all[battle];
    return slot ? namesUnder(slot, this.army, "with") : [];
  }

  private isAbsent(name: string, battle: number, arrivals = this.arrivals): boolean {
    const own = arrivals.filter((arrival) => sameName(arrival.name, name));
    return own.length > 0 && own.every((arrival) => arrival.battle > battle);
  }

  /** No edit if the list is as it was. */
  private writing(battle: number, key: string, names: string[]): Edit[] {
    const slot = this.all[battle];
    if (!slot || namesUnder(slot, this.army, key).join() === names.join()) {
      return [];
    }
    return [setting([...slot.path, this.army, key], names.length > 0 ? names : null)];
  }
}

/** The edits to the scenario's own text that go with the removal of an entry, so that no battle, and
 * no list of what has happened, goes on naming it. */
export function forgetting(entry: Slot): Edit[] {
  const name = nameOf(entry);
  switch (entry.parent?.key["x-defines"]) {
    case "battle":
      return battles()
        .filter((later) => dependsOn(later, entry))
        .flatMap((later) => {
          const kept = conditionsOf(later).filter((one) => !sameName(one.battle, name));
          return [withConditions(later, "if", kept), withConditions(later, "unless", kept)];
        });
    case "event": {
      const happened = topSlot("happened");
      const kept = listOf(happened?.value).filter((one) => !sameName(asText(one), name));
      return happened && isGiven(happened)
        ? [setting(happened.path, kept.length ? kept : null)]
        : [];
    }
    case "unit":
    case "character":
    case "force":
      return entry.path[0] === "armies"
        ? new Deployment(battles(), armyOf(entry) ?? "").without(name)
        : [];
    default:
      return [];
  }
}
