// Puts the script, its worker, the WebAssembly, the styles and the examples into one HTML file.

import { buildSync, type BuildOptions } from "esbuild";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import type { Scenario } from "../src/scenario";
import { licencesHtml } from "./licences";
import { OUT, PAGE, ROOT, SCENARIOS } from "./paths";

const SOURCE = join(ROOT, "web/src");

/** What a new visitor sees. */
const FIRST_EXAMPLE = "keep-at-dawn.yaml";

interface Bundle {
  text: string;
  inputs: string[];
}

function bundle(entry: string, define: BuildOptions["define"] = {}): Bundle {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [join(SOURCE, entry)],
    bundle: true,
    minify: true,
    target: ["es2022"],
    write: false,
    metafile: true,
    define,
  });
  return { text: outputFiles[0]?.text ?? "", inputs: Object.keys(metafile.inputs) };
}

/** Each scenario, with the CSV files that it mentions. */
function examples(): Scenario[] {
  const names = readdirSync(SCENARIOS).sort();
  return [
    FIRST_EXAMPLE,
    ...names.filter((name) => name.endsWith(".yaml") && name !== FIRST_EXAMPLE),
  ].map((name) => {
    const text = readFileSync(join(SCENARIOS, name), "utf8");
    const files = names
      .filter((file) => file.endsWith(".csv") && text.includes(file))
      .map((file) => ({ name: file, bytes: readFileSync(join(SCENARIOS, file), "latin1") }));
    return { name, text, files };
  });
}

function bundleScript(): Bundle {
  const worker = bundle("worker.ts");
  const wasm = deflateRawSync(readFileSync(join(OUT, "warodds.wasm")), { level: 9 });
  const main = bundle("main.ts", {
    DEFLATED_WASM_BASE64: JSON.stringify(wasm.toString("base64")),
    WORKER_SOURCE: JSON.stringify(worker.text),
    EXAMPLES: JSON.stringify(examples()),
  });
  return { text: main.text, inputs: [...main.inputs, ...worker.inputs] };
}

const script = bundleScript();
const parts: Partial<Record<string, string>> = {
  icon: `data:image/svg+xml;base64,${readFileSync(join(SOURCE, "icon.svg"), "base64")}`,
  style: `<style>${bundle("styles/page.css").text}</style>`,
  licences: licencesHtml(script.inputs),
  script: `<script>${script.text}</script>`,
  "script-hash": `sha256-${createHash("sha256").update(script.text).digest("base64")}`,
};
const template = readFileSync(join(SOURCE, "page.html"), "utf8");
writeFileSync(
  PAGE,
  template.replace(/\{\{([\w-]+)\}\}/g, (slot, name: string) => parts[name] ?? slot),
);
