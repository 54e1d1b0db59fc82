// Changes one value in a scenario's text, and leaves its comments and layout as they are.
// Paths are the library's, such as Horde.general.tactics. Values are plain words and numbers.

import { isMap, isScalar, isSeq, parseDocument } from "yaml";
import type { Pair, ParsedNode, YAMLMap, YAMLSeq } from "yaml";

/** Parsing a longer text on each move of a slider would freeze the page. */
const LONGEST_TEXT = 100_000;

/** Text to put in place of a stretch of the old text. */
export interface Change {
  from: number;
  to?: number;
  insert?: string;
}

type Entry = Pair<ParsedNode, ParsedNode | null>;

/** How far a path leads: into a map, perhaps to one of its entries, with some keys left over. */
interface Place {
  map: YAMLMap.Parsed;
  entry?: Entry;
  missing: string[];
}

/** Keys and words match in any letter case, with space, - and _ alike. */
function plain(word: ParsedNode | string): string {
  const text = typeof word === "string" ? word : isScalar(word) ? word.source : "";
  return text
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, " ");
}

function isEmpty(node: ParsedNode | null): boolean {
  return !node || (isScalar(node) && ["", "~", "null"].includes(plain(node)));
}

/** A name may have dots in it, so the longest run of keys that names an entry is taken. */
function descend(map: YAMLMap.Parsed, keys: string[]): Place {
  for (let count = keys.length; count > 0; count--) {
    const name = plain(keys.slice(0, count).join("."));
    const entry = map.items.find(({ key }) => plain(key) === name);
    const missing = keys.slice(count);
    if (entry) {
      return missing.length > 0 && isMap(entry.value)
        ? descend(entry.value, missing)
        : { map, entry, missing };
    }
  }
  return { map, missing: keys };
}

function locate(text: string, path: string): Place | undefined {
  if (text.length > LONGEST_TEXT) {
    return undefined;
  }
  const { contents, errors } = parseDocument(text, { schema: "failsafe", uniqueKeys: false });
  if (errors.length > 0 || !isMap(contents)) {
    return undefined;
  }
  const keys = path.split(".");
  const atTop = descend(contents, keys);
  const inArmy = descend(contents, ["armies", ...keys]);
  const isArmy = atTop.missing.length === keys.length && inArmy.missing.length < keys.length;
  return isArmy ? inArmy : atTop;
}

function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf("\n") + 1;
}

function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

/** Just after a node's last character. A block's own range takes in the comments after it. */
function endOf(text: string, node: ParsedNode): number {
  const last = isSeq(node) && !node.flow ? node.items.at(-1) : undefined;
  const entry = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
  const inner = last ?? entry?.value ?? entry?.key;
  return inner ? endOf(text, inner) : text.slice(0, node.range[1]).trimEnd().length;
}

function afterColon(text: string, entry: Entry): number {
  return text.indexOf(":", entry.key.range[1]) + 1;
}

/** `{a: {b: value}}` for the keys a and b. */
function nested(keys: string[], value: string): string {
  return keys.reduceRight((inner, key) => `{${key}: ${inner}}`, value);
}

function addEntry(text: string, { map, missing }: Place, value: string): Change {
  const last = map.items.at(-1);
  const entry = nested(missing, value).slice(1, -1);
  if (!last) {
    return { from: map.range[0] + 1, insert: entry };
  }
  const end = endOf(text, last.value ?? last.key);
  const indent = " ".repeat(last.key.range[0] - lineStart(text, last.key.range[0]));
  return map.flow
    ? { from: end, insert: `, ${entry}` }
    : { from: lineEnd(text, end), insert: `\n${indent}${entry}` };
}

/** A map to stand where a node does. `general: Aldric` is short for `general: {name: Aldric}`. */
function expand(node: ParsedNode | null, map: string): string | undefined {
  if (isEmpty(node)) {
    return map;
  }
  if (!isScalar(node)) {
    return undefined;
  }
  const needsQuotes = node.type !== "PLAIN" || /[,[\]{}]/.test(node.source);
  return `{name: ${needsQuotes ? JSON.stringify(node.source) : node.source}, ${map.slice(1)}`;
}

function put(text: string, place: Place, value: string): Change[] | undefined {
  const { entry, missing } = place;
  if (!entry) {
    return [addEntry(text, place, value)];
  }
  const insert = missing.length > 0 ? expand(entry.value, nested(missing, value)) : value;
  if (!entry.value || insert === undefined) {
    return undefined;
  }
  const [from, to] = [entry.value.range[0], endOf(text, entry.value)];
  if (from < to && !text.slice(entry.key.range[1], from).includes("\n")) {
    return [{ from, to, insert }];
  }
  const onKeyLine = { from: afterColon(text, entry), insert: ` ${insert}` };
  return from < to ? [onKeyLine, removeLines(text, from, to)] : [onKeyLine];
}

function removeLines(text: string, from: number, to: number): Change {
  return { from: lineStart(text, from) - 1, to: lineEnd(text, to) };
}

function addItem(text: string, list: YAMLSeq.Parsed, last: ParsedNode, word: string): Change {
  const [start, end] = last.range;
  return list.flow
    ? { from: end, insert: `, ${word}` }
    : { from: lineEnd(text, end), insert: `\n${text.slice(lineStart(text, start), start)}${word}` };
}

/** The list has other items. */
function removeItem(text: string, list: YAMLSeq.Parsed, item: ParsedNode): Change {
  const [from, to] = item.range;
  if (!list.flow) {
    return removeLines(text, from, to);
  }
  const commaAfter = /^\s*, */.exec(text.slice(to))?.[0] ?? "";
  const commaBefore = commaAfter ? "" : (/, *$/.exec(text.slice(0, from))?.[0] ?? "");
  return { from: from - commaBefore.length, to: to + commaAfter.length };
}

/** Undefined if the text is too long, is not YAML, or has no room for the path. */
export function setValue(text: string, path: string, value: string): Change[] | undefined {
  const place = locate(text, path);
  return place && put(text, place, value);
}

/** Puts a word into the list at a path, or takes it out. Undefined as for setValue. */
export function setWord(
  text: string,
  path: string,
  word: string,
  present: boolean,
): Change[] | undefined {
  const place = locate(text, path);
  if (!place) {
    return undefined;
  }
  const list = place.missing.length === 0 ? (place.entry?.value ?? null) : null;
  const items = isSeq(list) ? list.items : list && !isEmpty(list) ? [list] : [];
  const item = items.find((node) => plain(node) === plain(word));
  const others = items.filter((node) => node !== item);
  const last = others.at(-1);
  if (present === Boolean(item)) {
    return [];
  }
  if (isSeq(list) && last) {
    return [item ? removeItem(text, list, item) : addItem(text, list, last, word)];
  }
  const words = others.map((node) => text.slice(node.range[0], node.range[1]));
  return put(text, place, `[${(present ? [...words, word] : words).join(", ")}]`);
}

/** The text at a path, if there is any. */
export function valueAt(text: string, path: string): string | undefined {
  const place = locate(text, path);
  const node = place?.missing.length === 0 ? place.entry?.value : undefined;
  return isScalar(node) && !isEmpty(node) ? node.source : undefined;
}
