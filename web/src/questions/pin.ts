// The odds as they were when the user pinned them, to hold later edits against.

import { computed } from "@preact/signals";
import { childrenOf, nameOf, rootOf, type Slot } from "../builder/slots";
import { shortPath } from "../builder/Picker";
import type { Edit, Row } from "../library/calls";
import { asYaml, edited, mapOf, quoted, setting, treeOfText, type Tree } from "../library/tree";
import { change, extras, scenario, setExtra } from "../store/current";

export interface Pin {
  text: string;
  /** The id of each file, by its name. */
  files: Record<string, string>;
  /** The `measures` table of the odds. */
  measures: Row[];
}

export const pinned = computed(() => {
  const json = extras.value.pin;
  return json ? (JSON.parse(json) as Pin) : undefined;
});

export function pin(measures: Row[]): void {
  const { text, files } = scenario.value;
  const ids = Object.fromEntries(files.map(({ name, id }) => [name, id]));
  setExtra("pin", JSON.stringify({ text, files: ids, measures } satisfies Pin));
}

export function unpin(): void {
  setExtra("pin", undefined);
}

/** These say nothing of how the battle goes. */
const NO_PART_OF_A_VARIANT = ["title", "variants", "expect"];

export interface Difference {
  slot: Slot;
  before: Tree | undefined;
  after: Tree | undefined;
}

/** Entries can be added and removed one by one only if the rest keep their places. */
function canBeCompared(before: Slot, after: Slot): boolean {
  if (!(before.value instanceof Map && after.value instanceof Map)) {
    return false;
  }
  const names = [...after.value.keys()];
  const kept = [...before.value.keys()].filter((name) => names.includes(name));
  const keepsOrder = kept.every((name, place) => name === names[place]);
  return after.key["x-control"] === "map" || (after.key["x-control"] === "named" && keepsOrder);
}

/** A default that has been written out is no change, except where a key inherits instead. */
function inForce(given: Slot | undefined, { key, inherits }: Slot): string {
  return asYaml(given?.value ?? (inherits ? null : (key.default ?? null)));
}

function differencesIn(before: Slot | undefined, after: Slot | undefined): Difference[] {
  const slot = after ?? before;
  if (!slot || inForce(before, slot) === inForce(after, slot)) {
    return [];
  }
  if (!before || !after || !canBeCompared(before, after)) {
    return [{ slot, before: before?.value, after: after?.value }];
  }
  const byName = (parent: Slot): Map<string, Slot> =>
    new Map(childrenOf(parent, Infinity).map((inner) => [nameOf(inner), inner]));
  const [old, present] = [byName(before), byName(after)];
  return [...new Set([...old.keys(), ...present.keys()])]
    .filter((name) => slot.path.length > 0 || !NO_PART_OF_A_VARIANT.includes(name))
    .flatMap((name) => differencesIn(old.get(name), present.get(name)));
}

/** What has been changed in the text since it was pinned. */
export const differences = computed(() =>
  pinned.value
    ? differencesIn(rootOf(treeOfText(pinned.value.text)), rootOf(treeOfText(scenario.value.text)))
    : [],
);

/** The names of files that the pinned scenario had, and that have been changed or removed since. */
export const changedFiles = computed(() =>
  Object.entries(pinned.value?.files ?? {})
    .filter(
      ([name, id]) => !scenario.value.files.some((file) => file.name === name && file.id === id),
    )
    .map(([name]) => name),
);

/** The pinned text, with the present title, variants and expectations, which are no part of what was tried. */
function pinnedText({ text }: Pin): string {
  const [old, present] = [treeOfText(text), treeOfText(scenario.value.text)];
  const kept = NO_PART_OF_A_VARIANT.map((key) => [key, present.get(key) ?? null] as const).filter(
    ([key, value]) => asYaml(value) !== asYaml(old.get(key) ?? null),
  );
  return edited(
    text,
    kept.map(([key, value]) => setting([key], value)),
  );
}

export function goBack(to: Pin): void {
  change({ ...scenario.value, text: pinnedText(to) });
}

/** The scenario goes back to what was pinned, and the changes since become a variant of it. */
export function keepAsVariant(from: Pin, name: string): void {
  const changes = mapOf(null);
  differences.value.forEach(({ slot, after }) => changes.set(shortPath(slot), after ?? null));
  const addition: Edit = {
    kind: "add",
    path: "variants",
    argument: `${quoted(name)}: ${asYaml(changes)}`,
  };
  change({ ...scenario.value, text: edited(pinnedText(from), [addition]) });
}
