// No edit in the form loses or changes what the GM did not mean to.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  addEntry,
  caseText,
  chooseTab,
  field,
  fileText,
  finalReport,
  giveFiles,
  openCase,
} from "./browser";
import { openFiles, pageTest, part, pasteInto, PHONE, pick, press, reload } from "./browser";
import {
  fightFewBattles,
  scenarioFiles,
  scenarioText,
  startNew,
  sumsAre,
  tablesOf,
  winRates,
} from "./browser";

const LEVY = "Unit,Count,CR\nPikes,100,1\nBows,200,1\n\nScouts,120,1\n";

function withRosters(red: string, blue = "{score: 400}"): string {
  return `rules: tokens\narmies:\n  Red: {roster: ${red}}\n  Blue: ${blue}\n`;
}

/** The downloaded scenario passes the program's check, with each of its variants. */
async function assertSound(page: Page): Promise<void> {
  const files = await scenarioFiles(page);
  tablesOf(["compare", Object.keys(files).at(-1) ?? "", "-n", "100"], files);
}

pageTest("a roster's rows are retyped, added and pasted, and the others stay", async (page) => {
  await openFiles(page, { "a.yaml": withRosters("levy.csv"), "levy.csv": LEVY });
  const columns = ["Unit", "Count", "CR"];
  const fillRow = async (row: number, cells: string[]): Promise<void> => {
    for (const [index, column] of columns.entries()) {
      await field(page, `Row ${row}, ${column}`).fill(cells[index] ?? "");
    }
  };
  await fillRow(2, []);
  await fillRow(2, ["Spears", "100", "1"]);
  await sumsAre(page, "Red", /Score420/);
  await press(page, "Add a row");
  await fillRow(6, ["Ogres", "10", "4"]);
  await sumsAre(page, "Red", /Score460/);
  await pasteInto(
    field(page, "Row 3, Unit"),
    "Unit\tCount\tCR\nWolves\t5\t2\nBears, brown\t2\t5\n",
  );
  await pasteInto(field(page, "Row 2, Count"), "110\n210\n");
  await sumsAre(page, "Red", /Score500/);
  assert.equal(
    await fileText(page, "levy.csv"),
    'Unit,Count,CR\nSpears,110,1\nBows,210,1\nWolves,5,2\n"Bears, brown",2,5\n\nScouts,120,1\nOgres,10,4\n',
  );
});

pageTest("a second file of one name replaces the first only if the GM says so", async (page) => {
  await openFiles(page, { "a.yaml": withRosters("army.csv"), "army.csv": LEVY });
  await giveFiles(page, { "army.csv": "Unit,Count,CR\nOrcs,300,1\n" });
  await press(page, /^Blue: Roster/);
  await sumsAre(page, "Blue", /Score300/);
  await sumsAre(page, "Red", /Score420/);
  await giveFiles(page, { "army.csv": "Unit,Count,CR\nPikes,50,1\n" });
  await press(page, /^A newer version/);
  await sumsAre(page, "Red", /Score50T/);
  await sumsAre(page, "Blue", /Score300/);
  await giveFiles(page, { "map.png": Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\r", "latin1") });
  await page.getByText("map.png is not a scenario").waitFor();
});

pageTest("a mistake far down a table or a roster is shown at its cell", async (page) => {
  const numbers = Array.from({ length: 150 }, (_, index) => index + 1);
  const count = (number: number): string => (number === 120 ? "lots" : "10");
  const units = numbers.map((number) => `U${number}: {count: ${count(number)}, cr: 1}`);
  await openFiles(page, {
    "a.yaml": withRosters("r.csv", `{units: {${units.join(", ")}}}`),
    "r.csv": `Unit,Count,CR\n${numbers.map((number) => `R${number},${count(number)},0.333333333333333\n`).join("")}`,
  });
  for (const label of ["Row 121, Count", "U120: Count"]) {
    await field(page, label).waitFor();
    await field(page, "Title").scrollIntoViewIfNeeded();
    await press(page, "Show me");
    await field(page, label).and(page.locator(":focus")).fill("10");
  }
  await sumsAre(page, "Blue", /Score1,500/);
  assert.equal(await field(page, "Row 2, CR").inputValue(), "1/3");
});

pageTest("an army's troops come back with their kind, after a reload too", async (page) => {
  await startNew(page, "War Machine");
  await field(page, "Army's name").first().fill("Keep");
  const before = winRates(await scenarioText(page));
  const keep = part(page, "Keep");
  const switchTo = (kind: string): Promise<void> => press(keep.locator(".switch").first(), kind);
  for (const kinds of [["Troops"], ["Allied forces"], ["Troops", "Allied forces"]]) {
    for (const kind of kinds) {
      await switchTo(kind);
    }
    await reload(page);
    await switchTo("Units");
    if (kinds.length > 1) {
      await sumsAre(page, "Keep", /Troops400BFR/);
    }
    assert.equal(winRates(await scenarioText(page)), before, kinds.join());
  }

  await openFiles(page, { "a.yaml": withRosters("levy.csv"), "levy.csv": LEVY });
  await press(part(page, "Red"), "Score");
  await field(part(page, "Red"), "Army's name").fill("Rust");
  await press(part(page, "Rust"), "Roster");
  assert.equal(await field(page, "Row 5, Unit").inputValue(), "Scouts");
});

for (const [name, there, back] of [
  ["party.yaml", "war-machine", "tokens"],
  ["three-allies.yaml", "tokens", "war-machine"],
  ["three-battles.yaml", "war-machine", "tokens"],
  ["guards-orcs.yaml", "tokens", "war-machine"],
] as const) {
  pageTest(`${name} runs under the other rules, and is whole back under its own`, async (page) => {
    await openCase(page, name);
    await fightFewBattles(page);
    await field(page, "Rules").selectOption(there);
    await finalReport(page, "odds");
    assert.equal(await page.locator(".stray").count(), 0);
    await field(page, "Rules").selectOption(back);
    assert.equal(await scenarioText(page), caseText(name));

    await field(page, "Rules").selectOption(there);
    await field(page, "Title").fill("Changed meanwhile");
    await field(page, "Rules").selectOption(back);
    assert.equal(winRates(await scenarioText(page)), winRates(caseText(name)));
  });
}

pageTest(
  "a unit's name keeps a CR set by hand, and a duplicate keeps its monster's",
  async (page) => {
    await openFiles(page, {
      "a.yaml":
        "rules: tokens\nbestiary: m.csv\narmies:\n  Red: {units: {Ogre: {count: 10, cr: 7}, Goblin: 400}}\n  Blue: {score: 9}\n",
      "m.csv": "name,cr\nGoblin,1/4\nOgre,2\nTroll,5\n",
    });
    const red = part(page, "Red");
    for (const name of ["Ogr", "ogre", "Troll"]) {
      await field(red, "Unit 1").fill(name);
      await field(red, "Unit 1").blur();
    }
    await sumsAre(page, "Red", /Score170/);
    await pick(page, "More for Goblin", "Duplicate");
    await sumsAre(page, "Red", /Score270/);
    await addEntry(page, red, "Add a unit", "Troll");
    await page.keyboard.press("Tab");
    await page.getByText("This one is now Troll 2").waitFor();
    await press(red, /^Use the monster list's CR of 5/);
    await field(red, "Unit 2").fill("Gobbos");
    await sumsAre(page, "Red", /Score750/);
  },
);

pageTest("a new name reaches rosters, party files, variants and expectations", async (page) => {
  const duel = "hp: 30, attacks: melee, duel: {ac: 15, damage: 1d8}";
  await openFiles(page, {
    "a.yaml": `rules: tokens
armies:
  Red: {roster: both.csv, heroes: five.yaml}
  Blue: {roster: both.csv, heroes: foes.yaml}
war: {battles: {A: {}, B: {Red: {reinforcements: {Pikes: 50}}}}}
variants:
  Seven: {Red.heroes: seven.yaml}
  Tough: {Red.heroes.Wren.hp: 60, Red.units.Pikes: 150}
expect: {Wren.falls: under 99%, Red.wins: over 1%}
`,
    "both.csv": "Side,Unit,Count,CR\nRed,Pikes,100,1\nBlue,Orcs,120,1\n",
    "five.yaml": `Wren: {${duel}}\n`,
    "seven.yaml": `# Level 7\nWren: {${duel}}\n`,
    "foes.yaml": `Grim: {${duel}, challenge: Wren}  # her old foe\n`,
  });
  await field(part(page, "Red"), "Army's name").fill("St. A=B; C");
  await field(page, "Row 2, Unit").first().fill("Long pikes");
  await press(page, /^Wren/);
  await field(part(page, "St. A=B; C", "Wren"), "Name").fill("Dr. X=1; Y");
  await sumsAre(page, "St. A=B; C", /Score100/);
  await assertSound(page);
  const texts = Object.values(await scenarioFiles(page)).map((bytes) => Buffer.from(bytes));
  assert.doesNotMatch(texts.join("\n"), /Wren|Red|Pikes|Elsewhere/);
  assert.match(await fileText(page, "foes.yaml"), /# her old foe\n$/);
});

pageTest(
  "the sides are swapped, and a count of seven digits is whole on a phone",
  async (page) => {
    await startNew(page, "Token battle");
    const count = field(page, "Soldiers: Count");
    await count.fill("1250000");
    await press(page, "Swap the sides");
    assert.match(await scenarioText(page), /Attackers[^]*Defenders[^]*1250000/);
    assert.ok(await count.evaluate((box) => box.scrollWidth <= box.clientWidth));
  },
  PHONE,
);

pageTest(
  "a choice that can only fail is not offered, and a challenge runs at once",
  async (page) => {
    await startNew(page, "Token battle");
    await chooseTab(page, "Sweep");
    const vary = page.locator("#sweep select").first();
    await vary.focus();
    const offered = (await vary.locator("option").allInnerTexts()).join("\n");
    assert.match(offered, /General: Hit points[^]*Retreat at tokens/);
    assert.doesNotMatch(offered, /Withdraws at hp|Can take command/);

    const general = part(page, "Defenders", "General");
    assert.equal(await field(general, "Can take command").count(), 0);
    await press(general, "Add Duels");
    await general.getByLabel("Skarn").check();
    await page.getByText("Gave Isolde and Skarn ordinary figures").waitFor();
    winRates(await scenarioText(page));
    assert.match(await scenarioText(page), /challenge: \[?Skarn/);
  },
);

pageTest(
  "an army that takes the name of another side in its roster gets those rows",
  async (page) => {
    const roster = "Side,Unit,Count,CR\nRed,Pikes,100,1\nGreen,Orcs,120,1\n";
    await openFiles(page, { "a.yaml": withRosters("r.csv"), "r.csv": roster });
    await field(part(page, "Red"), "Army's name").fill("Green");
    await sumsAre(page, "Green", /Score120/);
    assert.equal(await fileText(page, "r.csv"), roster);
  },
);
