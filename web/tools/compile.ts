// Compiles TypeScript for the page and for the npm package, with the library built in.

import { buildSync, type BuildOptions } from "esbuild";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { OUT, SOURCE } from "./paths";

export interface Bundle {
  script: string;
  style: string;
  /** The paths of the files that went in. */
  inputs: string[];
}

export const TARGET = "es2022";

export function bundle(entry: string, define: BuildOptions["define"] = {}): Bundle {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [join(SOURCE, entry)],
    bundle: true,
    minify: true,
    target: TARGET,
    loader: { ".svg": "dataurl" },
    outdir: OUT,
    write: false,
    metafile: true,
    define,
  });
  const output = (ending: string): string =>
    outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: output(".js"), style: output(".css"), inputs: Object.keys(metafile.inputs) };
}

/** The WebAssembly, as `runOn` takes it. */
export function packedEngine(): string {
  return gzipSync(readFileSync(join(OUT, "wasm/warodds.wasm")), { level: 9 }).toString("base64");
}

/** The constants that src/library/index.ts declares. */
export function libraryConstants(): Record<string, string> {
  return { WORKER_SOURCE: JSON.stringify(bundle("library/worker.ts").script) };
}
