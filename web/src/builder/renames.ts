// A new name reaches everything that has the old one. The library sees to the scenario's own text.
// This file sees to its rosters and party files, and tells the screens that hold names of their own.

import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Edit } from "../library/calls";
import { holdsKeys, type NameKind } from "../library/schema";
import { asText, at, edited, mapOf, quoted, setting, treeOfText } from "../library/tree";
import type { Path, Tree } from "../library/tree";
import { mentionsIn } from "../store/archive";
import { currentId, scenario } from "../store/current";
import { isYaml } from "../store/incoming";
import { fileNamed, type Attachment, type Scenario } from "../store/scenario";
import { readSheet, treeInFile, withPartyEdited, withRows } from "./file-edits";
import { allSlots, isGiven, nameOf, type Slot } from "./slots";
import { sameName } from "./values";

/** The name that a slot gives to something: by its value, as a general's does, or as an entry. */
function definedBy(slot: Slot): { kind: NameKind; name: string } | undefined {
  const byValue = holdsKeys(slot.key) || !isGiven(slot) ? undefined : slot.key["x-defines"];
  const kind = byValue ?? slot.parent?.key["x-defines"];
  return kind && { kind, name: byValue ? asText(slot.value) : nameOf(slot) };
}

function renaming(path: Path, to: string): Edit {
  return { kind: "rename", path: path.join("."), argument: to };
}

/** Follows a name that is defined in a file. The library follows names within one text only, so
 * `standIn` takes the file's place at `place` while the name at `path` is changed. */
export function followingInText(
  text: string,
  { place, standIn }: { place: Path; standIn: Tree },
  path: Path,
  to: string,
): string {
  const written = at(treeOfText(text), place) ?? null;
  return edited(text, [setting(place, standIn), renaming(path, to), setting(place, written)]);
}

/** The files that keys of these names refer to, each once, variants' files too. */
function filesUnder(scenario: Scenario, keys: string[]): Map<Attachment, string> {
  const mentions = mentionsIn(scenario).flatMap(({ path, file }) => {
    const key = keys.find((name) => sameName(path.at(-1)?.split(".").at(-1) ?? "", name));
    return key ? [[file, key] as const] : [];
  });
  return new Map(mentions);
}

/** A party file may define the character, as another level of the same party does, or refer to him. */
function followingInParties(before: Scenario, from: string, to: string): Scenario {
  const parties = [...filesUnder(before, ["heroes", "general"])];
  return parties.reduce((after, [file, key]) => {
    const place = ["armies", "Here", key];
    const tree = isYaml(file.name) ? treeInFile(after, file, place) : undefined;
    const own = key === "general" ? at(tree, ["name"]) === from : mapOf(tree).has(from);
    if (own) {
      const path = [...place, key === "general" ? "name" : from];
      return withPartyEdited(after, file, place, [renaming(path, to)]);
    }
    const edit = renaming(["armies", "Elsewhere", "heroes", from], to);
    return asText(tree).toLowerCase().includes(quoted(from).toLowerCase())
      ? withPartyEdited(after, file, place, [edit], `Elsewhere: {heroes: {${quoted(from)}: {}}}`)
      : after;
  }, before);
}

/** A roster's Side column names armies and forces. One that takes the name of another side there gets
 * that side's rows, so that two sides are never run together. */
function followingInSheets(before: Scenario, from: string, to: string): Scenario {
  const sheets = filesUnder(before, ["roster", "forces"]);
  const uses = mentionsIn(before).filter(({ file }) => sheets.has(file));
  return uses.reduce((after, { path }) => {
    const sheet = readSheet(after, path, asText(at(treeOfText(after.text), path)));
    const owners = ["army", "side", "force"].map((key) => sheet?.columns[key]);
    const isOwner = (name: string, place: number) => (cell: string, column: number) =>
      place !== sheet?.headings && owners.includes(column) && sameName(cell, name);
    const has = (name: string): boolean =>
      sheet?.rows.some((row, place) => row.some(isOwner(name, place))) ?? false;
    if (!sheet || !has(from) || has(to)) {
      return after;
    }
    const rows = sheet.rows.map((row, place) =>
      row.map((cell, column) => (isOwner(from, place)(cell, column) ? to : cell)),
    );
    return withRows(after, sheet, rows);
  }, before);
}

function renamedInText(before: Scenario, slot: Slot, to: string): Scenario {
  const place = slot.parent?.path ?? [];
  const written = at(treeOfText(before.text), place);
  const named = typeof written === "string" ? fileNamed(before, written) : undefined;
  if (named && named.name === slot.file) {
    const standIn = treeInFile(before, named, place) ?? null;
    return { ...before, text: followingInText(before.text, { place, standIn }, slot.path, to) };
  }
  return slot.file ? before : slot.write(before, [renaming(slot.path, to)]);
}

/** The scenario with a new name for what the slot defines. Throws if the name is empty or taken. */
export function renamed(before: Scenario, slot: Slot, to: string): Scenario {
  if (to === "") {
    throw new Error("this needs a name");
  }
  const { kind, name: from = "" } = definedBy(slot) ?? {};
  const after = renamedInText(before, slot, to);
  if (kind === "character") {
    return followingInParties(after, from, to);
  }
  return kind === "army" || kind === "force" ? followingInSheets(after, from, to) : after;
}

export interface Rename {
  kind: NameKind;
  from: string;
  to: string;
  /** These measures, as they are now called. */
  measures: (names: string[]) => string[];
  /** These PATHs, as they are now written. */
  paths: (paths: string[]) => string[];
  /** Another version of the scenario with the same change, or as it is if it lacks the name. */
  scenario: (version: Scenario) => Scenario;
}

function renameOf(before: Scenario, slot: Slot, to: string): Rename | undefined {
  const inVersion = (version: Scenario): Scenario => {
    try {
      return renamed(version, slot, to);
    } catch {
      return version;
    }
  };
  // The library renames measures in `expect` and PATHs in a variant, so they are put there.
  const asKeysAt = (place: Path, names: string[]): string[] => {
    const distinct = [...new Set(names)].filter(Boolean);
    const keys = new Map(distinct.map((name) => [name, 0]));
    const top = place.slice(1).reduce<Tree>((inner, key) => new Map([[key, inner]]), keys);
    const cleared = [setting(place.slice(0, 1), null), setting(place.slice(0, 1), top)];
    const { text } = inVersion({ ...before, text: edited(before.text, cleared) });
    const followed = [...mapOf(at(treeOfText(text), place)).keys()];
    return names.map((name) => followed[distinct.indexOf(name)] ?? name);
  };
  const defined = definedBy(slot);
  return (
    defined && {
      kind: defined.kind,
      from: defined.name,
      to,
      measures: (names) => asKeysAt(["expect"], names),
      paths: (paths) => asKeysAt(["variants", "Probe"], paths),
      scenario: inVersion,
    }
  );
}

/** Calls the listener after each rename in the open scenario, whether it came from the form, the
 * text, an undo or another tab. A rename is a change after which exactly one name differs. Returns
 * a function that stops listening. */
export function onRename(listener: (rename: Rename) => void): () => void {
  let last: { id: string; scenario: Scenario; slots: Slot[] } | undefined;
  return effect(() => {
    const [id, slots, earlier] = [currentId.value, allSlots.value.filter(definedBy), last];
    last = slots.length > 0 ? { id, scenario: scenario.value, slots } : last;
    if (earlier?.id !== id || earlier.slots.length !== slots.length) {
      return;
    }
    const now = slots.map(definedBy);
    const moved = earlier.slots.flatMap((slot, index) => {
      const [was, is] = [definedBy(slot), now[index]];
      return was?.name === is?.name ? [] : [{ slot, to: was?.kind === is?.kind && is?.name }];
    });
    const [{ slot, to } = {}] = moved;
    const rename = moved.length === 1 && slot && to && renameOf(earlier.scenario, slot, to);
    if (rename) {
      untracked(() => listener(rename));
    }
  });
}

/** The same for as long as a component is there. */
export function useRenames(listener: (rename: Rename) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => onRename((rename) => latest.current(rename)), []);
}
