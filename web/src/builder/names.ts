// The names that a key may refer to, and new names that are free.

import { mapOf } from "../library/tree";
import { checkTables } from "../questions/live";
import { armyNames, armyOf, namesOf, sizeOf, type Slot } from "./slots";

/** A roster's units are known only to the library. */
function unitsOf(army: string | undefined): string[] {
  const written = namesOf("unit", army);
  const checked = (checkTables.value.units ?? []).filter((row) => row.army === army);
  return written.length > 0 ? written : checked.map(({ unit }) => String(unit));
}

/** A side without forces is one force, under its own name. */
export function namesFor(slot: Slot): string[] {
  const kind = slot.key["x-refers"] ?? "army";
  const own = armyOf(slot);
  const army = slot.key["x-side"] === "foe" ? armyNames().find((name) => name !== own) : own;
  const names =
    kind === "army" ? armyNames() : kind === "unit" ? unitsOf(army) : namesOf(kind, army);
  return kind === "force" && names.length === 0 && army ? [army] : names;
}

/** For a new entry of a map by name: "Hero 3", "Wren 2", or the next round. */
export function freeName(slot: Slot, stem: string): string {
  const kind = slot.key["x-defines"];
  const taken = [...mapOf(slot.value).keys(), ...(kind === "character" ? namesOf(kind) : [])];
  if (slot.key["x-refers"] === "round") {
    return String(Math.max(1, ...taken.map(Number).filter(Number.isFinite)) + 1);
  }
  let number = taken.includes(stem) ? 2 : sizeOf(slot) + 1;
  while (taken.includes(`${stem} ${number}`)) {
    number++;
  }
  return `${stem} ${number}`;
}
