// The controls that are typed in: text, numbers and lists of numbers.

import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Edit } from "../library/calls";
import { isNumeric, type Key } from "../library/schema";
import { listOf, setting, type Tree } from "../library/tree";
import { Field, FieldGroup, type SlotProps } from "./Field";
import { hasMistake, Refusal } from "./Problems";
import { apply, isGiven, labelOf, type Slot } from "./slots";
import { useTyping, type Typing } from "./typing";
import { absentText, amountOf, signed, valueText } from "./values";

/** An emptied box clears its key. A name is changed by renaming, so that references follow. */
function editsFor(slot: Slot, typed: string): Edit[] {
  if (typed === "") {
    return slot.value === undefined ? [] : [slot.clear];
  }
  return slot.key["x-defines"] && isGiven(slot)
    ? [{ kind: "rename", path: slot.path.join("."), argument: typed }]
    : [setting(slot.path, typed)];
}

function useSlotTyping(slot: Slot): Typing {
  const shown = valueText(slot.key, slot.value);
  return useTyping(shown, (before, typed) => slot.write(before, editsFor(slot, typed)));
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
