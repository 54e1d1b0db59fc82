// Menus of what a scenario has: its settings, and the figures that can be measured.

import type { VNode } from "preact";
import { holdsKeys, isListOfNames } from "../library/schema";
import { checkTables } from "../questions/live";
import { allSlots, isGiven, labelOf, rivalsOf, type Slot } from "./slots";

export interface Pick {
  value: string;
  label: string;
  group: string;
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

/** The label names its army too, since a closed menu shows no group. */
export function pickOf(slot: Slot): Pick {
  const group = slot.trail.slice(0, Math.min(2, slot.trail.length - 1)).join(", ") || "The battle";
  const owners = slot.trail.slice(0, -1).join(", ");
  return {
    value: shortPath(slot),
    label: owners ? `${owners}: ${labelOf(slot)}` : labelOf(slot),
    group,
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
  const groups = [...new Set(picks.map(({ group }) => group))];
  return (
    <select
      class="picker"
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => onPick(currentTarget.value)}
    >
      {none && <option value="">{none}</option>}
      {groups.map((name) => (
        <optgroup label={name}>
          {picks
            .filter(({ group }) => group === name)
            .map((pick) => (
              <option value={pick.value}>{pick.label}</option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}
