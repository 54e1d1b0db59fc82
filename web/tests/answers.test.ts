// Every question can be put on the page, and gets the command line's answer.

import { strFromU8, unzipSync } from "fflate";
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertSameTables, casePath, caseText, chooseTab, CLIPBOARD, downloaded } from "./browser";
import { field, finalReport, openCase, openExample, openFiles, pageTest, part } from "./browser";
import { pick, press, scenarioText, warodds } from "./browser";

/** Solved exactly, so that its questions are quick. */
const PLAIN =
  "rules: tokens\narmies:\n  Red: {score: 900, general: {tactics: 4}}\n  Blue: {score: 800}\n";

/** Sampled, and short. */
const PARTY = `rules: tokens
armies:
  Red:
    score: 900  # all told
    heroes: {Mira: {hp: 20, attacks: {kind: melee, bonus: 9}}}
  Blue: {score: 1000, general: {tactics: 3}}
rulings: {battle_dc: 8}
`;

async function assertNoFlag(page: Page, screen: string): Promise<void> {
  assert.doesNotMatch(await finalReport(page, screen), /(^|\s)--[a-z]|warodds [a-z]+ /);
}

const RUNS = {
  duel: [],
  "guards-orcs": ["--exact"],
  "three-battles": [],
  "war-machine-campaign": [],
  "three-allies": [],
};

pageTest(
  "the odds are the command line's, byte for byte, and exact where they can be",
  async (page) => {
    for (const [name, options] of Object.entries(RUNS)) {
      await openCase(page, `${name}.yaml`);
      await assertSameTables(page, "run", ...options);
      await assertNoFlag(page, "odds");
    }
  },
);

pageTest("every example gives odds", async (page) => {
  await press(page, "Scenarios");
  const names = await page
    .locator("#examples .card")
    .evaluateAll((cards) => cards.map(({ dataset }) => dataset.file ?? ""));
  assert.doesNotMatch(await page.locator("#examples").innerText(), /--|`/);
  await press(page, "Close");
  assert.ok(names.length > 10);
  for (const name of names) {
    await openExample(page, name);
    await page.locator("#odds :is([data-state=rough], [data-state=final]) > .report").waitFor();
  }
});

pageTest("a replay tells the command line's story", async (page) => {
  await openCase(page, "party.yaml");
  await chooseTab(page, "Replay");
  await field(page, "Number").fill("41");
  const { story } = JSON.parse(
    warodds(["replay", casePath("party.yaml"), "--battle", "41", "--json"]),
  ) as { story: string };
  const words = (text: string): string => text.split(/\s+/).join(" ").trim();
  await assertSameTables(page, "replay", "--battle", "41");
  assert.ok(words(await finalReport(page, "replay")).includes(words(story)));
  await field(page, "Number").fill("-1");
  await page.getByText("Give a whole number").waitFor();
});

pageTest("sweeps of one and of two values go on behind another tab", async (page) => {
  await openFiles(page, { "a.yaml": PARTY });
  await chooseTab(page, "Sweep");
  await page
    .getByRole("combobox", { name: "Vary" })
    .selectOption({ label: "Red, Mira: Hit points" });
  await field(page, "From").fill("10");
  await field(page, "To").fill("12");
  await field(page, "Show").selectOption("Mira.falls");
  await page.locator("#sweep [data-state=rough]").waitFor();
  await chooseTab(page, "Odds");
  await page.locator("#sweep [data-state=final]").waitFor({ state: "attached" });
  await chooseTab(page, "Sweep");
  const hp = ["--vary", "Red.heroes.Mira.hp=10:12:1", "--measure", "Mira.falls"];
  await assertSameTables(page, "sweep", ...hp);

  await page.getByRole("combobox", { name: "And" }).selectOption("Blue.terrain");
  await assertSameTables(
    page,
    "sweep",
    ...hp,
    "--vary",
    "Blue.terrain=none,slight,minor,major",
    "-n",
    "100k",
  );
  await assertNoFlag(page, "sweep");
});

pageTest("a balance takes any number, a band and a condition, and can be applied", async (page) => {
  await openFiles(page, { "a.yaml": PARTY });
  await chooseTab(page, "Balance");
  await page.getByRole("combobox", { name: "Change" }).selectOption("Red.heroes.Mira.hp");
  await field(page, "From").fill("10");
  await field(page, "To").fill("40");
  await field(page, "Figure").selectOption("Mira.falls");
  await field(page, "Relation").selectOption("between");
  await field(page, "Value").fill("10");
  await field(page, "Upper value").fill("20");
  await press(page, "Add a condition");
  const question = [
    "--vary",
    "Red.heroes.Mira.hp=10:40:1",
    "--target",
    "Mira.falls=10% to 20%",
    "--keep",
    "Red.any_dies under 5%",
  ];
  await assertSameTables(page, "balance", ...question);
  await assertNoFlag(page, "balance");

  const [, hp = ""] =
    warodds(["balance", "-", ...question, "--csv", "balance"], PARTY)
      .split("\n")[1]
      ?.split(",") ?? [];
  await press(page, "Use this value");
  assert.equal(await scenarioText(page), PARTY.replace("hp: 20", `hp: ${hp}`));
});

pageTest("what matters is the command line's ranking", async (page) => {
  await openCase(page, "classic-elves.yaml");
  await chooseTab(page, "What matters");
  await assertSameTables(page, "sensitivity");
  await assertNoFlag(page, "sensitivity");
});

pageTest("one press follows the advice", async (page) => {
  await openFiles(page, { "a.yaml": PARTY });
  await chooseTab(page, "Advice");
  await press(page, "Add a condition");
  await field(page, "Figure").selectOption("Mira.falls");
  await assertSameTables(page, "advise", "--for", "Red", "--keep", "Mira.falls under 5%");
  await assertNoFlag(page, "advice");
  await press(page, "Follow this advice");
  const measures = warodds(
    ["run", "-", "-n", "100k", "--csv", "measures"],
    await scenarioText(page),
  );
  assert.ok(Number(/Mira\.falls,([\d.]+)/.exec(measures)?.[1]) < 0.055);
});

pageTest(
  "pinned odds show what edits do, and those are kept as a variant and verified",
  async (page) => {
    const chance = (text: string): string => {
      const [, value = ""] =
        /Red\.wins,([\d.]+)/.exec(warodds(["run", "-", "--exact", "--csv", "measures"], text)) ??
        [];
      return `${(100 * Number(value)).toFixed(1)}%`;
    };
    await openFiles(page, { "a.yaml": PLAIN });
    await press(page, "Pin these odds");
    await field(part(page, "Red"), "Tactics").fill("");
    await field(part(page, "Blue"), "Terrain advantage").selectOption("major");
    await finalReport(page, "odds");
    const row = await page.locator(".pinned tbody tr").first().locator("td").allInnerTexts();
    assert.deepEqual(row.slice(0, 2), [chance(PLAIN), chance(await scenarioText(page))]);

    await field(page, "Name of the variant").fill("Dug in");
    await press(page, "Keep as a variant");
    assert.ok((await scenarioText(page)).startsWith(PLAIN));
    assert.ok((await finalReport(page, "compare")).includes(row[1] ?? "?"));
    await assertSameTables(page, "compare", "--exact");

    const compare = page.locator("#compare");
    await press(compare, /^Dug in/);
    await field(compare, "Blue: Terrain advantage").selectOption("slight");
    await field(compare, "Add a change").selectOption("Red.score");
    await field(compare, "Red: Score").fill("400");
    assert.match(await scenarioText(page), /Blue\.terrain: slight,\s+Red\.score: 400/);
    await press(compare, "Expectations");
    await field(compare, "Add an expectation").selectOption("Red.wins");
    await compare.getByRole("textbox").fill("over 50%");
    assert.match(await finalReport(page, "compare"), /Dug in/);
    const { bytes } = await downloaded(page, () => pick(page, "Take away", "Tables, as CSV"));
    assert.match(
      strFromU8(unzipSync(bytes)["verify.csv"] ?? new Uint8Array()),
      /as written.*pass.*\n.*Dug in.*fail/,
    );
  },
);

pageTest(
  "the report, the charts and the summary can be taken away",
  async (page) => {
    await openFiles(page, { "a.yaml": PLAIN });
    const [verdict = "?"] = (await finalReport(page, "odds")).trim().split("\n");
    const report = await downloaded(page, () =>
      pick(page, "Take away", "Report, to print or send"),
    );
    assert.ok(report.bytes.toString().includes(verdict));
    const charts = await downloaded(page, () => pick(page, "Take away", "Charts, as SVG"));
    assert.match(strFromU8(Object.values(unzipSync(charts.bytes))[0] ?? new Uint8Array()), /<svg/);
    await pick(page, "Take away", "Copy the summary");
    await page.getByText("Copied the summary").waitFor();
    assert.equal(
      await page.evaluate(() => navigator.clipboard.readText()),
      warodds(["run", "-", "--exact", "--markdown"], PLAIN),
    );
  },
  CLIPBOARD,
);

pageTest("an edit ends the work on a scenario that would take hours", async (page) => {
  const battles = Array.from({ length: 100 }, (_, number) => `B${number}: {}`).join(", ");
  const endless = `${PLAIN}rulings: {battle_dc: 1000, max_rounds: 10000}\nwar: {battles: {${battles}}}\n`;
  await openFiles(page, { "slow.yaml": endless });
  await page.locator("#odds progress[value]").waitFor();
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await chooseTab(page, "Text");
  await page.getByRole("textbox", { name: "Scenario text" }).fill(caseText("line.yaml"));
  await ended;
  assert.match(await finalReport(page, "odds"), /Horde/);
});

pageTest("a seed, a number of battles or a precision holds for every question", async (page) => {
  await openCase(page, "party.yaml");
  const choose = async (way: RegExp, figure: string): Promise<void> => {
    await page.getByRole("button", { name: /^Dice/ }).click();
    await page.getByRole("radio", { name: way }).check();
    await page.getByRole("spinbutton", { name: way }).fill(figure);
    await field(page, "Seed").fill("7");
    await press(page, "Use these");
  };
  await choose(/^This many/, "5000");
  await assertSameTables(page, "run", "--seed", "7", "-n", "5000");
  await chooseTab(page, "What matters");
  await assertSameTables(page, "sensitivity", "--seed", "7", "-n", "5000");
  await choose(/^Until/, "2");
  await assertSameTables(page, "sensitivity", "--seed", "7", "--precision", "2%");
  await page.reload();
  await chooseTab(page, "Odds");
  await assertSameTables(page, "run", "--seed", "7", "--precision", "2%");
});
