// The GM's dialogs for healing, for troops who join, and for ending the battle.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { amountOf, sameName } from "../builder/values";
import { quoted } from "../library/tree";
import { hasOnlyScore } from "./Armies";
import type { Army, Character, GameState, Unit } from "../library/game";
import { Box, Intervention, List } from "./form";
import { valueNow } from "./game";

/** It may have commas between its thousands. */
function countIn(typed: string): number {
  if (!/^\+?(\d+|\d{1,3}(,\d{3})+)$/.test(typed.trim())) {
    throw new Error(`“${typed}” is not a whole number`);
  }
  return Number(typed.replaceAll(",", ""));
}

/** The round is fought again from its start, so its own wounds come after the healing. */
function healing(army: Army, character: Character, gain: number): string {
  const { name, is_general, hp, round_hp, full_hp } = character;
  const curable = full_hp - round_hp;
  if (gain > curable && hp < round_hp) {
    const meanwhile = curable > 0 ? `; until then ${name} can regain ${curable} hp` : "";
    throw new Error(`this round's wounds can be healed once it is over${meanwhile}`);
  }
  const who = is_general ? "general" : `heroes.${name}`;
  return `armies.${army.name}.${who}.damage_taken=${Math.max(0, curable - gain)}`;
}

export function HealDialog({ game: { armies } }: { game: GameState }): VNode {
  const all = armies.flatMap((army) => army.characters.map((character) => ({ army, character })));
  const firstHurt = all.findIndex(({ character }) => character.hp < character.full_hp);
  const [who, setWho] = useState(Math.max(firstHurt, 0));
  const [way, setWay] = useState(0);
  const [amount, setAmount] = useState("");
  const answers = (): string[] => {
    const [chosen, gain] = [all[who], (way === 0 ? 1 : -1) * countIn(amount)];
    return chosen ? [healing(chosen.army, chosen.character, gain)] : [];
  };
  const names = all.map(({ character: { name, hp, full_hp } }) => `${name}: ${hp}/${full_hp} hp`);
  return (
    <Intervention title="Heal or wound" action={way === 0 ? "Heal" : "Wound"} answers={answers}>
      <List label="Who" options={names} chosen={who} onChoose={setWho} />
      <List label="What happens" options={["Healed", "Wounded"]} chosen={way} onChoose={setWay} />
      <Box label="By how many hit points" isCount value={amount} onType={setAmount} />
    </Intervention>
  );
}

/** Where troops can join: one of an army's units, or else a new one. */
interface Place {
  army: Army;
  unit?: Unit;
}

function placesIn(army: Army): Place[] {
  const takesNewUnits = army.starting_tokens > 0 && !hasOnlyScore(army);
  return [...army.units.map((unit) => ({ army, unit })), ...(takesNewUnits ? [{ army }] : [])];
}

function placeName({ army, unit }: Place): string {
  return unit?.is_bare && unit.label === unit.name
    ? army.name
    : `${army.name}: ${unit?.label ?? "a new unit"}`;
}

function joining({ army, unit }: Place, added: number, name: string, cr: string): string {
  const scale = amountOf(valueNow(["armies", army.name, "scale"]) ?? 1);
  const count = Math.round(((unit?.count ?? 0) + added) / scale);
  if (unit) {
    return `${unit.army_path}.${unit.is_bare ? unit.name : `units.${unit.name}.count`}=${count}`;
  }
  if (army.units.some((other) => sameName(other.name, name.trim()))) {
    throw new Error(`${army.name} has ${name} already; choose them from the list`);
  }
  return `armies.${army.name}.units.${name.trim()}={count: ${count}, cr: ${quoted(cr.trim())}}`;
}

export function JoinDialog({ game: { armies } }: { game: GameState }): VNode {
  const places = armies.flatMap(placesIn);
  const [chosen, choose] = useState(0);
  const [count, setCount] = useState("");
  const [name, setName] = useState("");
  const [cr, setCr] = useState("1");
  const place = places[chosen];
  const answers = (): string[] => (place ? [joining(place, countIn(count), name, cr)] : []);
  const howMany = place && hasOnlyScore(place.army) ? "Their score" : "How many";
  return (
    <Intervention title="Troops join" action="Add them" answers={answers}>
      <p class="lead">
        {place?.army.starting_tokens
          ? "They are added to the survivors, and change no tokens. If they help now, raise the army's battle plan too."
          : "They fight in this battle."}
      </p>
      <List label="They join" options={places.map(placeName)} chosen={chosen} onChoose={choose} />
      {!place?.unit && <Box label="Name" value={name} onType={setName} />}
      <Box label={howMany} isCount value={count} onType={setCount} />
      {!place?.unit && <Box label="CR" value={cr} onType={setCr} />}
    </Intervention>
  );
}

const ENDINGS = ["retreated", "routed", "destroyed"];

/** A change holds from the start of the round, whose battle rolls would then take more tokens. */
function canRecount({ request, armies }: GameState): boolean {
  const hasRolled =
    request?.purpose === "morale" || (request?.purpose === "battle" && request.army > 0);
  return !hasRolled && armies.every(({ broke, starting_tokens }) => !broke && starting_tokens > 0);
}

function recounting({ name, starting_tokens }: Army, lost: number): string {
  if (lost >= starting_tokens) {
    throw new Error(`${name} began with ${starting_tokens}. If it lost them all, it was destroyed`);
  }
  return `armies.${name}.tokens_lost=${lost}`;
}

export function EndDialog({ game }: { game: GameState }): VNode {
  const endings = game.armies.flatMap(({ name }) => ENDINGS.map((ending) => `${name} ${ending}`));
  const [ending, setEnding] = useState(-1);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const recounted = game.armies.filter(
    ({ name }) => canRecount(game) && endings[ending] !== `${name} destroyed`,
  );
  const answers = (): string[] => [
    ...recounted.flatMap((army) => {
      const lost = typed[army.name];
      return lost === undefined ? [] : [recounting(army, countIn(lost))];
    }),
    `end ${endings[ending]}`,
  ];
  return (
    <Intervention title="End the battle" action="End it" answers={answers}>
      <p class="lead">Also for a battle that was fought on paper. The aftermath follows.</p>
      <List label="How it ended" options={endings} chosen={ending} onChoose={setEnding} />
      {recounted.map(({ name, tokens, starting_tokens }) => (
        <Box
          key={name}
          label={`Tokens that ${name} lost, of ${starting_tokens}`}
          isCount
          value={typed[name] ?? String(starting_tokens - tokens)}
          onType={(lost) => setTyped({ ...typed, [name]: lost })}
        />
      ))}
    </Intervention>
  );
}
