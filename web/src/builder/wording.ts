// The library's messages, with each key and chip that they name called what the form calls it.

import { entryKey, wordLabel, type Key, type Word } from "../library/schema";
import { sentence } from "../ui/words";
import { pickOf, shortPath } from "./Picker";
import { allSlots, root } from "./slots";

function keysIn(key: Key): Key[] {
  const entry = entryKey(key);
  return [...Object.values(key.properties ?? {}), ...(entry ? [entry] : [])];
}

/** The first thing that `look` finds in a key, or in any key inside it. */
function search<Found>(within: Key | undefined, look: (key: Key) => Found): Found | undefined {
  const inside = (key: Key): (Found | undefined)[] => keysIn(key).map((one) => search(one, look));
  return within && (look(within) ?? inside(within).find(Boolean));
}

function keyNamed(name: string): Key | undefined {
  return search(root.value?.key, ({ properties = {} }) =>
    Object.hasOwn(properties, name) ? properties[name] : undefined,
  );
}

/** What the form calls one of the words that are ticked as chips, without its modifier. */
function chipNamed(name: string): string | undefined {
  const words = (key: Key): Word[] => (key["x-control"] === "words" ? (key["x-words"] ?? []) : []);
  const chip = search(root.value?.key, (key) => words(key).find(({ word }) => word === name));
  return chip?.label.replace(/ \(.*\)$/, "");
}

function nameInWords(written: string, name: string): string {
  const title = keyNamed(name)?.title ?? chipNamed(name);
  return title ? `“${title}”` : written;
}

/** A line that the library tells its reader to write, such as `edition: classic`. */
function lineInWords(written: string, name: string, value: string): string {
  const key = keyNamed(name);
  const isPlain = value !== "" && !/[{[]/.test(value);
  const shown = key && isPlain ? `: ${wordLabel(key, value).replace(/^false$/, "no")}` : "";
  return key ? `“${key.title}${shown}”` : written;
}

/** Each PATH becomes what the menus call its setting, and "PATH=VALUE" a phrase. */
function withLabels(message: string): string {
  if (!/\S\.\S.*(=|: )/s.test(message)) {
    return message; // so the first odds do not wait for the form's keys
  }
  const named = allSlots.value.filter(
    (slot) => slot.path.length > 2 && message.includes(shortPath(slot)),
  );
  return named
    .toSorted((a, b) => b.path.length - a.path.length || shortPath(b).length - shortPath(a).length)
    .reduce((text, slot) => {
      const label = `“${pickOf(slot).label}”`;
      return text
        .replaceAll(`${shortPath(slot)}=`, `${label} set to `)
        .replaceAll(`${shortPath(slot)}: `, `${label}: `);
    }, message);
}

export function inFormWords(message: string): string {
  const worded = withLabels(message)
    .replace(/(?:add|write) (`[a-z_]+: [^`{]+`)(?: at the top)?/g, "choose $1")
    .replace(/[`']([a-z_]+): ?([^`']*)[`']/g, lineInWords)
    .replace(/(?<=^|: )([a-z]+(?:_[a-z]+)+|[a-z]+(?=: ))/g, nameInWords)
    .replace(/(?<!\w)'([a-z_-]+)'/g, nameInWords);
  return sentence(worded);
}
