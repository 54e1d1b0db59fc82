// The controls that are typed in: text, numbers and lists of numbers.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { asMistake, type Edit } from "../library/calls";
import { isNumeric, type Key } from "../library/schema";
import { listOf, setting, type Tree } from "../library/tree";
import { change, scenario } from "../store/current";
import type { Scenario } from "../store/scenario";
import { attempt, notify } from "../ui/notice";
import { sentence } from "../ui/words";
import { hasMistake, Refusal } from "./feedback";
import { Field, FieldGroup, type SlotProps } from "./Field";
import { renamed } from "./renames";
import { apply, isGiven, labelOf, type Slot } from "./slots";
import { absentText, amountOf, signed, valueText } from "./values";

/** The scenario with this text in the box. It may throw, to refuse the text. */
type Typist = (before: Scenario, typed: string) => Scenario;

/** Each keystroke starts again from the scenario as it was before the first. So a key that is
 * emptied and typed anew keeps its place and its comment, and a half-typed name harms nothing. */
interface Burst {
  before: Scenario;
  typist: Typist;
  typed: string;
  after: Scenario;
  refusal?: string;
}

export interface Typing {
  /** For the input element. */
  box: {
    value: string;
    onInput: (event: { currentTarget: HTMLInputElement }) => void;
    onBlur: () => void;
  };
  refusal: string | undefined;
}

/** A text box that changes the scenario at every keystroke. If it is left with text that was refused,
 * the user is told; `mend` may then offer other text, such as a name that is free. */
export function useTyping(value: string, typist: Typist, mend?: (typed: string) => string): Typing {
  const field = useId();
  const [last, setLast] = useState<Burst | undefined>(undefined);
  const burst = last?.after === scenario.peek() ? last : undefined;
  const type = (typed: string): void => {
    const start = burst ?? { before: scenario.value, typist };
    let refusal: string | undefined;
    try {
      change(start.typist(start.before, typed.trim()), field);
    } catch (error) {
      refusal = asMistake(error).message;
      change(start.before, field);
    }
    setLast({ ...start, typed, after: scenario.value, refusal });
  };
  const leave = (): void => {
    setLast(undefined);
    if (burst?.refusal) {
      const { typed, before, typist, refusal } = burst;
      const other = typed.trim() && mend?.(typed.trim());
      notify(`${sentence(refusal)} ${other ? `This one is now ${other}.` : `It stays ${value}.`}`);
      attempt(() => other && change(typist(before, other), field));
    }
  };
  return {
    box: {
      value: burst?.typed ?? value,
      onInput: ({ currentTarget }) => type(currentTarget.value),
      onBlur: leave,
    },
    refusal: burst?.refusal,
  };
}

/** An emptied box clears its key. A name is changed by renaming, so that references follow. */
function useSlotTyping(slot: Slot): Typing {
  return useTyping(valueText(slot.key, slot.value), (before, typed) => {
    if (typed === "") {
      return slot.write(before, slot.value === undefined ? [] : [slot.clear]);
    }
    return slot.key["x-defines"] && isGiven(slot)
      ? renamed(before, slot, typed)
      : slot.write(before, [setting(slot.path, typed)]);
  });
}

/** A phone's number pad has no minus sign, and nothing for Hit Dice such as 4+1 or 1/2. */
function keyboardFor(key: Key): "numeric" | "text" {
  const isDigits = key["x-control"] === "whole" && (key.minimum ?? 0) >= 0;
  return isDigits && !key.type?.includes("string") ? "numeric" : "text";
}

/** A box with no label of its own, as in a table. */
export function Box({ slot, placeholder }: SlotProps & { placeholder?: string }): VNode {
  return (
    <input
      aria-label={slot.trail.slice(-2).join(": ")}
      aria-invalid={hasMistake(slot)}
      autocomplete="off"
      inputmode={keyboardFor(slot.key)}
      placeholder={placeholder}
      {...useSlotTyping(slot).box}
    />
  );
}

function step(slot: Slot, by: number): void {
  const { minimum = -Infinity, maximum = Infinity, default: usual } = slot.key;
  const next = Math.min(maximum, Math.max(minimum, (amountOf(slot.value ?? usual) || 0) + by));
  apply(slot, [setting(slot.path, next)], slot.path.join("."));
}

const STEPS: Partial<Record<string, number>> = { ArrowUp: 1, ArrowDown: -1 };

function stepByKey(slot: Slot, event: KeyboardEvent): void {
  const by = STEPS[event.key];
  if (by && ["whole", "modifier"].includes(slot.key["x-control"])) {
    event.preventDefault();
    step(slot, by);
  }
}

function Stepper({ slot, by }: SlotProps & { by: number }): VNode {
  const label = `${by > 0 ? "Raise" : "Lower"} ${labelOf(slot)}`;
  return (
    <button type="button" tabindex={-1} aria-label={label} onClick={() => step(slot, by)}>
      {by > 0 ? "+" : "−"}
    </button>
  );
}

function Slider({ slot, range: [low, high] }: SlotProps & { range: [number, number] }): VNode {
  const field = useId();
  return (
    <input
      type="range"
      aria-label={`Slider for ${labelOf(slot)}`}
      min={low}
      max={high}
      step={high - low > 20 ? 1 : 0.01}
      value={amountOf(slot.value ?? slot.key.default) || low}
      onInput={({ currentTarget }) => apply(slot, [setting(slot.path, currentTarget.value)], field)}
    />
  );
}

/** A factor, such as an army's size, has a slider too. */
function sliderRange(key: Key): [number, number] | undefined {
  return key["x-control"] === "amount" && key.default === 1 ? key["x-typical"] : undefined;
}

function widthOf({ key, path }: Slot): "half" | "full" | undefined {
  if (isNumeric(key)) {
    const hasLongHint = (key["x-absent"]?.length ?? 0) > 14;
    return sliderRange(key) ? "full" : hasLongHint ? "half" : undefined;
  }
  return path.length === 1 ? "full" : "half";
}

export function TypedField({ slot }: SlotProps): VNode {
  const { box, refusal } = useSlotTyping(slot);
  const isStepped = slot.key["x-control"] === "modifier";
  const range = sliderRange(slot.key);
  return (
    <Field slot={slot} width={widthOf(slot)}>
      {(ties) => (
        <>
          <div class={isStepped ? "box stepped" : range ? "box slid" : "box"}>
            {isStepped && <Stepper slot={slot} by={-1} />}
            {range && <Slider slot={slot} range={range} />}
            <input
              autocomplete="off"
              inputmode={keyboardFor(slot.key)}
              placeholder={absentText(slot)}
              onKeyDown={(event) => stepByKey(slot, event)}
              {...ties}
              {...box}
            />
            {isStepped && <Stepper slot={slot} by={1} />}
          </div>
          <Refusal cause={refusal} />
        </>
      )}
    </Field>
  );
}

/** An emptied box ends the list if it is the last, and otherwise counts as 0. */
function withItem(slot: Slot, index: number, typed: string): Edit[] {
  const items: Tree[] = [...listOf(slot.value)];
  items.splice(index, 1, ...(typed || index < items.length - 1 ? [typed || 0] : []));
  const [only, second] = items;
  if (only === undefined) {
    return slot.value === undefined ? [] : [slot.clear];
  }
  return [setting(slot.path, second === undefined ? only : items)];
}

function ItemBox({ slot, index }: SlotProps & { index: number }): VNode {
  const items = listOf(slot.value);
  const { box } = useTyping(signed(items[index]), (before, typed) =>
    slot.write(before, withItem(slot, index, typed)),
  );
  const goesOn = slot.key.items?.title === "Round" && index === Math.max(0, items.length - 1);
  const placeholder = items.length === 0 && !slot.inherits ? "0" : "";
  return (
    <label class={index > 0 && index === items.length ? "spare" : ""}>
      <input
        autocomplete="off"
        aria-invalid={hasMistake(slot)}
        placeholder={placeholder}
        {...box}
      />
      <small class={goesOn ? "goes-on" : ""}>
        {slot.key.items?.title} {index + 1}
      </small>
    </label>
  );
}

/** A box for each number of a list, and a spare one for the next. */
export function ModifiersField({ slot }: SlotProps): VNode {
  const length = Math.min(listOf(slot.value).length + 1, slot.key.maxItems ?? Infinity);
  return (
    <FieldGroup slot={slot}>
      <div class="items">
        {Array.from({ length }, (_, index) => (
          <ItemBox slot={slot} index={index} />
        ))}
      </div>
    </FieldGroup>
  );
}
