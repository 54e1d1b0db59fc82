// The values that a sweep or a balance tries for a setting.

import { settings, shortPath } from "../builder/Picker";
import type { Slot } from "../builder/slots";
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

/** The schema's ordinary values, widened to take in the present one; or else around that. */
export function usualEnds({ key, value }: Slot, isWide: boolean): [number, number] {
  const present = amountOf(listOf(value)[0] ?? key.default) || 0;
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

function endOf(typed: string | undefined, usual: number): string {
  return typed?.trim() ? typed.trim() : String(usual);
}

/** "PATH=VALUES" for about this many points, or for the finest steps if there is no such limit. */
export function varying(range: Range, slot: Slot, points?: number): string {
  if (!takesNumbers(slot)) {
    return `${range.path}=${wordsOf(slot).join(",")}`;
  }
  const [usualLow, usualHigh] = usualEnds(slot, points === undefined);
  const [low, high] = [endOf(range.low, usualLow), endOf(range.high, usualHigh)];
  const span =
    Math.abs(amountOf(high.replaceAll(",", "")) - amountOf(low.replaceAll(",", ""))) || 1;
  const finest = slot.key["x-control"] === "amount" && span < 100 ? 0.01 : 1;
  return `${range.path}=${low}:${high}:${points ? Math.max(finest, roundStep(span / points)) : finest}`;
}
