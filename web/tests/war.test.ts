// A GM builds a campaign by form alone: its map, its conditions and who is where.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { addEntry, caseText, chooseTab, field, finalReport, openCase, openFiles } from "./browser";
import {
  fightFewBattles,
  pageTest,
  part,
  PHONE,
  pick,
  press,
  scenarioText,
  startNew,
  warodds,
} from "./browser";

/** The same for two texts of one war. */
function battlesOf(text: string): string {
  return warodds(["run", "-", "-n", "2000", "--csv", "war_battles"], text);
}

function battle(page: Page, name: string): Locator {
  return part(page, "Battles", name);
}

/** Opens a battle on the map, or shuts it. */
function toggle(scope: Locator): Promise<void> {
  return scope.locator("[aria-expanded]").first().click();
}

/** Ticks only these at a battle. */
async function send(page: Page, army: string, at: string, ...members: string[]): Promise<void> {
  const grid = page.getByRole("region", { name: `Who fights for ${army}` });
  await field(grid, `Everyone at ${at}`).uncheck();
  for (const member of members) {
    await field(grid, `${member} at ${at}`).check();
  }
}

async function nameArmies(page: Page, ...names: string[]): Promise<void> {
  for (const [index, name] of names.entries()) {
    await field(page, "Army's name").nth(index).fill(name);
  }
}

/** Starts a war, and names its first battle and its second. */
async function startWar(page: Page, ...names: string[]): Promise<void> {
  await chooseTab(page, "War");
  await press(page, "Make this a war");
  for (const [index, old] of ["First battle", "Second battle"].entries()) {
    await toggle(battle(page, old));
    await field(battle(page, old), "Name").fill(names[index] ?? old);
  }
}

async function armyAt(page: Page, name: string, army: string): Promise<Locator> {
  const fold = part(page, "Battles", name, army);
  await toggle(fold);
  return fold;
}

pageTest(
  "on a phone, two roads to a tower are built from nothing",
  async (page) => {
    await startNew(page, "Token battle");
    await fightFewBattles(page);
    await nameArmies(page, "Vale", "Raiders");
    const armies = [
      ["Vale", "5", "3", ["Foot", "500", "1"], ["Riders", "60", "3"], ["Rangers", "90", "2"]],
      ["Raiders", "4", "2", ["Reavers", "700", "1"], ["Tower guard", "50", "4"]],
    ] as const;
    for (const [name, tactics, charisma, ...units] of armies) {
      const army = part(page, name);
      await field(army, "Tactics").fill(tactics);
      await field(army, "Charisma bonus").fill(charisma);
      for (const [index, [unit, count, cr]] of units.entries()) {
        await (index ? addEntry(page, army, "Add a unit", unit) : field(army, "Unit 1").fill(unit));
        await field(army, `${unit}: Count`).fill(count);
        await field(army, `${unit}: CR`).fill(cr);
      }
    }

    await startWar(page, "The ford", "The pursuit");
    await field(battle(page, "The pursuit"), "Days since the last battle").fill("1");
    await press(battle(page, "The pursuit"), "Fought only if…");
    await field(await armyAt(page, "The pursuit", "Vale"), "Round 1").fill("4");
    await addEntry(page, page, "Add a battle", "The rearguard");
    const rearguard = battle(page, "The rearguard");
    await press(rearguard, "Skipped if…");
    await field(rearguard, "Earlier battle").selectOption("The ford");
    await field(await armyAt(page, "The rearguard", "Vale"), "Terrain advantage").selectOption(
      "minor",
    );
    await addEntry(page, page, "Add a battle", "The tower");
    await field(battle(page, "The tower"), "Decides the war").check();
    const tower = await armyAt(page, "The tower", "Raiders");
    await field(tower, "Terrain advantage").selectOption("slight");
    await field(tower, "As before").uncheck();
    await tower.getByLabel("Fortified").check();

    await field(page, "Rangers at The ford").uncheck();
    await field(page, "Foot at The pursuit").uncheck();
    const raiders = page.getByRole("region", { name: "Who fights for Raiders" });
    await press(raiders, "Someone arrives later");
    await field(raiders, "Who arrives").selectOption("Tower guard");

    assert.equal(battlesOf(await scenarioText(page)), battlesOf(caseText("two-roads.yaml")));
    await battle(page, "The pursuit")
      .getByText(/Only if The ford was won by Vale/)
      .waitFor();
    await battle(page, "The pursuit")
      .getByText(/Fought in \d/)
      .waitFor();
  },
  PHONE,
);

pageTest("a season on three fronts is built from nothing", async (page) => {
  await startNew(page, "War Machine");
  await fightFewBattles(page);
  await nameArmies(page, "League", "Horde");
  const forces = {
    League:
      "Northern foot 1200 82,Hill dwarves 400 110,River levy 1500 55,City watch 350 70,Reserve 600 125",
    Horde: "Orcs 2400 72,Wolf riders 700 95,Goblins 2000 48,Giants 120 160,Second host 2500 80",
  };
  for (const [name, list] of Object.entries(forces)) {
    const army = part(page, name);
    await press(army, "Allied forces");
    for (const force of list.split(",")) {
      const [, title = "", troops = "", rating = ""] = /(.*) (\d+) (\d+)/.exec(force) ?? [];
      await addEntry(page, army, "Add a force", title);
      await field(part(page, name, title), "Troops")
        .and(page.getByRole("textbox"))
        .fill(troops);
      await field(part(page, name, title), "Battle Rating").fill(rating);
    }
    await pick(army, "More for Force 1", "Remove");
  }

  await startWar(page, "The pass", "The plain");
  await addEntry(page, battle(page, "The pass"), "On the same day", "The river");
  await addEntry(page, battle(page, "The river"), "On the same day", "The road");
  await addEntry(page, battle(page, "The pass"), "If won by Horde", "The mines");
  await addEntry(page, page, "Add a battle", "The city");
  for (const [name, day, worth] of [
    ["The city", "70", "3"],
    ["The plain", "28", "2"],
    ["The mines", "3", ""],
  ] as const) {
    await field(battle(page, name), "Day").fill(day);
    await field(battle(page, name), "Points for the winner").fill(worth);
  }
  await press(battle(page, "The city"), "Skipped if…");
  for (const [name, ...situation] of [
    ["The pass", /higher ground/i],
    ["The mines", /^Holds/, /defile/i],
    ["The city", /walled town/i],
  ] as const) {
    const league = await armyAt(page, name, "League");
    await field(league, "As before").uncheck();
    await press(league, "Situation");
    for (const word of situation) {
      await league.getByRole("checkbox", { name: word }).check();
    }
  }

  await page.locator(".twice").first().waitFor();
  await press(page.getByRole("region", { name: "Who fights for Horde" }), "Someone arrives later");
  for (const [at, league, horde] of [
    ["The pass", "Northern foot,Hill dwarves", "Orcs"],
    ["The river", "River levy", "Goblins"],
    ["The road", "Reserve", "Wolf riders"],
    ["The mines", "Hill dwarves", "Orcs,Giants"],
    ["The plain", "Northern foot,River levy,Reserve", "Orcs,Goblins,Wolf riders"],
    ["The city", "City watch,Northern foot", "Second host,Giants,Orcs"],
  ] as const) {
    await send(page, "League", at, ...league.split(","));
    await send(page, "Horde", at, ...horde.split(","));
  }
  assert.equal(battlesOf(await scenarioText(page)), battlesOf(caseText("three-fronts.yaml")));
  await page.getByText("Day 0 · 3 fronts").waitFor();
  await page.locator("#war").getByText("twice on day").first().waitFor({ state: "detached" });
});

pageTest("a war's mistakes show at their places, and are mended there", async (page) => {
  const text = caseText("three-fronts.yaml")
    .replace("day: 3\n", "day: 30\n")
    .replace("with: [Reserve]", "with: [Reserve, Pirates]");
  await openFiles(page, { "a.yaml": text });
  await fightFewBattles(page);
  await press(page, "Show me");
  await battle(page, "The plain").locator("#mistake-note").waitFor();
  await press(page, "Put the battles in the order of their days");
  await page.locator(".noted #mistake-note").getByText("Pirates").waitFor();
  await press(page, "Take out Pirates");
  await finalReport(page, "odds");

  await toggle(battle(page, "The city"));
  await press(battle(page, "The city"), "Fought only if…");
  const condition = part(page, "Battles", "The city", "Fought only if");
  await field(condition, "Earlier battle").selectOption("The plain");
  await battle(page, "The city").locator("#mistake-note").getByText("never be fought").waitFor();
});

pageTest("a war follows what is renamed or removed", async (page) => {
  await openCase(page, "two-roads.yaml");
  await fightFewBattles(page);
  await field(part(page, "Vale"), "Unit 2").fill("Lancers");
  await field(part(page, "Vale"), "Army's name").fill("Dale");
  await chooseTab(page, "War");
  await toggle(battle(page, "The ford"));
  await field(battle(page, "The ford"), "Name").fill("St. Anne's");
  const renamed = caseText("two-roads.yaml")
    .replaceAll("Riders", "Lancers")
    .replaceAll("Vale", "Dale")
    .replaceAll("The ford", "St. Anne's");
  assert.equal(await scenarioText(page), renamed);

  await pick(page, "More for St. Anne's", "Remove");
  await chooseTab(page, "Armies");
  for (const unit of ["Lancers", "Rangers", "Tower guard"]) {
    await pick(page, `More for ${unit}`, "Remove");
  }
  assert.match(await scenarioText(page), /with: \[no-troops\]/);
  assert.doesNotMatch(await scenarioText(page), /Anne|Lancers|Rangers|guard\]|joins/);
  await finalReport(page, "odds");
});
