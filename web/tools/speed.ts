// Prints how long the npm package and the program take over each question with its default options,
// in milliseconds: the package, then the program's `portable` kernel, which is the one that the
// package has, and then its fastest. Each is the best of three, and the program's includes starting it.
//
// `npm run speed [SCENARIO...]`, after `make program npm`. Under `taskset -c 0` all use one core.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Package from "../package";
import { OUT, ROOT, SCENARIOS } from "./paths";

const TRIES = 3;
const PROGRAM = process.env.WARODDS ?? join(ROOT, "build/warodds");
const ENTRY = pathToFileURL(join(OUT, "package/node.js")).href;
const warodds = (await import(ENTRY)) as typeof Package;

async function bestTime(work: () => unknown): Promise<number> {
  const times = [];
  while (times.length < TRIES) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(Math.min(...times));
}

function sourceAt(path: string): Package.Source {
  const folder = dirname(path);
  const text = readFileSync(path, "utf8");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.\w+$/.test(name) && text.includes(name))
    .map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));
  return { name: basename(path), text, files };
}

/** Each with the command line's options for it. */
function questionsFor(army: string): [Package.Question, ...string[]][] {
  const [few, many, target] = [
    `${army}.scale=0.5:1.5:0.1`,
    `${army}.scale=0.2:5:0.01`,
    `${army}=50%`,
  ];
  return [
    [{ kind: "check" }],
    [{ kind: "run" }],
    [{ kind: "replay" }],
    [{ kind: "sweep", vary: few }, "--vary", few],
    [{ kind: "balance", vary: many, target }, "--vary", many, "--target", target],
    [{ kind: "sensitivity" }],
    [{ kind: "compare" }],
    [{ kind: "verify" }],
    [{ kind: "events" }],
    [{ kind: "advise", army }, "--for", army],
  ];
}

/** A question that the scenario has nothing for, such as `compare` with no variants, is left out. */
async function measure(path: string): Promise<Record<string, string>> {
  const source = sourceAt(path);
  const row: Record<string, string> = {};
  const [army = ""] = (await warodds.check(source)).armies;
  for (const [question, ...options] of questionsFor(army)) {
    const command = [question.kind, path, ...options, "--json"];
    const kernel = /^(check|replay)$/.test(question.kind) ? [] : ["--kernel=portable"];
    const run = (more: string[]): number | null =>
      spawnSync(PROGRAM, [...command, ...more], { stdio: "ignore" }).status;
    try {
      const times = [
        await bestTime(() => warodds.ask(source, { ...question, facts_only: true })),
        await bestTime(() => run(kernel)),
        await bestTime(() => run([])),
      ];
      row[question.kind] = times.join(" / ");
    } catch (error) {
      if (!(error instanceof warodds.Mistake)) {
        throw error;
      }
    }
  }
  return row;
}

const script = `import { run, starter } from "${ENTRY}"; await run(await starter("tokens"), { battles: 1 })`;
const starting = await bestTime(() =>
  spawnSync(process.execPath, ["--input-type=module", "-e", script]),
);
console.log(`A script that starts Node and fights one battle: ${starting}`);

const examples = readdirSync(SCENARIOS).filter((name) => name.endsWith(".yaml"));
const chosen = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
const rows: Record<string, unknown> = {};
for (const path of chosen.length > 0 ? chosen : examples.map((name) => join(SCENARIOS, name))) {
  rows[basename(path)] = await measure(path);
}
console.table(rows);
