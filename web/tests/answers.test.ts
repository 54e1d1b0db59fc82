// Every question can be put on the page, and gets the command line's answer.

import { strFromU8, unzipSync } from "fflate";
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertSameTables, casePath, caseText, chooseTab, CLIPBOARD, downloaded } from "./browser";
import { field, finalReport, openCase, openExample, openFiles, pageTest, part } from "./browser";
import { fileText, pick, press, scenarioText, warodds } from "./browser";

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
  const hp = [
    "--vary",
    "Red.heroes.Mira.hp=10,11,12",
    "--measure",
    "Mira.falls",
    "--precision",
    "0.25%",
  ];
  await assertSameTables(page, "sweep", ...hp);

  await page.getByRole("combobox", { name: "And" }).selectOption("Blue.terrain");
  await assertSameTables(page, "sweep", ...hp, "--vary", "Blue.terrain=none,slight,minor,major");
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
    "-n",
    "160k",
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
  await assertSameTables(
    page,
    "advise",
    "--for",
    "Red",
    "--keep",
    "Mira.falls under 5%",
    "-n",
    "160k",
  );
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

    await field(page, "A name for these changes").fill("Dug in");
    await press(page, "Keep as a variant");
    assert.ok((await scenarioText(page)).startsWith(PLAIN));
    assert.ok((await finalReport(page, "compare")).includes(row[1] ?? "?"));
    await assertSameTables(page, "compare", "--exact");

    const compare = page.locator("#compare");
    await press(compare, /^Dug in/);
    await compare
      .getByRole("combobox", { name: "Blue: Terrain advantage", exact: true })
      .selectOption("slight");
    await field(compare, "Add a change").selectOption("Red.score");
    await compare.getByRole("textbox", { name: "Red: Score" }).fill("400");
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

const SIDES = `rules: war-machine
armies:
  Red: {troops: 500, br: 90}
  Blue: {troops: 500, br: 80}
`;

/** The chance of the first army's victory in the odds that are on the screen. */
async function shownOdds(page: Page, army: string): Promise<string> {
  await chooseTab(page, "Odds");
  return (
    new RegExp(`^${army}\\s+([\\d.]+%)`, "m").exec(await finalReport(page, "odds"))?.[1] ?? "?"
  );
}

pageTest(
  "advice on tactics shows what following it gives, and leaves the foe alone",
  async (page) => {
    await openExample(page, "stone-bridge.yaml");
    await chooseTab(page, "Advice");
    const advice = await finalReport(page, "advice");
    assert.match(
      advice,
      /as written\s+60\.4%.*The advice\s+the foe as written\s+65\.3%.*Its worst case\s+a foe who knows it\s+62\.4%/s,
    );
    assert.equal(await page.getByRole("button", { name: "Add a condition" }).count(), 0);
    await press(page, "Follow this advice");
    assert.equal(await shownOdds(page, "Dwarves"), "65.25%");
    assert.match(await scenarioText(page), /tactic: \{attack: 2, envelop: 1\}/);
    await chooseTab(page, "Advice");
    await press(page, "Play the best counter");
    assert.match(await shownOdds(page, "Dwarves"), /^76\.0/);

    await openFiles(page, { "b.yaml": SIDES });
    await chooseTab(page, "Advice");
    assert.match(await finalReport(page, "advice"), /also gives the foe, Blue/);
    await press(page, "Give both sides their tactics");
    assert.equal((await scenarioText(page)).match(/tactic:/g)?.length, 2);
  },
);

const HERO = "Mira: {hp: 20, attacks: {kind: melee, bonus: 9}}\n";
const WITH_FILE = {
  "a.yaml": PARTY.replace(/heroes: .*/, "heroes: party.yaml"),
  "party.yaml": HERO,
};

pageTest(
  "advice goes into a party file, and a pin shows that change and takes it back",
  async (page) => {
    await openFiles(page, WITH_FILE);
    await press(page, "Pin these odds");
    await chooseTab(page, "Advice");
    await press(page, "Follow this advice");
    assert.match(await fileText(page, "party.yaml"), /withdraw_at/);
    assert.match(await fileText(page, "a.yaml"), /heroes: party.yaml/);
    await chooseTab(page, "Odds");
    await page
      .locator(".pinned")
      .getByText(/Red, Mira: Withdraws at hp to \d+/)
      .waitFor();
    await press(page, "Go back");
    assert.equal(await fileText(page, "party.yaml"), HERO);
  },
);

pageTest("a new name reaches a balance and the pinned odds, whatever is in it", async (page) => {
  await openFiles(page, { "a.yaml": PARTY });
  await press(page, "Pin these odds");
  await chooseTab(page, "Balance");
  await page.getByRole("combobox", { name: "Change" }).selectOption("Red.heroes.Mira.hp");
  await field(page, "Figure").selectOption("Mira.falls");
  await press(page, "Add a condition");
  await press(page, /^Mira/);
  await field(part(page, "Red", "Mira"), "Name").fill("M=1; x");
  await field(part(page, "Red"), "Army's name").fill("A=B; C");
  await page.keyboard.press("Tab");
  await page.getByRole("region", { name: "A=B; C", exact: true }).waitFor();
  assert.match(
    await finalReport(page, "balance"),
    /anyone of A=B; C dies under 5%.*hit points of M=1; x.*that M=1; x falls/,
  );
  await chooseTab(page, "Odds");
  await page.locator(".pinned").getByText("Change anything").waitFor();
  await chooseTab(page, "Advice");
  await press(page, "Follow this advice");
  assert.match(await scenarioText(page), /withdraw_at/);
  await chooseTab(page, "Odds");
  await page.locator(".pinned tbody").getByText("A=B; C wins").waitFor();
});

pageTest("a range keeps its typed ends, and a wide one is searched finely", async (page) => {
  await openExample(page, "keep-at-dawn.yaml");
  await chooseTab(page, "Balance");
  await field(page, "From").fill("0");
  await field(page, "To").fill("100");
  await field(page, "Value").fill("75");
  assert.match(await finalReport(page, "balance"), /Set the scale of Horde to 0\.7\d/);
  await field(page, "Value").fill("57");
  assert.match(await finalReport(page, "balance"), /Leave the scale of Horde as it is/);
  assert.ok(await page.getByRole("button", { name: "Use this value" }).isDisabled());

  await openFiles(page, { "a.yaml": PLAIN });
  await chooseTab(page, "Sweep");
  const sweep = page.locator("#sweep");
  const swept = async (low: string, high: string): Promise<string[]> => {
    await field(sweep, "From").fill(low);
    await field(sweep, "To").fill(high);
    await finalReport(page, "sweep");
    const { bytes } = await downloaded(page, () => pick(page, "Take away", "Tables, as CSV"));
    const rows = strFromU8(unzipSync(bytes)["sweep.csv"] ?? new Uint8Array())
      .trim()
      .split("\n");
    return [...new Set(rows.slice(1).map((row) => row.split(",")[0] ?? ""))];
  };
  assert.equal((await swept("0,5", "1,5")).length, 21);
  assert.deepEqual((await swept("0", "11,3")).slice(-2), ["11", "11.3"]);
});

pageTest("a change is kept as an event, and events are ticked and weighed", async (page) => {
  await openFiles(page, { "a.yaml": `${PLAIN}events: {Rain: {Blue.terrain: minor}}\n` });
  const before = await shownOdds(page, "Red");
  await press(page, "Pin these odds");
  await field(part(page, "Red"), "Tactics").fill("7");
  const after = await shownOdds(page, "Red");
  await field(page, "A name for these changes").fill("Plans, stolen");
  await press(page, "Keep as an event");
  assert.match(await scenarioText(page), /tactics: 4\}.*Red\.general\.tactics: add 3/s);
  assert.equal(await shownOdds(page, "Red"), after);
  await page.getByRole("checkbox", { name: "Plans, stolen" }).uncheck();
  assert.equal(await shownOdds(page, "Red"), before);
  assert.notEqual(before, after);
  await chooseTab(page, "Events");
  await assertSameTables(page, "events");
  await assertNoFlag(page, "events");
});

pageTest("an answer that stops at a quarter of a point says so, and can go on", async (page) => {
  await openFiles(page, { "a.yaml": `${PARTY}variants: {More: {Blue.score: 1200}}\n` });
  await chooseTab(page, "Compare");
  assert.match(await finalReport(page, "compare"), /160,000 battles/);
  await press(page, "Go on");
  await assertSameTables(page, "compare");
});

pageTest("a reserve is sent to the front that needs it", async (page) => {
  await openExample(page, "five-rivers.yaml");
  await chooseTab(page, "Advice");
  const advice = page.locator("#advice");
  assert.equal(await advice.getByRole("checkbox", { name: "Royal relief" }).count(), 0);
  await advice.getByRole("checkbox", { name: "Town watch" }).check();
  await advice.getByRole("checkbox", { name: "Household knights" }).check();
  const sent = ["--send", "Household knights", "--send", "Town watch"];
  await assertSameTables(page, "advise", "--for", "March", ...sent);
  await assertNoFlag(page, "advice");
  await press(page, "Follow this advice");
  assert.match(
    await finalReport(page, "advice"),
    /than the one written, with Household knights to The fens/,
  );
});

pageTest(
  "a sweep offers no setting that can only fail, and leaves out refused values",
  async (page) => {
    await openExample(page, "stone-bridge.yaml");
    await chooseTab(page, "Sweep");
    const vary = page.getByRole("combobox", { name: "Vary" });
    await vary.locator('option[value="Dwarves.br"]').waitFor({ state: "detached" });
    await vary.selectOption("Dwarves.equipment.average_ac");
    await field(page, "From").fill("0");
    await field(page, "To").fill("20");
    assert.match(await finalReport(page, "sweep"), /average AC of Dwarves/);
  },
);
