// The GM's dialogs for healing, for troops who join, and for ending the battle.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Army, GameState, Unit } from "../library/game";
import { quoted } from "../library/tree";
import { hasOnlyScore } from "./Armies";
import { Box, countIn, Intervention, List } from "./form";

export function HealDialog({ game: { armies } }: { game: GameState }): VNode {
  const all = armies.flatMap(({ characters }) => characters);
  const firstHurt = all.findIndex(({ hp, full_hp, fate }) => hp < full_hp && fate !== "dead");
  const [who, setWho] = useState(Math.max(firstHurt, 0));
  const [way, setWay] = useState(0);
  const [amount, setAmount] = useState("");
  const answers = (): string[] => [
    `${way === 0 ? "heal" : "wound"} ${all[who]?.name} ${countIn(amount)}`,
  ];
  const names = all.map(({ name, hp, full_hp }) => `${name}: ${hp}/${full_hp} hp`);
  return (
    <Intervention title="Heal or wound" action={way === 0 ? "Heal" : "Wound"} answers={answers}>
      <List label="Who" options={names} chosen={who} onChoose={setWho} />
      <List label="What happens" options={["Healed", "Wounded"]} chosen={way} onChoose={setWay} />
      <Box label="By how many hit points" isCount value={amount} onType={setAmount} />
    </Intervention>
  );
}

/** Where troops can join: one of an army's units, or else one that is named in a box. */
interface Place {
  army: Army;
  unit?: Unit;
}

function placesIn(army: Army): Place[] {
  return [...army.units.map((unit) => ({ army, unit })), ...(army.new_unit_key ? [{ army }] : [])];
}

function placeName({ army, unit }: Place): string {
  return unit?.is_bare && unit.label === unit.name
    ? army.name
    : `${army.name}: ${unit?.label ?? "others, by name"}`;
}

const RATINGS: Partial<Record<string, string>> = { cr: "CR", br: "Battle Rating", level: "Level" };

export function JoinDialog({ game: { armies } }: { game: GameState }): VNode {
  const places = armies.flatMap(placesIn);
  const [chosen, choose] = useState(0);
  const [count, setCount] = useState("");
  const [name, setName] = useState("");
  const [rating, setRating] = useState("");
  const { army, unit } = places[chosen] ?? {};
  const key = army?.new_unit_key ?? "";
  const answers = (): string[] => {
    const keys = !unit && rating.trim() ? ` {${key}: ${quoted(rating.trim())}}` : "";
    return [`join ${army?.name} ${unit?.label ?? name.trim()} ${countIn(count)}${keys}`];
  };
  const howMany = army && hasOnlyScore(army) ? "Their score" : "How many";
  return (
    <Intervention title="Troops join" action="Add them" answers={answers}>
      <p class="lead">
        {army?.starting_tokens
          ? "They are added to the survivors, and change no tokens. If they help now, raise the army's battle plan too."
          : "They fight from the next roll that has not begun."}
      </p>
      <List label="They join" options={places.map(placeName)} chosen={chosen} onChoose={choose} />
      {!unit && <Box label="Name" value={name} onType={setName} />}
      <Box label={howMany} isCount value={count} onType={setCount} />
      {!unit && <Box label={RATINGS[key] ?? key} isOptional value={rating} onType={setRating} />}
      {!unit && <small>Leave that empty for a name that the army or the monster list has.</small>}
    </Intervention>
  );
}

const ENDINGS = ["retreated", "routed", "destroyed"];

function recounting({ name, starting_tokens = 0, tokens_lost_path }: Army, lost: number): string {
  if (lost >= starting_tokens) {
    throw new Error(`${name} began with ${starting_tokens}. If it lost them all, it was destroyed`);
  }
  return `${tokens_lost_path}=${lost}`;
}

export function EndDialog({ game }: { game: GameState }): VNode {
  const endings = game.armies.flatMap(({ name }) => ENDINGS.map((ending) => `${name} ${ending}`));
  const [ending, setEnding] = useState(-1);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const recounted = game.armies.filter(
    ({ name, tokens }) => tokens !== undefined && endings[ending] !== `${name} destroyed`,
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
      <p class="lead">
        Every loss so far stays, and the aftermath follows. This also serves for a battle that was
        fought on paper.
      </p>
      <List label="How it ended" options={endings} chosen={ending} onChoose={setEnding} />
      {recounted.map(({ name, tokens = 0, starting_tokens = 0 }) => (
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
