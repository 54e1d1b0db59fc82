// The notices that the page must carry, read from the sources that went into it.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths";

type Notice = [name: string, text: string];

/** Those of warodds and of the libraries in its WebAssembly, each under a line "==== NAME ====". */
export function licencesOfC(): string {
  return execFileSync(join(ROOT, "packaging/licences.sh"), ["wasi-libc"], { encoding: "utf8" });
}

function noticesOfC(): Notice[] {
  const sections = licencesOfC()
    .split(/^==== (?=\w)/m)
    .slice(1);
  return sections.map((section) => section.split(/ ====\n(.*)/s, 2) as Notice);
}

function noticeOfPackage(name: string): Notice {
  const folder = join(ROOT, "web/node_modules", name);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) {
    throw new Error(`${name} has no licence file`);
  }
  return [name, readFileSync(join(folder, file), "utf8")];
}

/** `inputs` are the paths of the files that were bundled. The JSON is safe in a script element. */
export function licencesJson(inputs: string[]): string {
  const names = inputs.flatMap((path) => /(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const packages = [...new Set(names)].sort().map(noticeOfPackage);
  return JSON.stringify([...noticesOfC(), ...packages]).replaceAll("<", "\\u003c");
}
