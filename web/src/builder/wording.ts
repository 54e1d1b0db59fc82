// The library's messages, with each key that they name called what the form calls it.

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
    [...Object.values(keys), entryKey(within)].map((inner) => titleOf(name, inner)).find(Boolean)
  );
}

export function inFormWords(message: string): string {
  const worded = message.replace(/(?<!\w)'([a-z_]+)'/g, (quoted, name: string) => {
    const title = titleOf(name, root.value?.key);
    return title ? `“${title}”` : quoted;
  });
  return sentence(worded);
}
