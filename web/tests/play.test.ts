// Games through the Play screen, held against the same games in a terminal.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strFromU8 } from "fflate";
import type { Page } from "playwright-core";
import { chooseTab, downloaded, field, openCase, openFiles, pageTest, PHONE } from "./browser";
import { pick, press, reload, scenarioFiles, scenarioText, warodds } from "./browser";

const FORD = `rules: tokens
armies:
  Vale:
    roster: vale.csv
    heroes:
      Mira: {hp: 40, hero_points: 1, spend_at: 1, attacks: {kind: wand, bonus: 9, supply: 30}}
  Horde: {score: 1000}
`;
const ROSTER = "Unit;Count;CR\nPikes;800;1\n";

async function roll(page: Page, ...faces: (string | number)[]): Promise<void> {
  for (const face of faces) {
    await press(page.locator(".faces"), String(face));
  }
}

function asked(page: Page, text: string): Promise<void> {
  return page.locator(".asked", { hasText: text }).waitFor();
}

/** Gives these answers to a saved game in a terminal, and returns it as it is then. */
function inTerminal(game: Buffer, answers: string): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "warodds-"));
  try {
    writeFileSync(join(folder, "ford.game.yaml"), game);
    warodds(["play", "ford.game.yaml", "-n", "100"], answers, folder);
    return readFileSync(join(folder, "ford.game.yaml"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

pageTest(
  "a whole battle on a phone, with a reload and a spell in a terminal, and then its sequel",
  async (page) => {
    await openFiles(page, { "ford.yaml": FORD, "vale.csv": ROSTER });
    await press(page, "Play");
    await asked(page, "Mira, wand: d20 +9 against AC 17, needing 8");
    await roll(page, 8, 11);
    await reload(page);
    await page.getByText("29/40 hp").waitFor();
    await press(page.locator(".pad"), "Undo");
    await roll(page, 10, 9, 13, 13, 20, 20);
    await page.getByRole("img", { name: "7 of 8 tokens" }).waitFor();
    await page.locator(".game[data-state=final]").waitFor();

    const saved = await downloaded(page, () => pick(page, "Game", "Download the game"));
    const [, horde] = warodds(["run", "-", "--csv", "win_rates"], saved.bytes.toString())
      .split("\n")
      .slice(1);
    const chance = `${(100 * Number(horde?.split(",")[3])).toFixed(1)}%`;
    assert.equal(await page.locator(".second .chance strong").innerText(), chance);

    await openFiles(page, { [saved.name]: inTerminal(saved.bytes, "point\n5\n") });
    await asked(page, "Vale, battle roll");
    assert.equal(await page.locator(".outdated").count(), 0);
    await roll(page, 20, 1, 1); // 25 takes three tokens, and the Horde is routed
    await page.locator(".second .broke", { hasText: "Routed" }).waitFor();
    await roll(page, 1, 6, 1, 1, 1);
    await page.getByText(/^Victory for Vale/).waitFor();

    await press(page.locator(".game > .buttons"), "Next week's armies");
    assert.match(await field(page, "Title").inputValue(), /, week 2$/);
    await press(page, "Play");
    await asked(page, "Mira, wand: d20 +9 against AC 14"); // 720 against 700
    const files = await scenarioFiles(page);
    assert.equal(strFromU8(files["vale.csv"] ?? new Uint8Array()), ROSTER.replace("800", "720"));
    assert.match(await scenarioText(page), /hero_points: 0.*supply_used: 14[^]*score: 700/);
  },
  PHONE,
);

pageTest("the GM changes the ground, and enters how a war's battle ended", async (page) => {
  await openCase(page, "three-battles.yaml");
  await chooseTab(page, "Play");
  await pick(page, "Game", "Change something else…");
  await field(page, "What changes").selectOption("Horde.terrain");
  await page.getByLabel("From now on").selectOption({ index: 3 });
  await press(page, "Change it");
  await roll(page, 3);
  await page.getByRole("log").getByText("- 3 foe's terrain").waitFor();

  await pick(page, "Game", "End the battle…");
  await page.getByLabel("How it ended").selectOption("Horde retreated");
  assert.equal(await page.getByLabel("Tokens that").count(), 0); // a battle roll has been made
  await press(page, "Close");
  await press(page.locator(".pad"), "Undo");
  await pick(page, "Game", "End the battle…");
  await page.getByLabel("How it ended").selectOption("Horde retreated");
  await page.getByLabel("Tokens that Horde lost").fill("99");
  await press(page, "End it");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await page.getByLabel("Tokens that Horde lost").fill("1");
  await press(page, "End it");
  await press(page, "Roll for me");
  await page.getByText("Battle result: victory for Alliance").waitFor();
  await press(page, "On to the next battle");
  await page.getByText("· 1 win").waitFor();
  await pick(page, "Game", "Next week's armies");
  assert.match(await scenarioText(page), /wins: \{Alliance: 1\}/);
});

pageTest("a hero is healed and troops join, by how many", async (page) => {
  const doubled = FORD.replace("roster:", "scale: 2\n    roster:").replace("1000", "2000");
  await openFiles(page, { "ford.yaml": doubled, "vale.csv": ROSTER });
  await chooseTab(page, "Play");
  await roll(page, 8, 11);
  const heal = async (): Promise<void> => {
    await pick(page, "Game", "Heal or wound…");
    await page.getByLabel("By how many hit points").fill("4");
    await press(page, "Heal");
  };
  await heal();
  await page.getByRole("alert").getByText("can be healed once it is over").waitFor();
  await press(page, "Close");
  await roll(page, 9, 1, 1);
  await heal();
  await page.getByText("33/40 hp").waitFor();

  for (const total of [100, 200]) {
    await pick(page, "Game", "Troops join…");
    await page.getByLabel("How many").fill("100");
    await press(page, "Add them");
    await page.getByText(`1,600 troops · ${total} to join`).waitFor();
  }
});

pageTest(
  "an edit leaves the game as it was and says so, and a new game loses none",
  async (page) => {
    await openFiles(page, { "ford.yaml": FORD, "vale.csv": ROSTER });
    await chooseTab(page, "Play");
    await roll(page, 8, 11);
    await page.locator("#build table").getByRole("textbox").nth(4).fill("900");
    await page.getByText("Your edits to the armies are not in this game").waitFor();
    await page.locator(".piles").getByText("800 troops").waitFor();
    await press(page, "start a new game");
    await page.locator(".piles").getByText("900 troops").waitFor();
    await reload(page);
    await pick(page, "Game", "Back to the game before");
    await page.getByText("29/40 hp").waitFor();
  },
);

pageTest(
  "War Machine takes each d100 from the keypad",
  async (page) => {
    await openFiles(page, {
      "even.yaml": "rules: war-machine\narmies: {A: {troops: 9, br: 9}, B: {troops: 9, br: 9}}",
    });
    await press(page, "Play");
    const enter = await page.getByRole("button", { name: "Enter" }).boundingBox();
    assert.ok(enter && enter.x + enter.width <= PHONE.viewport.width);
    for (const digits of ["20", "00"]) {
      await roll(page, ...digits.split(""));
      await press(page, "Enter");
    }
    await roll(page, "No");
    await page.getByText("Victory for B: a result that had a chance of 50.0%").waitFor();
  },
  PHONE,
);
