// The npm package, installed from its archive into a project outside the checkout.

import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type * as Package from "../package";
import { ROOT, SCENARIOS, TARBALL } from "../tools/paths";
import { pageTest, warodds } from "./browser";

const project = mkdtempSync(join(tmpdir(), "warodds-"));
after(() => rmSync(project, { recursive: true }));

function inProject(command: string, args: string[], input?: string): string {
  return execFileSync(command, args, { cwd: project, input, encoding: "utf8", timeout: 100_000 });
}

function write(name: string, text: string): string {
  writeFileSync(join(project, name), text);
  return join(project, name);
}

write("package.json", '{"type": "module"}');
inProject("npm", ["install", "--silent", "--offline", "--no-audit", TARBALL]);
const entry = write("entry.js", 'export * from "warodds";');
const library = (await import(pathToFileURL(entry).href)) as typeof Package;

function example(name: string): { name: string; text: string } {
  return { name, text: readFileSync(join(SCENARIOS, name), "utf8") };
}

function printed(...args: string[]): Package.Facts {
  return JSON.parse(warodds([...args, "--json"], undefined, SCENARIOS)) as Package.Facts;
}

const KEEP = example("keep-at-dawn.yaml");
const BRIDGE = example("stone-bridge.yaml");
const FOREVER = { battles: "1T" };

test("every question gives what the command prints", async () => {
  const [few, n] = [{ battles: 3000 }, ["-n", "3000"]];
  const vary = "Horde.units.Grunts.count=400:800:200";
  const expect = "expect={Horde.wins: 1% to 99%}";
  const cases: [Promise<Package.Facts>, string, ...string[]][] = [
    [library.run(KEEP, { battles: 50_000 }), "run", "-n", "50000"],
    [
      library.run(KEEP, { precision: 0.01, seed: 2n ** 63n }),
      "run",
      "--precision=1%",
      `--seed=${2n ** 63n}`,
    ],
    [
      library.run(KEEP, { ...few, set: { "Horde.scale": 1.5 } }),
      "run",
      ...n,
      "--set=Horde.scale=1.5",
    ],
    [library.check(KEEP), "check"],
    [library.replay(KEEP, { battle: 17 }), "replay", "--battle=17"],
    [library.sweep(KEEP, { ...few, vary }), "sweep", ...n, "--vary", vary],
    [
      library.balance(KEEP, { ...few, vary, target: "Horde=40%" }),
      "balance",
      ...n,
      "--vary",
      vary,
      "--target=Horde=40%",
    ],
    [library.sensitivity(KEEP, { battles: 300 }), "sensitivity", "-n", "300"],
    [library.compare([KEEP, KEEP], few), "compare", KEEP.name, ...n],
    [library.verify(KEEP, { ...few, set: expect }), "verify", ...n, "--set", expect],
    [library.advise(KEEP, { battles: 500, army: "Horde" }), "advise", "-n", "500", "--for=Horde"],
  ];
  for (const [answer, command, ...options] of cases) {
    assert.deepEqual(await answer, printed(command, KEEP.name, ...options));
  }
  const stand = example("stand-at-millbrook.yaml");
  assert.deepEqual(await library.events(stand, few), printed("events", stand.name, ...n));
  assert.deepEqual(
    await library.run(BRIDGE, { exact: true }),
    printed("run", BRIDGE.name, "--exact"),
  );
});

test("a battle sheet is the one that the command prints", async () => {
  assert.equal(await library.sheet(KEEP), warodds(["sheet", KEEP.name], undefined, SCENARIOS));
});

test("files are passed in, as text or as bytes, and none is read from disk", async () => {
  const marsh = example("red-marsh.yaml");
  const files = {
    "red-marsh-levy.csv": example("red-marsh-levy.csv").text,
    "red-marsh-monsters.csv": readFileSync(join(SCENARIOS, "red-marsh-monsters.csv")),
  };
  const answer = await library.run(Buffer.from(marsh.text), {
    name: marsh.name,
    files,
    battles: 1000,
  });
  assert.deepEqual(answer, printed("run", marsh.name, "-n", "1000"));
  await assert.rejects(library.run(marsh), { remedy: "supply-file" });
});

test("a mistake is an error with its place", async () => {
  const text = "rules: tokens\narmies:\n  A: {score: 5}\n  B: {score: lots}\n";
  const place = { file: "mine.yaml", line: 4, column: 14, path: "armies.B.score" };
  await assert.rejects(library.run(text, { name: "mine.yaml" }), { name: "Mistake", ...place });
  await assert.rejects(library.check(""), library.Mistake);
  await assert.rejects(library.check(undefined as never), library.Mistake);
  const refused: [object, RegExp][] = [
    [{ battle: 100 }, /no option 'battle'.*battles/],
    [{ battles: -1 }, /battles: '-1'/],
    [{ battles: NaN }, /battles: 'NaN'/],
    [{ seed: 1.5 }, /seed: '1.5'/],
    [{ exact: "yes" }, /true or false/],
    [{ variant: "Hard" }, /variant/],
  ];
  for (const [options, message] of refused) {
    await assert.rejects(library.run(KEEP, options), { name: "Mistake", message });
  }
  await assert.rejects(library.sweep(KEEP, {} as never), /needs the option 'vary'/);
});

test("long work tells its progress and is cancelled, and a crowd of questions is answered", async () => {
  const stopper = new AbortController();
  const watch = { signal: stopper.signal, onProgress: () => stopper.abort() };
  await assert.rejects(library.run(KEEP, { ...FOREVER, ...watch }), { name: "AbortError" });
  const crowd = await Promise.all(Array.from({ length: 100 }, () => library.check(KEEP)));
  assert.equal(new Set(crowd.map((facts) => JSON.stringify(facts))).size, 1);
});

test("a script ends when its work is done or cancelled", () => {
  const script = `import { run } from "warodds";
    const options = { ...${JSON.stringify(FOREVER)}, signal: AbortSignal.timeout(200) };
    await run(${JSON.stringify(KEEP.text)}, options).catch(({ name }) => console.log(name));`;
  assert.equal(inProject("node", ["--input-type=module", "-e", script]), "TimeoutError\n");
});

test("a game is played, saved and opened by the program", async () => {
  const game = await library.play(KEEP, { seed: 5 });
  assert.throws(() => game.answer("99"), library.Mistake);
  game.answer(14);
  game.answer("");
  const { facts } = await game.report({ battles: 2000 });
  const saved = write("saved.game.yaml", game.text);
  const [line = ""] = warodds(["play", saved, "-n", "2000", "--json"], "").split("\n");
  const odds = facts.tables.measures?.map(({ measure, value }) => [measure, value]) ?? [];
  assert.deepEqual(Object.fromEntries(odds), (JSON.parse(line) as { odds: object }).odds);
  const again = await library.play(game.text);
  assert.deepEqual(again.state.armies, game.state.armies);
  while (again.state.request) {
    again.answer("finish");
  }
  assert.equal(again.next("week-2.yaml")[0]?.name, "week-2.yaml");
});

test("two games at once each roll what the program rolls from that seed", async () => {
  const games = [await library.play(KEEP, { seed: 5 }), await library.play(KEEP, { seed: 5 })];
  const answers = Array<string>(12).fill("");
  answers.forEach((answer) => games.forEach((game) => game.state.request && game.answer(answer)));
  const saved = join(project, "rolled.game.yaml");
  const command = ["play", KEEP.name, "--seed=5", "-n", "10", "--save", saved];
  warodds(command, answers.join("\n") + "\n", SCENARIOS);
  const { state } = await library.play(readFileSync(saved));
  const told = ({ story }: Package.GameState): string[] => story.map(({ text }) => text);
  games.forEach((game) => assert.deepEqual(told(game.state), told(state)));
});

test("a scenario is started, edited and changed", async () => {
  assert.equal(await library.starter("tokens"), warodds(["new", "tokens"]));
  assert.deepEqual(await library.schema(), JSON.parse(warodds(["schema"])));
  const renamed = await library.edit(KEEP.text, {
    kind: "rename",
    path: "Horde",
    argument: "Orcs",
  });
  const changed = await library.apply(renamed, { set: "Orcs.units.Ogres.count=26" });
  assert.equal(changed, KEEP.text.replace("Horde:", "Orcs:").replace("count: 25", "count: 26"));
});

test("the manual's examples and the chat command run", () => {
  const readme = readFileSync(join(project, "node_modules/warodds/README.md"), "utf8");
  const code = [...readme.matchAll(/```js\n(.*?)```/gs)].map(([, block]) => block).join("");
  assert.match(inProject("node", [write("manual.js", code)]), /Guards.* 0\.6\d+\n.*d20/);
  const chat = "hello\n!odds red-marsh Barony.terrain=major\n!odds red-marsh Barony.terain=major\n";
  const { verdict } = printed(
    "run",
    "red-marsh.yaml",
    "--set=Barony.terrain=major",
    "--precision=0.25%",
  );
  const [odds, mistake] = inProject(
    "node",
    ["node_modules/warodds/examples/chat-command.js"],
    chat,
  ).split("\n");
  assert.equal(odds, `The Red Marsh: ${verdict}`);
  assert.match(mistake ?? "", /terain.*terrain/);
});

test("the types hold in a strict project", () => {
  write(
    "typed.ts",
    `import { Mistake, play, run, sweep, type Facts } from "warodds";
    const facts: Facts = await run("", { battles: 10, files: { "a.csv": "" } });
    export const seen: [string[], number] = [facts.armies, new Mistake({}).line];
    export const prompt: string | undefined = (await play("")).state.request?.prompt;
    // @ts-expect-error
    await run("", { battle: 10 });
    // @ts-expect-error
    await sweep("");`,
  );
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--skipDefaultLibCheck"];
  assert.equal(inProject(join(ROOT, "web/node_modules/.bin/tsc"), [...flags, "typed.ts"]), "");
});

pageTest("bundled for a browser, the package gives the same", async (page) => {
  const outfile = join(project, "bundle.js");
  buildSync({ entryPoints: [entry], bundle: true, globalName: "warodds", outfile });
  await page.goto(pathToFileURL(write("page.html", '<script src="bundle.js"></script>')).href);
  const facts = await page.evaluate(`warodds.run(${JSON.stringify(KEEP)}, {battles: 50000})`);
  assert.deepEqual(facts, printed("run", KEEP.name, "-n", "50000"));
});
