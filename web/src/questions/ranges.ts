// The values that a sweep or a balance tries for a setting.

import { settings, shortPath } from "../builder/Picker";
import type { Slot } from "../builder/slots";
import { assignment } from "../builder/trials";
import { amountOf } from "../builder/values";
import { isNumeric } from "../library/schema";
import { listOf } from "../library/tree";

/** What the user has chosen. An end that he has not typed follows the setting. */
export interface Range {
  path: string;
  low?: string;
  high?: string;
}

/** A list of modifiers counts if it is one number, which then holds for every round. */
export function takesNumbers({ key, value }: Slot): boolean {
  return isNumeric(key) || (key["x-control"] === "modifiers" && listOf(value).length <= 1);
}

export function wordsOf({ key }: Slot): string[] {
  const control = key["x-control"];
  const words = control === "word" || control === "weights" ? key["x-words"] : undefined;
  return control === "flag" ? ["no", "yes"] : (words ?? []).map(({ word }) => word);
}

export function settingAt(path: string): Slot | undefined {
  return settings().find((slot) => shortPath(slot) === path);
}

/** Rounds up to 1, 2 or 5 times a power of ten. */
function roundStep(step: number): number {
  const power = 10 ** Math.floor(Math.log10(step));
  return Number(
    (power * ([1, 2, 5].find((factor) => factor * power >= step * 0.999) ?? 10)).toPrecision(1),
  );
}

function presentValue({ key, value }: Slot): number {
  return amountOf(listOf(value)[0] ?? key.default) || 0;
}

/** The schema's ordinary values, widened to take in the present one; or else around that. */
export function usualEnds(slot: Slot, isWide: boolean): [number, number] {
  const [{ key }, present] = [slot, presentValue(slot)];
  const { minimum = -Infinity, maximum = Infinity } = key;
  const typical = key["x-typical"] ?? key.items?.["x-typical"];
  const isFactor = key["x-control"] === "amount" && key.default === 1;
  let ends: [number, number] = [Math.min(0, 2 * present), Math.max(10, (isWide ? 5 : 2) * present)];
  if (isFactor) {
    ends = isWide ? [0.1, Math.max(5, present)] : [0.5, Math.max(1.5, present)];
  } else if (typical && (present < 30 || minimum < 0)) {
    ends = [Math.min(typical[0], present), Math.max(typical[1], present)];
  } else if (present >= 10) {
    const unit = roundStep(present / 10);
    ends = [
      isWide ? 1 : Math.round(present / 2 / unit) * unit,
      Math.round(((isWide ? 5 : 1.5) * present) / unit) * unit,
    ];
  }
  return [Math.max(minimum, ends[0]), Math.min(maximum, ends[1])];
}

/** As the library reads it: a comma groups thousands wherever it can, and is otherwise decimal. */
function typedAmount(typed: string): number {
  const digits = typed.replace(/(?<=\d)\s(?=\d{3}\b)/g, "").replace("−", "-");
  const isGrouped = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits);
  return amountOf(isGrouped ? digits.replaceAll(",", "") : digits.replace(",", "."));
}

/** The lower first, and within the setting's limits. Undefined if one is not a number. */
export function endsOf(range: Range, slot: Slot, isWide: boolean): [number, number] | undefined {
  const { minimum = -Infinity, maximum = Infinity } = slot.key.items ?? slot.key;
  const usual = usualEnds(slot, isWide);
  const ends = [range.low, range.high].map((typed, end) =>
    typed?.trim() ? typedAmount(typed.trim()) : (usual[end] ?? NaN),
  );
  const within = (end: number): number => Math.min(Math.max(end, minimum), maximum);
  return ends.every(Number.isFinite)
    ? [within(Math.min(...ends)), within(Math.max(...ends))]
    : undefined;
}

/** Without the stray digits of a sum such as 0.1 + 0.2. */
function tidy(number: number): number {
  return Number(number.toFixed(6));
}

/** Both ends, and the round numbers between them. */
function pointsBetween(low: number, high: number, step: number): number[] {
  const first = Math.floor(tidy(low / step)) + 1;
  const count = Math.max(Math.ceil(tidy(high / step)) - first, 0);
  const between = Array.from({ length: count }, (_, index) => (first + index) * step);
  return [...new Set([low, ...between, high].map(tidy))];
}

/** The two ends and the finest step. Undefined if an end is not a number. */
function spanOf(range: Range, slot: Slot, isWide: boolean): [number, number, number] | undefined {
  const isWhole = slot.key["x-control"] !== "amount";
  const [low, high] = endsOf(range, slot, isWide)?.map(isWhole ? Math.round : tidy) ?? [];
  if (low === undefined || high === undefined) {
    return undefined;
  }
  // A scale or a CR needs hundredths however wide its range is, and a score does not.
  return [low, high, !isWhole && Math.min(presentValue(slot), high - low) < 100 ? 0.01 : 1];
}

/** "PATH=low:high:step", for a balance. Undefined if an end is not a number. */
export function searched(range: Range, slot: Slot): string | undefined {
  const span = spanOf(range, slot, true);
  return span && assignment(range.path, span.join(":"));
}

/** The values of a sweep with about this many steps. None if an end is not a number. */
export function swept(range: Range, slot: Slot, steps: number): string[] {
  if (!takesNumbers(slot)) {
    return wordsOf(slot);
  }
  const span = spanOf(range, slot, false);
  if (!span) {
    return [];
  }
  const [low, high, finest] = span;
  return pointsBetween(low, high, Math.max(finest, roundStep((high - low || 1) / steps))).map(
    String,
  );
}
