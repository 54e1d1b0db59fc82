// Completion and help in the text editor, from the library's schema.

import type { Completion } from "@codemirror/autocomplete";
import { measures, settings, shortPath } from "../builder/Picker";
import { entryKey, holdsKeys, ruleSets, type Key } from "../library/schema";
import { loosely } from "../ui/words";
import { placeAfter, type Place } from "./place";

/** Half-typed text is seldom YAML, so the rule set is found without the library. */
function topKey(text: string): Key | undefined {
  const written = loosely(/^rules *: *["']?([\w -]*\w)/im.exec(text)?.[1] ?? "");
  const all = [...ruleSets()];
  return (all.find(([rules]) => loosely(rules) === written) ?? all[0])?.[1];
}

/** The keys of a list are those of its items. */
function mapKey(key: Key | undefined): Key | undefined {
  return key?.["x-control"] === "list" ? key.items : key;
}

function keyAt(text: string, keys: string[]): Key | undefined {
  return keys.reduce<Key | undefined>((outer, name) => {
    const map = mapKey(outer);
    const known = Object.entries(map?.properties ?? {}).find(
      ([own]) => loosely(own) === loosely(name),
    );
    return known?.[1] ?? (map && entryKey(map));
  }, topKey(text));
}

function helpOf(key: Key): string {
  const { description = "", default: usual, "x-absent": absent } = key;
  const without = absent ?? (usual === undefined ? "" : String(usual));
  return `${description}${without && ` Without it: ${without.replace(/^false$/, "no").replace(/^true$/, "yes")}.`}`;
}

function keyCompletions(key: Key): Completion[] {
  const asKey = (label: string, detail: string): Completion => ({
    label,
    detail,
    apply: `${label}: `,
  });
  switch (key["x-refers"]) {
    case "measure":
      return measures().map(({ value, label }) => asKey(value, label));
    case "path":
      return settings().map((slot) => asKey(shortPath(slot), slot.key.title));
    default:
      return [
        ...(key["x-words"] ?? []).map(({ word, label }) => asKey(word, label)),
        ...Object.entries(mapKey(key)?.properties ?? {})
          .filter(([, inner]) => inner["x-show"] !== "hidden")
          .map(([name, inner]) => ({
            ...asKey(name, inner.title),
            info: helpOf(inner),
            boost: inner["x-show"] === "common" ? 1 : 0,
          })),
      ];
  }
}

function valueCompletions(key: Key): Completion[] {
  return key["x-control"] === "flag"
    ? [{ label: "yes" }, { label: "no" }]
    : (key["x-words"] ?? []).map(({ word, label }) => ({ label: word, detail: label }));
}

function completionsAt(text: string, { keys, isValue }: Place): Completion[] {
  const key = keyAt(text, keys);
  if (!key) {
    return [];
  }
  const takesKeys = holdsKeys(key) || key["x-control"] === "weights";
  return isValue || !takesKeys ? valueCompletions(key) : keyCompletions(key);
}

/** What may stand at a position in the text, in place of what has been typed `from` on. */
function complete(text: string, position: number): { from: number; options: Completion[] } | null {
  const place = placeAfter(text.slice(0, position));
  return place
    ? { from: position - place.typed.length, options: completionsAt(text, place) }
    : null;
}

/** The help for a key that ends at this position. */
function explain(text: string, end: number): HTMLElement | null {
  const place = placeAfter(text.slice(0, end));
  const isKey = place && !place.isValue && text[end] === ":";
  const key = isKey ? keyAt(text, [...place.keys, place.typed]) : undefined;
  if (!key?.description) {
    return null;
  }
  const dom = Object.assign(document.createElement("p"), { className: "key-help" });
  dom.append(
    Object.assign(document.createElement("b"), { textContent: `${key.title}. ` }),
    helpOf(key),
  );
  return dom;
}

export const schemaHelp = { complete, explain };

export type Help = typeof schemaHelp;
