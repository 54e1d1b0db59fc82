// The library's messages, with each key and chip that they name called what the form calls it.

import { entryKey, type Key } from "../library/schema";
import { sentence } from "../ui/words";
import { root } from "./slots";

function titleOf(name: string, within: Key | undefined): string | undefined {
  if (!within) {
    return undefined;
  }
  const keys = within.properties ?? {};
  const own = Object.hasOwn(keys, name) ? keys[name]?.title : undefined;
  return (
    own ??
    keysIn(within)
      .map((inner) => titleOf(name, inner))
      .find(Boolean)
  );
}

function keysIn(key: Key): Key[] {
  const entry = entryKey(key);
  return [...Object.values(key.properties ?? {}), ...(entry ? [entry] : [])];
}

/** What the form calls one of the words that are ticked as chips, without its modifier. */
function chipOf(name: string, within: Key | undefined): string | undefined {
  if (within?.["x-control"] === "words") {
    return within["x-words"]?.find(({ word }) => word === name)?.label.replace(/ \(.*\)$/, "");
  }
  return (
    within &&
    keysIn(within)
      .map((inner) => chipOf(name, inner))
      .find(Boolean)
  );
}

export function inFormWords(message: string): string {
  const worded = message.replace(/(?<!\w)'([a-z_-]+)'/g, (quoted, name: string) => {
    const title = titleOf(name, root.value?.key) ?? chipOf(name, root.value?.key);
    return title ? `“${title}”` : quoted;
  });
  return sentence(worded);
}
