// Puts the script, its worker, the WebAssembly, the styles and the examples into one HTML file,
// and makes the site, which is that page with what a browser needs to install it.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Packed } from "../src/store/packed";
import { bundle, libraryConstants, packedEngine } from "./compile";
import { licencesJson } from "./licences";
import { PAGE, SCENARIOS, SITE, SOURCE } from "./paths";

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
const editor = bundle("text/codemirror.ts");

function allowing(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

// The engine and the editor are most of the page. As data, they hold up no script.
const parts: Partial<Record<string, string>> = {
  icon: `data:image/svg+xml;base64,${readFileSync(join(SOURCE, "icon.svg"), "base64")}`,
  style: `<style>${style}</style>`,
  licences: `<script type="application/json" id="licences">${licencesJson([...inputs, ...editor.inputs])}</script>`,
  script: `<script>${script}</script>`,
  engine: `<script type="text/plain" id="engine">${packedEngine()}</script>`,
  editor: `<script type="text/plain" id="codemirror">${editor.script}</script>`,
  "script-hashes": [script, editor.script].map(allowing).join(" "),
};

/** A page's text, with the parts that it does not share with the other. */
function page(own: Partial<Record<string, string>>): string {
  const template = readFileSync(join(SOURCE, "page.html"), "utf8");
  return template.replace(
    /\{\{([\w-]+)\}\}/g,
    (slot, name: string) => own[name] ?? parts[name] ?? slot,
  );
}

const SITE_FILES = ["warodds.webmanifest", "icon-192.png", "icon-512.png"];
const SITE_LINKS = `<link rel="manifest" href="warodds.webmanifest" />
    <link rel="apple-touch-icon" href="icon-192.png" />`;

/** Every address in it is relative, so that it works from any folder of any host. */
function writeSite(): void {
  const files = new Map<string, string | Buffer>(
    SITE_FILES.map((name) => [name, readFileSync(join(SOURCE, "site", name))]),
  ).set("index.html", page({ "own-files": "'self'", "site-links": SITE_LINKS }));
  const hash = createHash("sha256");
  files.forEach((contents) => hash.update(contents));
  const worker = bundle("site/service-worker.js", {
    FILES: JSON.stringify([...files.keys()]),
    VERSION: JSON.stringify(`version-${hash.digest("hex").slice(0, 16)}`),
  });
  mkdirSync(SITE, { recursive: true });
  files.set("service-worker.js", worker.script);
  files.forEach((contents, name) => writeFileSync(join(SITE, name), contents));
}

writeFileSync(PAGE, page({ "own-files": "", "site-links": "" }));
writeSite();
