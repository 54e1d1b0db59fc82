// The names that a key may refer to, and new names that are free.

import { isNumeric } from "../library/schema";
import { mapOf } from "../library/tree";
import { lastOdds } from "../questions/live";
import { allSlots, armyNames, armyOf, isGiven, namesOf, sizeOf, type Slot } from "./slots";
import { sameName } from "./values";

/** An army that is a bare score or number of troops has none. The names that a roster or several
 * forces give their units are known only from the odds. */
function unitsOf(army: string | undefined): string[] {
  const troops = allSlots.value.find(
    (slot) =>
      slot.path.length === 3 && armyOf(slot) === army && slot.key["x-one-of"] && isGiven(slot),
  );
  if (!troops || isNumeric(troops.key) || troops.key["x-defines"] === "unit") {
    return namesOf("unit", army);
  }
  const fought = (lastOdds.value?.tables.units ?? []).filter((row) => row.army === army);
  return fought.map(({ unit }) => String(unit));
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
  const isTaken = (name: string): boolean => taken.some((other) => sameName(other, name));
  let number = isTaken(stem) ? 2 : sizeOf(slot) + 1;
  while (isTaken(`${stem} ${number}`)) {
    number++;
  }
  return `${stem} ${number}`;
}
