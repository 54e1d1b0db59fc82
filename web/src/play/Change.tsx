// The dialog that changes any one of an army's settings in mid-battle.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Picker, pickOf, settings, shortPath } from "../builder/Picker";
import { nameOf, type Slot } from "../builder/slots";
import { valueText } from "../builder/values";
import type { GameState } from "../library/game";
import { wordLabel } from "../library/schema";
import { asText, listOf } from "../library/tree";
import { takesNumbers, wordsOf } from "../questions/ranges";
import { capitalised } from "../ui/words";
import { Box, Intervention, List } from "./form";
import { slotsNow, valueNow } from "./game";

/** These have dialogs of their own, or cannot change once a battle has begun. */
const NOT_OFFERED = ["count", "cr", "score", "troops", "scale", "damage_taken", "fell_earlier"];

function takesSeveral({ key }: Slot): boolean {
  return key["x-control"] === "words";
}

function canChange(slot: Slot): boolean {
  const isOfAnArmy = slot.path[0] === "armies" && !slot.path.includes("from_round");
  const hasControl =
    takesNumbers(slot) || nameOf(slot) === "plan" || takesSeveral(slot) || wordsOf(slot).length > 0;
  return isOfAnArmy && hasControl && !NOT_OFFERED.includes(nameOf(slot));
}

interface ValueProps {
  slot: Slot;
  /** One word or number, unless the slot takes several. */
  values: string[];
  onChange: (values: string[]) => void;
}

function Ticks({ slot, values, onChange }: ValueProps): VNode {
  const toggle = (word: string): void =>
    onChange(values.includes(word) ? values.filter((other) => other !== word) : [...values, word]);
  return (
    <div class="chips" role="group" aria-label="All that hold from now on">
      {slot.key["x-words"]?.map(({ word, label }) => (
        <label class="chip">
          <input type="checkbox" checked={values.includes(word)} onChange={() => toggle(word)} />
          {label}
        </label>
      ))}
    </div>
  );
}

function NewValue(props: ValueProps): VNode {
  const { slot, values, onChange } = props;
  const [value = ""] = values;
  const words = wordsOf(slot);
  if (takesSeveral(slot)) {
    return <Ticks {...props} />;
  }
  return words.length === 0 ? (
    <Box label="From now on" value={value} onType={(typed) => onChange([typed])} />
  ) : (
    <List
      label="From now on"
      options={words.map((word) => capitalised(wordLabel(slot.key, word)))}
      chosen={words.indexOf(value)}
      onChoose={(index) => onChange(words.slice(index, index + 1))}
    />
  );
}

/** What the control starts with. A plan of several rounds has no one value. */
function presentValues(slot: Slot | undefined): string[] {
  if (!slot) {
    return [];
  }
  const value = valueNow(slot.path) ?? slot.value ?? slot.key.default;
  const values = listOf(typeof value === "boolean" ? valueText(slot.key, value) : value);
  return takesSeveral(slot) || (values.length === 1 && !(value instanceof Map))
    ? values.map(asText)
    : [];
}

export function ChangeDialog({ game }: { game: GameState }): VNode {
  const offered = useMemo(() => settings(slotsNow()).filter(canChange), []);
  const usual = offered.find((slot) => ["plan", "modifier"].includes(nameOf(slot)));
  const [path, setPath] = useState(usual ? shortPath(usual) : "");
  const [values, setValues] = useState(presentValues(usual));
  const slotAt = (wanted: string): Slot | undefined =>
    offered.find((other) => shortPath(other) === wanted);
  const slot = slotAt(path);
  const pick = (picked: string): void => {
    setPath(picked);
    setValues(presentValues(slotAt(picked)));
  };
  const value = slot && takesSeveral(slot) ? `[${values.join(", ")}]` : values[0];
  const help =
    slot && nameOf(slot) === "plan"
      ? "One modifier to its battle roll, such as +2 for a flank attack."
      : slot?.key.description;
  return (
    <Intervention title="Change something" action="Change it" answers={() => [`${path}=${value}`]}>
      <p class="lead">
        It holds from the next roll on, and all that has happened stays.
        {game.battle !== null &&
          " The ground, the plan and the like go back when this battle ends."}
      </p>
      <Picker label="What changes" picks={offered.map(pickOf)} value={path} onPick={pick} />
      {slot && <NewValue key={path} slot={slot} values={values} onChange={setValues} />}
      <small>{help}</small>
    </Intervention>
  );
}
