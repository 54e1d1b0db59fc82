// Where things are, for the build and the tests.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const OUT = join(ROOT, "build/web");
export const PAGE = join(OUT, "index.html");
export const SITE = join(OUT, "site");
export const SCENARIOS = join(ROOT, "scenarios");
export const SOURCE = join(ROOT, "web/src");

const header = readFileSync(join(ROOT, "include/warodds/warodds.h"), "utf8");
export const VERSION = /define WO_VERSION "(.*)"/.exec(header)?.[1] ?? "";
export const TARBALL = join(OUT, `warodds-${VERSION}.tgz`);

/** Chromium without its windows, which opens a page in half the time but cannot install a site. */
export const BARE_CHROMIUM = process.env.CHROMIUM ?? "chromium-headless-shell";

/** By default the browser that CHROMIUM names, or else the `chromium` on PATH. */
export function browserPath(name = process.env.CHROMIUM ?? "chromium"): string {
  return execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
}
