// The scenario as the form sees it: a slot for each key that is written, or that could be.

import { computed } from "@preact/signals";
import { Mistake, type Edit } from "../library/calls";
import { entryKey, holdsKeys, ruleSetOf, type Key, type NameKind } from "../library/schema";
import { asText, at, edited, listOf, mapOf, readTree, removal } from "../library/tree";
import type { Path, Tree, TreeMap } from "../library/tree";
import { change, scenario } from "../store/current";
import { isYaml } from "../store/incoming";
import { fileNamed, type Scenario } from "../store/scenario";
import { followingTitle } from "../store/titles";
import { attempt } from "../ui/notice";
import { treeInFile, withPartyEdited } from "./file-edits";

/** The scenario after edits to its own text, or to that of a file that it names. */
export type Writer = (before: Scenario, edits: Edit[]) => Scenario;

export interface Slot {
  key: Key;
  parent?: Slot;
  path: Path;
  value: Tree | undefined;
  /** What it is called, after what it is in: ["Wardens", "Wren", "Hit points"]. */
  trail: string[];
  /** Empties it, and with it any map that would be left empty. */
  clear: Edit;
  write: Writer;
  /** Without a value it keeps an earlier one, and not its default. */
  inherits: boolean;
  /** It means something by being there, as a hero does, so it stays when it is emptied. */
  stays: boolean;
  isRequired: boolean;
  /** In a change of an event or a variant, the path of the key that it changes. */
  changes?: Path;
  /** The name of the party file that it is in, if it is not in the scenario's own text. */
  file?: string;
}

const text = computed(() => scenario.value.text);

/** A Mistake where the text is not YAML. */
export const tree = computed(() => readTree({ name: "", text: text.value, files: [] }));

const writeText: Writer = (before, edits) => {
  const after = { ...before, text: edited(before.text, edits) };
  return edits.some(({ path }) => path === "title") ? followingTitle(before, after) : after;
};

export function rootOf(value: TreeMap): Slot | undefined {
  const key = ruleSetOf(value);
  const top = {
    path: [],
    trail: [],
    clear: removal([]),
    inherits: false,
    stays: true,
    isRequired: true,
  };
  return key && { ...top, key, value, write: writeText };
}

/** The whole scenario, once its rule set is known. */
export const root = computed(() =>
  tree.value instanceof Mistake ? undefined : rootOf(tree.value),
);

export function isGiven({ value }: Slot): boolean {
  return value !== undefined && value !== null;
}

export function nameOf({ path }: Slot): string {
  return path.at(-1) ?? "";
}

export function labelOf({ trail }: Slot): string {
  return trail.at(-1) ?? "";
}

export function sizeOf({ value }: Slot): number {
  return Array.isArray(value) ? value.length : mapOf(value).size;
}

export function apply(slot: Slot, edits: Edit[], field?: string): void {
  attempt(() => change(slot.write(scenario.value, edits), field));
}

export function child(parent: Slot, name: string, key: Key, label = key.title): Slot {
  const path = [...parent.path, name];
  const value = at(parent.value, [name]);
  const isLast = value !== undefined && sizeOf(parent) === 1 && !parent.stays;
  const { "x-control": control, "x-defines": defines, "x-refers": refers } = parent.key;
  const isEntry = control === "list" || defines !== undefined || refers === "round";
  return {
    key,
    parent,
    path,
    value,
    trail: [...(isEntry ? parent.trail.slice(0, -1) : parent.trail), label],
    clear: isLast ? parent.clear : removal(path),
    write: parent.write,
    file: parent.file,
    changes: parent.changes && [...parent.changes, name],
    inherits: parent.key["x-inherits"] ?? false,
    stays: isEntry || key["x-optional"] === true,
    isRequired: parent.key.required?.includes(name) ?? false,
  };
}

export function armyNames(): string[] {
  return [...mapOf(at(root.value?.value, ["armies"])).keys()];
}

/** The army that a slot belongs to, also in a battle of a war. */
export function armyOf(slot: Slot): string | undefined {
  const path = slot.changes ?? slot.path;
  return path[0] === "armies" ? path[1] : path.slice(3).find((name) => armyNames().includes(name));
}

/** Not if it belongs to another edition, or if a key beside it rules it out. One of several
 * alternatives can always take the place of another. */
function canBeGiven({ key, parent }: Slot): boolean {
  const top = root.value;
  const edition = at(top?.value, ["edition"]) ?? top?.key.properties?.edition?.default;
  const isRuledOut = !key["x-one-of"] && mapOf(parent?.value).has(key["x-not-with"] ?? "");
  return [undefined, edition].includes(key["x-edition"]) && !isRuledOut;
}

/** The keys of a map, written or not. In a battle of a war, each army is one of them. */
export function keysOf(slot: Slot): Slot[] {
  const own = Object.entries(slot.key.properties ?? {}).map(([name, key]) =>
    child(slot, name, key),
  );
  const forArmy = entryKey(slot.key);
  const armies = forArmy ? armyNames().map((army) => child(slot, army, forArmy, army)) : [];
  return [...own.filter((inner) => inner.value !== undefined || canBeGiven(inner)), ...armies];
}

/** The entries that are written in a list or a map by name. */
export function entriesOf(slot: Slot, most = Infinity): Slot[] {
  const key = entryKey(slot.key);
  const isList = slot.key["x-control"] === "list";
  const isNumbered = isList || slot.key["x-refers"] === "round";
  const names = isList
    ? listOf(slot.value).map((_, index) => String(index + 1))
    : [...mapOf(slot.value).keys()];
  return key
    ? names
        .slice(0, most)
        .map((name) => child(slot, name, key, isNumbered ? `${key.title} ${name}` : name))
    : [];
}

export function namesPartyFile({ key, value }: Slot): boolean {
  return key["x-file"] === "yaml" && typeof value === "string" && isYaml(value);
}

/** A side's forces may stand in a spreadsheet, its order of battle. */
export function namesOrderOfBattle({ key, value }: Slot): boolean {
  return key["x-file"] === "forces" && typeof value === "string";
}

/** The slot as it is in the file that it names, if the page has that file and can read it. */
export function inPartyFile(slot: Slot): Slot | undefined {
  const file = namesPartyFile(slot) ? fileNamed(scenario.value, asText(slot.value)) : undefined;
  const path = slot.changes ?? slot.path;
  const value = file && treeInFile(scenario.value, file, path);
  if (!file || !(value instanceof Map)) {
    return undefined;
  }
  const write: Writer = (before, edits) =>
    withPartyEdited(before, fileNamed(before, file.name) ?? file, path, edits);
  return { ...slot, path, value, stays: true, write, file: file.name, changes: undefined };
}

/** More than any menu or summary can show. An army may have 100,000 units. */
const MOST_LISTED = 200;

/** What is in a slot, or in the file that it names. */
export function childrenOf(outer: Slot, most = MOST_LISTED): Slot[] {
  const slot = inPartyFile(outer) ?? outer;
  if (slot.key["x-control"] === "map") {
    return isGiven(slot) || !slot.key["x-optional"] ? keysOf(slot) : [];
  }
  return holdsKeys(slot.key) ? entriesOf(slot, most) : [];
}

/** Everything inside a slot, in the form's order. */
export function descendantsOf(slot: Slot | undefined): Slot[] {
  return (slot ? childrenOf(slot) : []).flatMap((inner) => [inner, ...descendantsOf(inner)]);
}

export const allSlots = computed(() => descendantsOf(root.value));

/** A key at the top of the scenario, such as `war`. */
export function topSlot(name: string): Slot | undefined {
  return root.value && keysOf(root.value).find((slot) => nameOf(slot) === name);
}

/** The names of this kind that the scenario has, in one army or in all. */
export function namesOf(kind: NameKind, army?: string): string[] {
  return allSlots.value
    .filter((slot) => slot.key["x-defines"] === kind && (!army || armyOf(slot) === army))
    .flatMap((slot) => (holdsKeys(slot.key) ? childrenOf(slot).map(nameOf) : asText(slot.value)))
    .filter(Boolean);
}

/** The other keys of the map that a slot is in. */
export function siblingsOf(slot: Slot): Slot[] {
  return slot.parent ? keysOf(slot.parent).filter((other) => nameOf(other) !== nameOf(slot)) : [];
}

/** Those of them that are given, and cannot be given with it. */
export function rivalsOf(slot: Slot): Slot[] {
  const set = slot.key["x-one-of"];
  return set
    ? siblingsOf(slot).filter((other) => other.key["x-one-of"] === set && isGiven(other))
    : [];
}

/** The keys that a force has for itself, which an army of allied forces cannot have. */
export function ruledOutBy(slot: Slot): Slot[] {
  return siblingsOf(slot).filter(
    (other) => other.key["x-not-with"] === nameOf(slot) && isGiven(other),
  );
}
