// Keys of which only one may be given, such as an army's units, its roster and its bare score.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Edit } from "../library/calls";
import { entryKey, holdsKeys, type Key } from "../library/schema";
import { mapOf, removal, setting, type TreeMap } from "../library/tree";
import { notifyWithUndo, change, scenario } from "../store/current";
import { attempt } from "../ui/notice";
import { capitalised } from "../ui/words";
import { addition } from "./entry";
import { Help } from "./Field";
import { chooseFileFor, withoutOrphans } from "./files";
import { Any, Contents } from "./Keys";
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

async function switchTo(slot: Slot): Promise<void> {
  if (slot.key["x-control"] === "file" && !isGiven(slot)) {
    await chooseFileFor(slot);
    return;
  }
  const edits = switching(slot, rivalsOf(slot));
  const gone = siblingsOf(slot).filter(({ path }) =>
    edits.some((edit) => edit.kind === "remove" && edit.path === path.join(".")),
  );
  change(withoutOrphans(scenario.value, slot.write(scenario.value, edits)));
  if (gone.length > 0) {
    notifyWithUndo(`${labelOf(slot)} in place of ${gone.map(labelOf).join(", ")}.`);
  }
}

/** All that are given are shown, since two at once is a mistake that must be seen to be mended.
 * One that has been emptied stays in view. */
export function Alternatives({ slots }: { slots: [Slot, ...Slot[]] }): VNode {
  const given = slots.filter(isGiven);
  const last = useRef(0);
  const chosen = given[0] ?? slots[last.current] ?? slots[0];
  last.current = slots.indexOf(chosen);
  const shown = given.length > 0 ? given : [chosen];
  return (
    <>
      <div class="alternatives full">
        <div class="switch" role="group" aria-label={capitalised(chosen.key["x-one-of"] ?? "")}>
          {slots.map((slot) => (
            <button
              type="button"
              aria-pressed={shown.includes(slot)}
              onClick={() => attempt(() => switchTo(slot))}
            >
              {labelOf(slot)}
            </button>
          ))}
        </div>
        {holdsKeys(chosen.key) && <Help slot={chosen} />}
      </div>
      {shown.map((slot) =>
        holdsKeys(slot.key) && shown.length === 1 ? (
          <Contents key={nameOf(slot)} slot={slot} />
        ) : (
          <Any key={nameOf(slot)} slot={slot} />
        ),
      )}
    </>
  );
}
