// Puts the script, its worker, the WebAssembly, the styles and the examples into one HTML file.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Packed } from "../src/store/packed";
import { bundle, libraryConstants } from "./compile";
import { licencesJson } from "./licences";
import { PAGE, SCENARIOS, SOURCE } from "./paths";

/** What a new visitor sees. */
const FIRST_EXAMPLE = "keep-at-dawn.yaml";

/** Each scenario, with the files that it names. A YAML file without `armies` is a party's. */
function examples(): Packed[] {
  const read = (name: string, encoding: BufferEncoding): string =>
    readFileSync(join(SCENARIOS, name), encoding);
  const names = readdirSync(SCENARIOS, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(yaml|csv|json)$/.test(name))
    .sort();
  return [...new Set([FIRST_EXAMPLE, ...names])]
    .filter((name) => name.endsWith(".yaml") && /^armies:/m.test(read(name, "utf8")))
    .map((name) => {
      const text = read(name, "utf8");
      const files = names
        .map((file) => ({ name: relative(dirname(name), file), bytes: read(file, "latin1") }))
        .filter((file) => text.includes(`: ${file.name}`));
      return { name: basename(name), text, files };
    });
}

const { script, style, inputs } = bundle("main.tsx", {
  ...libraryConstants(),
  PACKED_EXAMPLES: JSON.stringify(examples()),
});
const parts: Partial<Record<string, string>> = {
  icon: `data:image/svg+xml;base64,${readFileSync(join(SOURCE, "icon.svg"), "base64")}`,
  style: `<style>${style}</style>`,
  licences: `<script type="application/json" id="licences">${licencesJson(inputs)}</script>`,
  script: `<script>${script}</script>`,
  "script-hash": `sha256-${createHash("sha256").update(script).digest("base64")}`,
};
const template = readFileSync(join(SOURCE, "page.html"), "utf8");
writeFileSync(
  PAGE,
  template.replace(/\{\{([\w-]+)\}\}/g, (slot, name: string) => parts[name] ?? slot),
);
