// The notices that the page must carry, read from the sources that went into it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { OUT, ROOT } from "./paths";

type Notice = [name: string, text: string];

function read(...path: string[]): string {
  return readFileSync(join(...path), "utf8");
}

function firstComment(source: string): string {
  return source.split(/\/\*|\*\//)[1] ?? "";
}

export function noticesOfC(): Notice[] {
  const libcsv = join(OUT, "sources/libcsv");
  const copyright = firstComment(read(libcsv, "libcsv.c"));
  return [
    ["warodds", read(ROOT, "LICENSE")],
    ["cJSON", read(OUT, "sources/cjson/LICENSE")],
    ["libcsv", `${copyright}\n${read(libcsv, "COPYING.LESSER")}`],
    ["libyaml", read(OUT, "sources/libyaml/License")],
    ["utf8proc", read(OUT, "sources/utf8proc/LICENSE.md")],
    ["uthash", firstComment(read(OUT, "module/uthash/uthash.h"))],
    ["wasi-libc", read("/usr/share/doc/wasi-libc/copyright")],
  ];
}

function noticeOfPackage(name: string): Notice {
  const folder = join(ROOT, "web/node_modules", name);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) {
    throw new Error(`${name} has no licence file`);
  }
  return [name, read(folder, file)];
}

/** `inputs` are the paths of the files that were bundled. The JSON is safe in a script element. */
export function licencesJson(inputs: string[]): string {
  const names = inputs.flatMap((path) => /(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const packages = [...new Set(names)].sort().map(noticeOfPackage);
  return JSON.stringify([...noticesOfC(), ...packages]).replaceAll("<", "\\u003c");
}
