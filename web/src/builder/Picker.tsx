// Menus of what a scenario has: its settings, and the figures that can be measured.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { holdsKeys, isListOfNames, isNumeric, type Key } from "../library/schema";
import type { Tree } from "../library/tree";
import { checkTables } from "../questions/live";
import { allSlots, isGiven, labelOf, rivalsOf, type Slot } from "./slots";
import { refusedAmong } from "./trials";
import { firstValue } from "./values";

export interface Pick {
  value: string;
  label: string;
  group: string;
  /** A value for the PATH in `value`. If the library refuses it, the pick is not offered. */
  trial?: () => Tree;
}

/** As a user would type it. */
export function shortPath({ path }: Slot): string {
  return path.slice(path[0] === "armies" && path.length > 1 ? 1 : 0).join(".");
}

/** The single values that bear on the battle, without those that another key rules out. */
export function settings(slots = allSlots.value): Slot[] {
  return slots.filter(
    (slot) =>
      !holdsKeys(slot.key) &&
      !isListOfNames(slot.key) &&
      ![
        "variants",
        "events",
        "expect",
        "rules",
        "title",
        "bestiary",
        "hidden_rows",
        "encoding",
      ].includes(slot.path[0] ?? "") &&
      slot.key["x-defines"] === undefined &&
      slot.key["x-show"] !== "hidden" &&
      (isGiven(slot) ||
        !slot.key["x-one-of"] ||
        (slot.key.default !== undefined && rivalsOf(slot).length === 0)),
  );
}

/** An ordinary value that is not the key's default. */
function otherValue(key: Key): Tree {
  const first = firstValue(key);
  const high = key["x-typical"]?.[1];
  const number = first === key.default && high !== undefined ? high : first;
  return key["x-control"] === "flag" ? key.default !== true : isNumeric(key) ? number : first;
}

/** The label names its army too, since a closed menu shows no group. */
export function pickOf(slot: Slot): Pick {
  const group = slot.trail.slice(0, Math.min(2, slot.trail.length - 1)).join(", ") || "The battle";
  const owners = slot.trail.slice(0, -1).join(", ");
  return {
    value: shortPath(slot),
    label: owners ? `${owners}: ${labelOf(slot)}` : labelOf(slot),
    group,
    trial: isGiven(slot) ? undefined : () => otherValue(slot.key),
  };
}

export interface Measure extends Pick {
  /** What its values are given in. */
  unit: "%" | "";
}

export function measures(): Measure[] {
  return (checkTables.value.measures ?? []).map(({ measure, label, army, unit }) => ({
    value: String(measure),
    label: String(label),
    group: String(army ?? "The battle"),
    unit: unit === "rounds" ? "" : "%",
  }));
}

interface PickerProps {
  label: string;
  picks: Pick[];
  value?: string;
  /** The words for picking nothing, where that is allowed. */
  none?: string;
  onPick: (value: string) => void;
}

export function Picker({ label, picks, value = "", none, onPick }: PickerProps): VNode {
  const [refused, setRefused] = useState<string[]>([]);
  const tryPicks = (): void =>
    setRefused(
      refusedAmong(
        picks.flatMap(({ value: path, trial }) => (trial ? [{ path, value: trial() }] : [])),
      ),
    );
  const offered = picks.filter((pick) => pick.value === value || !refused.includes(pick.value));
  const groups = [...new Set(offered.map(({ group }) => group))];
  return (
    <select
      class="picker"
      aria-label={label}
      value={value}
      onPointerDown={tryPicks}
      onFocus={tryPicks}
      onBlur={() => setRefused([])}
      onChange={({ currentTarget }) => onPick(currentTarget.value)}
    >
      {none && <option value="">{none}</option>}
      {groups.map((name) => (
        <optgroup label={name}>
          {offered
            .filter(({ group }) => group === name)
            .map((pick) => (
              <option value={pick.value}>{pick.label}</option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}
