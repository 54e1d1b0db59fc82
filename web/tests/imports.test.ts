// The page's source has no files that import each other in a circle.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join, relative } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { ROOT } from "../tools/paths";

const SOURCE = join(ROOT, "web/src");

/** Imports of types count too. */
function importsOf(file: string): string[] {
  const options = { moduleResolution: ts.ModuleResolutionKind.Bundler };
  return ts
    .preProcessFile(ts.sys.readFile(file) ?? "")
    .importedFiles.map(({ fileName }) => ts.resolveModuleName(fileName, file, options, ts.sys))
    .flatMap(({ resolvedModule }) => resolvedModule?.resolvedFileName ?? [])
    .filter((imported) => imported.startsWith(SOURCE));
}

test("no files import each other in a circle", () => {
  const pairs = ts.sys
    .readDirectory(SOURCE, [".ts", ".tsx"])
    .flatMap((file) => importsOf(file).map((imported) => [file, imported]));
  assert.ok(pairs.length > 100);
  const input = pairs.flatMap((pair) => pair.map((file) => relative(SOURCE, file))).join("\n");
  // tsort names the files of each loop that it finds.
  assert.equal(spawnSync("tsort", { input, encoding: "utf8" }).stderr, "");
});
