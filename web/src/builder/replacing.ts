// Adding a key that takes the place of others, so that the scenario still runs.

import type { Edit } from "../library/calls";
import { entryKey, type Key } from "../library/schema";
import { mapOf, removal, setting, type TreeMap } from "../library/tree";
import { change, notifyWithUndo, scenario } from "../store/current";
import { attempt } from "../ui/notice";
import { addition, markFresh } from "./entry";
import { chooseFileFor, withoutOrphans } from "./files";
import { armyOf, isGiven, labelOf, nameOf, rivalsOf, siblingsOf, type Slot } from "./slots";
import { sumsOf } from "./Sums";
import { firstValue, sameName } from "./values";

/** An army that becomes allied forces is the first of them: its own force's keys move there. */
function becomingFirstEntry(slot: Slot, entry: Key, moved: Slot[]): Edit[] {
  const keys = new Map(moved.map((other) => [nameOf(other), other.value ?? null]));
  return [addition(slot, `${entry.title} 1`, keys), ...moved.map(({ path }) => removal(path))];
}

/** What the army adds up to now, if that is among its sums and is not scaled. */
function sumFor(slot: Slot): string | undefined {
  const force = slot.parent?.parent?.key["x-defines"] === "force" ? nameOf(slot.parent) : "";
  const isScaled = siblingsOf(slot).some((other) => nameOf(other) === "scale" && isGiven(other));
  const sum = sumsOf(armyOf(slot), force).find(({ label }) =>
    sameName(String(label), nameOf(slot)),
  );
  return sum && !isScaled ? String(sum.value).replaceAll(",", "") : undefined;
}

/** Bare figures are how a new army starts. They come with what else a new one has, and in place of
 * the maps that a single force is rated from. */
function becomingBare(slot: Slot, bare: TreeMap): Edit[] {
  const siblings = siblingsOf(slot);
  const missing = [slot, ...siblings].filter((other) => bare.has(nameOf(other)) && !isGiven(other));
  const needless = siblings.filter(
    (other) => other.key["x-control"] === "map" && other.key["x-not-with"] && isGiven(other),
  );
  return [
    ...missing.map((other) =>
      setting(other.path, sumFor(other) ?? bare.get(nameOf(other)) ?? null),
    ),
    ...needless.map(({ path }) => removal(path)),
  ];
}

function switching(slot: Slot, others: Slot[]): Edit[] {
  const entry = entryKey(slot.key);
  const bare = mapOf(slot.parent && firstValue(slot.parent.key));
  const removals = others.map(({ path }) => removal(path));
  if (isGiven(slot)) {
    return removals;
  }
  if (bare.has(nameOf(slot))) {
    return [...becomingBare(slot, bare), ...removals];
  }
  const moved = siblingsOf(slot).filter(
    (other) => other.key["x-not-with"] === nameOf(slot) && isGiven(other),
  );
  return entry && moved.length > 0
    ? becomingFirstEntry(slot, entry, moved)
    : [setting(slot.path, firstValue(slot.key)), ...removals];
}

function replace(slot: Slot, edits: Edit[]): void {
  const gone = siblingsOf(slot).filter(({ path }) =>
    edits.some((edit) => edit.kind === "remove" && edit.path === path.join(".")),
  );
  change(withoutOrphans(scenario.value, slot.write(scenario.value, edits)));
  if (gone.length > 0) {
    notifyWithUndo(`${labelOf(slot)} in place of ${gone.map(labelOf).join(", ")}.`);
  }
}

/** To one of several keys of which only one may be given. */
export async function switchTo(slot: Slot): Promise<void> {
  if (slot.key["x-control"] === "file" && !isGiven(slot)) {
    await chooseFileFor(slot);
  } else {
    replace(slot, switching(slot, rivalsOf(slot)));
  }
}

/** A force is rated in one way: by one of its optional maps, or by a figure in the group of one. */
function otherRatings(slot: Slot): Slot[] {
  const ways = [slot, ...siblingsOf(slot)].filter(
    ({ key }) => key["x-optional"] && key["x-not-with"],
  );
  const groups = ways.flatMap(({ key }) => key["x-group"] ?? []);
  const isRating = (other: Slot): boolean =>
    ways.some(({ key }) => key === other.key) || groups.includes(other.key["x-group"] ?? "");
  return ways.includes(slot) ? siblingsOf(slot).filter(isRating).filter(isGiven) : [];
}

export function addOptionalMap(slot: Slot): void {
  const removals = otherRatings(slot).map(({ path }) => removal(path));
  markFresh(slot.path);
  attempt(() => replace(slot, [setting(slot.path, firstValue(slot.key)), ...removals]));
}
