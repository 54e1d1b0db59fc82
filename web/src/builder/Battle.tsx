// One battle of a war: its day, its conditions, what is different for each army, and what follows it.

import type { VNode } from "preact";
import { mapOf, type TreeMap } from "../library/tree";
import { Icon, IconButton } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { ANY_RESULT, battleList, conditionsOf, countingDays, daysOf, decides } from "./campaign";
import { dependsOn, isDated, keyOf, resultsAsWritten, withConditions } from "./campaign";
import type { Condition } from "./campaign";
import { addition, hasRoom, markFresh, moving, NameBox, removeEntry } from "./entry";
import { hasMistake, Problems, Warnings } from "./feedback";
import { Fold, type SlotProps } from "./Field";
import { Any, Contents, Keys } from "./Keys";
import { freeName } from "./names";
import { apply, armyNames, childrenOf, isGiven, nameOf, type Slot } from "./slots";
import { sameName, summaryOf } from "./values";

interface BattleProps {
  all: Slot[];
  index: number;
}

/** The grid of who is where shows these. */
const OF_THE_GRID = ["with", "joins"];

function gridSlots(battle: Slot): Slot[] {
  const armies = armyNames().map((army) => keyOf(battle, army));
  return armies.flatMap((army) => OF_THE_GRID.flatMap((key) => keyOf(army, key) ?? []));
}

export function isWrongOnMap(battle: Slot): boolean {
  return hasMistake(battle) && !gridSlots(battle).some(hasMistake);
}

// Adding and moving

const A_WEEK = 7;

interface NewBattle {
  stem?: string;
  keys?: TreeMap;
  /** On the day of the battle that it follows. */
  isFront?: boolean;
}

/** A front goes right after the battle at `index`. Any other goes after all of that day's battles, a
 * week later, or on the day of the next battle if that comes sooner. */
export function addBattle(all: Slot[], index: number, wanted: NewBattle = {}): void {
  const { stem = "Battle", keys, isFront = false } = wanted;
  const list = battleList();
  if (!list) {
    return;
  }
  const days = daysOf(all);
  const day = days[index] ?? -A_WEEK;
  const place = (isFront ? index : days.lastIndexOf(day)) + 1;
  const own = isFront ? day : Math.min(day + A_WEEK, days[place] ?? Infinity);
  const value = new Map(keys);
  value.delete("days_before");
  if (isDated(all) || isFront) {
    value.set("day", Math.max(day, own));
  }
  const name = freeName(list, stem);
  const path = [...list.path, name];
  markFresh(path);
  apply(list, [
    ...(isFront && !isDated(all) ? countingDays(all, true) : []),
    addition(list, name, value),
    moving({ ...list, path }, place),
  ]);
}

/** Two battles can change places if the days stay in order, and the later does not depend on the
 * earlier. */
function canSwap(all: Slot[], upper: number): boolean {
  const days = daysOf(all);
  const keepsDays = !isDated(all) || days[upper] === days[upper + 1];
  return (
    upper >= 0 && upper + 1 < all.length && keepsDays && !dependsOn(all[upper + 1], all[upper])
  );
}

export function BattleMenu({ all, index }: BattleProps): VNode | null {
  const battle = all[index];
  if (!battle?.parent) {
    return null;
  }
  const copy = { stem: nameOf(battle), keys: mapOf(battle.value) };
  const actions = [
    canSwap(all, index - 1) && {
      label: "Move up",
      run: () => apply(battle, [moving(battle, index - 1)]),
    },
    canSwap(all, index) && {
      label: "Move down",
      run: () => apply(battle, [moving(battle, index + 1)]),
    },
    hasRoom(battle.parent) && { label: "Duplicate", run: () => addBattle(all, index, copy) },
    all.length > 1 && { label: "Remove", run: () => removeEntry(battle) },
  ];
  return <Menu label={`More for ${nameOf(battle)}`} actions={actions} dots />;
}

function AddBattleButtons({ all, index, slot }: BattleProps & SlotProps): VNode {
  const branch = (results: number): NewBattle => ({
    keys: new Map([["if", new Map([[nameOf(slot), resultsAsWritten(results)]])]]),
  });
  const offer = (label: string, wanted: NewBattle): VNode => (
    <button type="button" class="chip more" onClick={() => addBattle(all, index, wanted)}>
      <Icon name="plus" />
      {label}
    </button>
  );
  return (
    <div class="chips offers full" role="group" aria-label="Add another battle">
      <p class="group-title">Add another battle</p>
      {!decides(slot) &&
        armyNames().map((army, side) => offer(`If won by ${army}`, branch(1 << side)))}
      {offer("On the same day", { isFront: true })}
    </div>
  );
}

// Conditions

/** Each set of results, in the order that they are offered. */
function resultChoices(): [results: number, words: string][] {
  const [first = "", second = ""] = armyNames();
  return [
    [0b001, `was won by ${first}`],
    [0b010, `was won by ${second}`],
    [0b100, "was a draw"],
    [0b101, `was won by ${first} or drawn`],
    [0b110, `was won by ${second} or drawn`],
    [0b011, "was won by either"],
    [ANY_RESULT, "was fought"],
  ];
}

export function conditionText({ kind, battle, results }: Condition, goesOn: boolean): string {
  const words = resultChoices().find(([bits]) => bits === results)?.[1] ?? "…";
  return `${goesOn ? "and" : kind === "if" ? "Only if" : "Skipped if"} ${battle} ${words}`;
}

interface ConditionsProps extends BattleProps, SlotProps {
  kind: Condition["kind"];
}

/** The earlier battles that a further condition could name. None follows one that decides the war. */
function freeBattles({ all, index, slot, kind }: ConditionsProps): string[] {
  const named = conditionsOf(slot).filter((one) => one.kind === kind);
  return all
    .slice(0, index)
    .filter((earlier) => !decides(earlier))
    .map(nameOf)
    .filter((name) => !named.some(({ battle }) => sameName(battle, name)));
}

function ConditionRow({ place, ...props }: ConditionsProps & { place: number }): VNode | null {
  const { slot, kind, all } = props;
  const conditions = conditionsOf(slot);
  const own = conditions[place];
  if (!own) {
    return null;
  }
  const write = (...changed: Condition[]): void =>
    apply(slot, [withConditions(slot, kind, conditions.toSpliced(place, 1, ...changed))]);
  const names = [
    ...all.map(nameOf).filter((name) => name === own.battle || freeBattles(props).includes(name)),
  ];
  const isWrong = hasMistake({ ...slot, path: [...slot.path, kind, own.battle] });
  return (
    <div class="pair">
      <select
        aria-label="Earlier battle"
        aria-invalid={isWrong}
        value={own.battle}
        onChange={({ currentTarget }) => write({ ...own, battle: currentTarget.value })}
      >
        {[...new Set([...names, own.battle])].map((name) => (
          <option value={name}>{name}</option>
        ))}
      </select>
      <select
        aria-label="Its result"
        value={own.results}
        onChange={({ currentTarget }) => write({ ...own, results: Number(currentTarget.value) })}
      >
        {own.results === 0 && <option value={0}>Choose…</option>}
        {resultChoices().map(([results, words]) => (
          <option value={results}>{words}</option>
        ))}
      </select>
      <IconButton icon="close" label="Remove this condition" onClick={() => write()} />
    </div>
  );
}

function Conditions(props: ConditionsProps): VNode | null {
  const { slot, kind } = props;
  const own = keyOf(slot, kind);
  const conditions = conditionsOf(slot);
  const hasAny = conditions.some((one) => one.kind === kind);
  const battle = freeBattles(props).at(-1);
  if (!own || (!hasAny && battle === undefined && !isGiven(own))) {
    return null;
  }
  if (isGiven(own) && !(own.value instanceof Map)) {
    return <Contents slot={own} />;
  }
  // It starts from a result that the other kind of condition does not rule out.
  const rival = conditions.find((one) => one.battle === battle)?.results ?? 0;
  const added = { kind, battle: battle ?? "", results: rival & 1 ? 0b010 : 0b001 };
  return (
    <div class={hasAny ? "conditions full" : "conditions"} role="group" aria-label={own.key.title}>
      {hasAny && <p class="label">{own.key.title}</p>}
      {conditions.map(
        (one, place) => one.kind === kind && <ConditionRow {...props} place={place} />,
      )}
      <Problems slot={{ ...own, key: { ...own.key, "x-control": "any" } }} />
      {battle !== undefined && (
        <button
          type="button"
          class="add"
          onClick={() => apply(slot, [withConditions(slot, kind, [...conditions, added])])}
        >
          <Icon name="plus" />
          {hasAny ? "And…" : `${own.key.title}…`}
        </button>
      )}
    </div>
  );
}

// The form

function ArmyAtBattle({ slot }: SlotProps): VNode {
  const own = childrenOf(slot).filter((inner) => !OF_THE_GRID.includes(nameOf(inner)));
  const hasShape = !isGiven(slot) || slot.value instanceof Map;
  return (
    <Fold
      title={nameOf(slot)}
      summary={summaryOf(own) || "As usual"}
      slots={[slot]}
      except={childrenOf(slot).filter((inner) => OF_THE_GRID.includes(nameOf(inner)))}
    >
      {hasShape && <Problems slot={slot} />}
      {hasShape ? <Keys slot={slot} without={OF_THE_GRID} /> : <Contents slot={slot} />}
    </Fold>
  );
}

export function BattleForm(props: BattleProps): VNode | null {
  const { all, index } = props;
  const slot = all[index];
  if (!slot?.parent) {
    return null;
  }
  const usual = isDated(all) ? "day" : index > 0 ? "days_before" : "";
  const timing = ["day", "days_before"]
    .flatMap((name) => keyOf(slot, name) ?? [])
    .filter((key) => isGiven(key) || nameOf(key) === usual)
    .map((key): Slot => ({ ...key, key: { ...key.key, "x-absent": undefined } }));
  const armies = armyNames().flatMap((army) => keyOf(slot, army) ?? []);
  return (
    <div class="fields fold-body">
      <label class="field half">
        <span class="label">Name</span>
        <NameBox slot={slot} label="Name" />
      </label>
      {timing.map((key) => (
        <Any key={nameOf(key)} slot={key} />
      ))}
      <Problems slot={slot} />
      <div class="buttons full">
        <Conditions {...props} slot={slot} kind="if" />
        <Conditions {...props} slot={slot} kind="unless" />
      </div>
      <Keys slot={slot} without={["day", "days_before", "if", "unless", ...armyNames()]} />
      <div class="full">
        {armies.map((army) => (
          <ArmyAtBattle slot={army} />
        ))}
      </div>
      {gridSlots(slot).map((list) => (
        <Warnings slot={list} />
      ))}
      {hasRoom(slot.parent) && <AddBattleButtons {...props} slot={slot} />}
    </div>
  );
}
