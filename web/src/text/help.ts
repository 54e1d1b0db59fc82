// Completion and help in the text editor, from the library's schema.

import { autocompletion } from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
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

function keyAt(state: EditorState, keys: string[]): Key | undefined {
  return keys.reduce<Key | undefined>((outer, name) => {
    const map = mapKey(outer);
    const known = Object.entries(map?.properties ?? {}).find(
      ([own]) => loosely(own) === loosely(name),
    );
    return known?.[1] ?? (map && entryKey(map));
  }, topKey(state.doc.toString()));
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

function completionsAt(state: EditorState, { keys, isValue }: Place): Completion[] {
  const key = keyAt(state, keys);
  if (!key) {
    return [];
  }
  const takesKeys = holdsKeys(key) || key["x-control"] === "weights";
  return isValue || !takesKeys ? valueCompletions(key) : keyCompletions(key);
}

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const place = placeAfter(state.sliceDoc(0, pos));
  return place && (explicit || place.typed)
    ? { from: pos - place.typed.length, options: completionsAt(state, place) }
    : null;
}

function explain(state: EditorState, position: number): Tooltip | null {
  const word = state.wordAt(position);
  const place = word && placeAfter(state.sliceDoc(0, word.to));
  const isKey = word && place && !place.isValue && state.sliceDoc(word.to, word.to + 1) === ":";
  const key = isKey ? keyAt(state, [...place.keys, place.typed]) : undefined;
  if (!word || !key?.description) {
    return null;
  }
  const dom = Object.assign(document.createElement("p"), { className: "key-help" });
  dom.append(
    Object.assign(document.createElement("b"), { textContent: `${key.title}. ` }),
    helpOf(key),
  );
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
}

export const schemaHelp: Extension = [
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(({ state }, position) => explain(state, position)),
];
