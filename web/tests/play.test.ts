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
    assert.equal(await page.locator(".chance.second strong").innerText(), chance);

    await openFiles(page, { [saved.name]: inTerminal(saved.bytes, "point\n5\n") });
    await asked(page, "Vale, battle roll");
    await roll(page, 20, 1, 1); // 25 takes three tokens, and the Horde is routed
    await roll(page, 1, 6, 1, 1, 1);
    await page.getByText(/^Victory for Vale/).waitFor();

    await press(page.locator(".game > .buttons"), "Next week's armies");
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
  await pick(page, "Game", "Change something…");
  await field(page, "What changes").selectOption("Horde.terrain");
  await page.getByLabel("Is now").selectOption("major");
  await press(page, "Change it");
  await roll(page, 3);
  await page.getByRole("log").getByText("- 3 foe's terrain").waitFor();

  await pick(page, "Game", "End the battle…");
  await page.getByLabel("Tokens that Horde lost").fill("99");
  await press(page, "End it");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await page.getByLabel("Tokens that Horde lost").fill("1");
  await press(page, "End it");
  await press(page, "Roll for me");
  await page.getByText("1 battle won").waitFor();
  await pick(page, "Game", "Next week's armies");
  assert.match(await scenarioText(page), /wins: \{Alliance: 1\}/);
});

pageTest("War Machine takes each d100 from the keypad", async (page) => {
  await openFiles(page, {
    "even.yaml": "rules: war-machine\narmies: {A: {troops: 9, br: 9}, B: {troops: 9, br: 9}}",
  });
  await chooseTab(page, "Play");
  for (const digits of ["20", "00"]) {
    await roll(page, ...digits.split(""));
    await press(page, "Enter");
  }
  await roll(page, "No");
  await page.getByText("Victory for B: a result that had a chance of 50.0%").waitFor();
});
