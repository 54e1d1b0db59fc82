// Makes the npm package: its files in build/web/package, and the archive of them beside that.

import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { libraryConstants, packedEngine, TARGET } from "./compile";
import { licencesOfC } from "./licences";
import { OUT, ROOT, SCENARIOS, VERSION } from "./paths";

const SOURCE = join(ROOT, "web/package");
const FOLDER = join(OUT, "package");

function write(name: string, text: string): void {
  mkdirSync(dirname(join(FOLDER, name)), { recursive: true });
  writeFileSync(join(FOLDER, name), text);
}

function compileScripts(): void {
  buildSync({
    entryPoints: [join(SOURCE, "node.ts"), join(SOURCE, "browser.ts")],
    bundle: true,
    splitting: true,
    chunkNames: "engine",
    format: "esm",
    target: TARGET,
    external: ["node:*"],
    outdir: FOLDER,
    define: { ...libraryConstants(), PACKED_ENGINE: JSON.stringify(packedEngine()) },
  });
}

/** Node's way of finding a module needs each file's name in full. */
function withFileNames(declarations: string): string {
  return declarations.replace(/(?<=(?:from |module |import\()")\.[^"]*/g, (path) =>
    /(^\.|\/library)$/.test(path) ? `${path}/index.js` : `${path}.js`,
  );
}

function compileTypes(): void {
  const program = ts.createProgram([join(SOURCE, "index.ts")], {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
    strict: true,
    types: [],
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: join(ROOT, "web"),
    outDir: "/types",
  });
  program.emit(undefined, (name, text) => write(name, withFileNames(text)));
}

function addDocuments(): void {
  const manifest = JSON.parse(readFileSync(join(SOURCE, "manifest.json"), "utf8")) as object;
  const manual = readFileSync(join(ROOT, "docs/javascript.md"), "utf8");
  write("package.json", JSON.stringify({ ...manifest, version: VERSION }, null, 2));
  write("LICENSE", licencesOfC());
  write("README.md", manual.replace(/\]\((?=[\w/-]+\.md)/g, "](docs/"));
  cpSync(join(ROOT, "docs"), join(FOLDER, "docs"), {
    recursive: true,
    filter: (path) => !path.endsWith(".png"),
  });
  cpSync(join(SOURCE, "examples"), join(FOLDER, "examples"), { recursive: true });
  cpSync(SCENARIOS, join(FOLDER, "scenarios"), { recursive: true });
}

rmSync(FOLDER, { recursive: true, force: true });
compileScripts();
compileTypes();
addDocuments();
execFileSync("npm", ["pack", "--silent", "--pack-destination", OUT], { cwd: FOLDER });
