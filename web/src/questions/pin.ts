// The odds as they were when the user pinned them, to hold later edits against.

import { computed } from "@preact/signals";
import { treeInFile } from "../builder/file-edits";
import { shortPath } from "../builder/Picker";
import { onRename } from "../builder/renames";
import {
  allSlots,
  armyOf,
  childrenOf,
  isGiven,
  nameOf,
  namesPartyFile,
  rootOf,
  type Slot,
} from "../builder/slots";
import { amountOf } from "../builder/values";
import type { Edit, Row } from "../library/calls";
import {
  asText,
  asYaml,
  at,
  edited,
  listOf,
  quoted,
  setting,
  treeOfText,
  type Tree,
} from "../library/tree";
import { change, extras, scenario, setExtra } from "../store/current";
import { pack, unpack, type Packed } from "../store/packed";
import { fileNamed, sameFile, withFiles, type Scenario } from "../store/scenario";
import { takesNumbers } from "./ranges";

/** A pin is stored with every edit, so it has no copy of a larger file. */
const MOST_BYTES_COPIED = 200_000;

export interface Pin {
  text: string;
  /** The id of each file, by its name. */
  files: Record<string, string>;
  /** The contents of the small ones. */
  copies?: Packed["files"];
  /** The `measures` table of the odds. */
  measures: Row[];
}

const stored = computed(() => extras.value.pin);

export const pinned = computed(() =>
  stored.value ? (JSON.parse(stored.value) as Pin) : undefined,
);

/** The scenario as it was pinned, with those of its files that were copied. */
const original = computed(() => {
  const { text = "", copies } = pinned.value ?? {};
  const nothing = pack({ name: "", text, files: [] });
  return unpack({ ...nothing, files: copies ?? nothing.files });
});

function store(version: Scenario, ids: Pin["files"], measures: Row[]): void {
  const small = version.files.filter(({ bytes }) => bytes.length <= MOST_BYTES_COPIED);
  const copies = pack({ ...version, files: small }).files;
  setExtra(
    "pin",
    JSON.stringify({ text: version.text, files: ids, copies, measures } satisfies Pin),
  );
}

export function pin(measures: Row[]): void {
  const ids = Object.fromEntries(scenario.value.files.map(({ name, id }) => [name, id]));
  store(scenario.value, ids, measures);
}

/** A new name is no change to the battle, so the pin takes it too. */
export function keepPinRenamed(): void {
  onRename((rename) => {
    if (pinned.value) {
      const { files, measures } = pinned.value;
      const names = rename.measures(measures.map(({ measure }) => String(measure)));
      const rows = measures.map((row, place) => ({ ...row, measure: names[place] }));
      store(rename.scenario(original.value), files, rows);
    }
  });
}

export function unpin(): void {
  setExtra("pin", undefined);
}

/** These stay as they are now, whatever becomes of the other changes. */
const NO_PART_OF_A_VARIANT = ["title", "variants", "events", "expect"];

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

/** The names of files that the pinned scenario had, and that have been changed or removed since. */
const changedFiles = computed(() =>
  Object.entries(pinned.value?.files ?? {}).flatMap(([name, id]) => {
    const [then, now] = [original.value, scenario.value].map((version) => fileNamed(version, name));
    return (then ? sameFile(then, now) : now?.id === id) ? [] : name;
  }),
);

/** The slots that name a party file which has been changed, and of which the pin has a copy. */
const changedParties = computed(() =>
  allSlots.value.filter((slot) => {
    const copy = namesPartyFile(slot) && fileNamed(original.value, asText(slot.value));
    return copy && changedFiles.value.includes(copy.name);
  }),
);

/** With each changed party file written out in the place where it is named. */
function rootWithParties(version: Scenario): Slot | undefined {
  const tree = treeOfText(version.text);
  const edits = changedParties.value.flatMap(({ path, value }) => {
    const file = at(tree, path) === value && fileNamed(version, asText(value));
    const party = file ? treeInFile(version, file, path) : undefined;
    return party ? setting(path, party) : [];
  });
  return rootOf(edits.length > 0 ? treeOfText(edited(version.text, edits)) : tree);
}

/** What has been changed since the odds were pinned, in the text and in party files. */
export const differences = computed(() =>
  pinned.value
    ? differencesIn(rootWithParties(original.value), rootWithParties(scenario.value))
    : [],
);

/** The changed files whose changes are not among the differences, such as rosters. */
export const otherChangedFiles = computed(() => {
  const parties = changedParties.value.map(
    ({ value }) => fileNamed(original.value, asText(value))?.name,
  );
  return changedFiles.value.filter((name) => !parties.includes(name));
});

export const canGoBack = computed(() =>
  changedFiles.value.every((name) => fileNamed(original.value, name)),
);

/** The pinned scenario, with the present values of these keys. */
function restored(keys: string[]): Scenario {
  const { text, files } = original.value;
  const [old, present] = [treeOfText(text), treeOfText(scenario.value.text)];
  const edits = keys
    .filter((key) => asYaml(present.get(key) ?? null) !== asYaml(old.get(key) ?? null))
    .map((key) => setting([key], present.get(key) ?? null));
  const copies = files.filter(({ name }) => changedFiles.value.includes(name));
  return withFiles({ ...scenario.value, text: edited(text, edits) }, copies);
}

export function goBack(): void {
  change(restored(NO_PART_OF_A_VARIANT));
}

function addition(key: string, name: string, changes: [string, Tree][]): Edit {
  return { kind: "add", path: key, argument: `${quoted(name)}: ${asYaml(new Map(changes))}` };
}

/** The scenario goes back to what was pinned, and the changes since become a variant of it. */
export function keepAsVariant(name: string): void {
  const changes = differences.value.map(({ slot, after }): [string, Tree] => [
    shortPath(slot),
    after ?? null,
  ]);
  const base = restored(NO_PART_OF_A_VARIANT);
  change({ ...base, text: edited(base.text, [addition("variants", name, changes)]) });
}

/** Whether a battle of a war, or a later round, has its own value for this key of an army. */
function isReplacedLater(slot: Slot): boolean {
  const isLater = (other: Slot): boolean =>
    other.inherits &&
    isGiven(other) &&
    nameOf(other) === nameOf(slot) &&
    armyOf(other) === armyOf(slot);
  return allSlots.value.some(isLater);
}

function numberStep({ slot, before, after }: Difference): string | undefined {
  const values = [before ?? slot.key.default, after ?? slot.key.default].map(listOf);
  const [from = NaN, to = NaN] = values.map((list) =>
    list.length === 1 ? amountOf(list[0]) : NaN,
  );
  const size = Number(Math.abs(to - from).toFixed(6));
  const isExact = Math.abs(size - Math.abs(to - from)) < 1e-9;
  return isExact ? `${to > from ? "add" : "subtract"} ${size}` : undefined;
}

function wordsStep({ before, after }: Difference): string | undefined {
  const [old, present] = [listOf(before).map(asText), listOf(after).map(asText)];
  const added = present.filter((word) => !old.includes(word));
  const removed = old.filter((word) => !present.includes(word));
  if (added.length > 0 === removed.length > 0) {
    return undefined;
  }
  return added.length > 0 ? `add ${added.join(", ")}` : `remove ${removed.join(", ")}`;
}

/** As a step from the old value where that comes to the same, so that it adds up with other events. */
function eventValue(difference: Difference): Tree {
  const { slot, after } = difference;
  const step = slot.key["x-control"] === "words" ? wordsStep : takesNumbers(slot) && numberStep;
  return (step && !isReplacedLater(slot) ? step(difference) : undefined) ?? after ?? null;
}

/** The changes that an event could hold. It cannot say which others have happened. */
export const eventChanges = computed(() =>
  differences.value.filter(({ slot }) => slot.path[0] !== "happened"),
);

/** The same as keepAsVariant for an event, which has then happened, so the odds stay as they are. */
export function keepAsEvent(name: string): void {
  const changes = eventChanges.value.map((one): [string, Tree] => [
    shortPath(one.slot),
    eventValue(one),
  ]);
  const base = restored([...NO_PART_OF_A_VARIANT, "happened"]);
  const happened = [...listOf(treeOfText(base.text).get("happened")), name];
  change({
    ...base,
    text: edited(base.text, [addition("events", name, changes), setting(["happened"], happened)]),
  });
}
