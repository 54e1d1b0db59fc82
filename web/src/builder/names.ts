// The names that a key may refer to, and new names that are free.

import { isNumeric } from "../library/schema";
import { mapOf } from "../library/tree";
import { checkTables, lastOdds } from "../questions/live";
import { allSlots, armyNames, armyOf, isGiven, namesOf, sizeOf, type Slot } from "./slots";
import { sameName } from "./values";

/** The key that an army's troops are given by: its units, a roster, its forces or a bare number. */
function troopsOf(army: string | undefined): Slot | undefined {
  return allSlots.value.find(
    (slot) =>
      slot.path.length === 3 && armyOf(slot) === army && slot.key["x-one-of"] && isGiven(slot),
  );
}

/** An army that is a bare score or number of troops has none. The names that a roster or several
 * forces give their units are known only from the odds. */
export function namesOfUnits(army: string | undefined): string[] {
  const troops = troopsOf(army);
  if (!troops || isNumeric(troops.key) || troops.key["x-defines"] === "unit") {
    return namesOf("unit", army);
  }
  const fought = (lastOdds.value?.tables.units ?? []).filter((row) => row.army === army);
  return fought.map(({ unit }) => String(unit));
}

/** One whom a battle of a war can name. */
export interface Member {
  name: string;
  kind: "unit" | "force" | "character";
}

/** The forces of an army, under rules that have forces; else its units and characters. Those in a
 * spreadsheet are known from the last check. */
export function membersOf(army: string): Member[] {
  const troops = troopsOf(army);
  const hasForces = allSlots.value.some(({ key }) => key["x-defines"] === "force");
  const kind = hasForces ? "force" : "unit";
  const checked = (checkTables.value.members ?? [])
    .filter((row) => row.army === army && row.kind === kind)
    .map((row) => String(row.name));
  const isListed = troops?.key["x-defines"] === kind && troops.value instanceof Map;
  const isInFile = typeof troops?.value === "string" && !isNumeric(troops.key);
  const alone = hasForces && troops?.key["x-defines"] !== kind;
  const names = isListed
    ? [...mapOf(troops.value).keys()]
    : alone
      ? [army]
      : isInFile
        ? checked
        : [];
  return [
    ...names.map((name): Member => ({ name, kind })),
    ...namesOf("character", army).map((name): Member => ({ name, kind: "character" })),
  ];
}

/** A side without forces is one force, under its own name. */
export function namesFor(slot: Slot): string[] {
  const key = slot.key.items ?? slot.key;
  const kind = key["x-refers"] ?? "army";
  const own = armyOf(slot);
  const army = key["x-side"] === "foe" ? armyNames().find((name) => name !== own) : own;
  switch (kind) {
    case "army":
      return armyNames();
    case "unit":
      return namesOfUnits(army);
    case "force":
    case "member":
      return membersOf(army ?? "").map(({ name }) => name);
    default:
      return namesOf(kind, kind === "character" ? army : undefined);
  }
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
