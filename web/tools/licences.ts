// The notices that the page must carry, read from the sources that went into it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { OUT, ROOT } from "./paths";

type Notice = [name: string, text: string];

function read(...path: string[]): string {
  return readFileSync(join(...path), "utf8");
}

function noticesOfC(): Notice[] {
  const libcsv = join(OUT, "sources/libcsv");
  const [, copyright = ""] = read(libcsv, "libcsv.c").split(/\/\*|\*\//);
  return [
    ["warodds", read(ROOT, "LICENSE")],
    ["libcsv", `${copyright}\n${read(libcsv, "COPYING.LESSER")}`],
    ["libyaml", read(OUT, "sources/libyaml/License")],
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

function asHtml([name, text]: Notice): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\f", "");
  return `<details><summary>${name}</summary><pre>${escaped}</pre></details>`;
}

/** `inputs` are the paths of the files that were bundled. */
export function licencesHtml(inputs: string[]): string {
  const names = inputs.flatMap((path) => /(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const packages = [...new Set(names)].sort().map(noticeOfPackage);
  return [...noticesOfC(), ...packages].map(asHtml).join("\n");
}
