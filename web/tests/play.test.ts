// Games through the Play screen, held against the same games in a terminal.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strFromU8 } from "fflate";
import type { Page } from "playwright-core";
import {
  chooseTab,
  CLIPBOARD,
  downloaded,
  field,
  giveFiles,
  openCase,
  openExample,
} from "./browser";
import {
  openFiles,
  pageTest,
  PHONE,
  pick,
  press,
  reload,
  scenarioFiles,
  scenarioText,
  warodds,
} from "./browser";

const FORD = `rules: tokens
armies:
  Vale:
    roster: vale.csv
    heroes:
      Mira: {hp: 40, hero_points: 1, spend_at: 1, attacks: {kind: wand, bonus: 9, supply: 30}}
  Horde: {score: 1000}
`;
const ROSTER = "Unit;Count;CR\nPikes;800;1\n";

/** By the keyboard, since two quick clicks in one place are a double tap. */
async function roll(page: Page, ...faces: (string | number)[]): Promise<void> {
  for (const face of faces) {
    const name = String(face);
    await page.locator(".faces").getByRole("button", { name, exact: true }).press("Enter");
  }
}

async function changeHp(page: Page, deed: "Heal" | "Wound", hp: number): Promise<void> {
  await pick(page, "Game", "Heal or wound…");
  await page.getByLabel("What happens").selectOption(`${deed}ed`);
  await page.getByLabel("By how many hit points").fill(String(hp));
  await press(page, deed);
}

async function gamesListed(page: Page): Promise<string[]> {
  await pick(page, "Game", "All the games of this scenario…");
  return page.locator("#games strong").allInnerTexts();
}

function storedByOldPage(name: string): Buffer {
  return readFileSync(new URL(`stored-by-0.2.0/${name}`, import.meta.url));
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
  "a whole battle on a phone, with a reload and a spell in a terminal, and then next week",
  async (page) => {
    await openFiles(page, { "ford.yaml": FORD, "vale.csv": ROSTER });
    await press(page, "Play");
    await asked(page, "Mira, wand: d20 +9 against AC 17, needing 8");
    await roll(page, 8);
    // The first answer stores the game's opening, as a file. Only the later ones are kept at once.
    await page.waitForFunction(() => !Object.keys(localStorage).join().includes("unsaved"));
    await roll(page, 11);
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

    await giveFiles(page, { [saved.name]: inTerminal(saved.bytes, "point\n5\n") });
    await asked(page, "Vale, battle roll");
    assert.equal(await page.locator(".outdated").count(), 0);
    await roll(page, 20, 1, 1); // 25 takes three tokens, and the Horde is routed
    await page.locator(".second .broke", { hasText: "Routed" }).waitFor();
    await roll(page, 1, 6, 1, 1, 1);
    await page.getByText(/^Victory for Vale/).waitFor();

    await press(page.locator(".game > .buttons"), "Next week's armies");
    assert.equal(await field(page, "Days until the next battle").inputValue(), "7");
    await field(page, "Days until the next battle").fill("0");
    await press(page, "Open them");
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
  await page.getByLabel("Tokens that Horde lost").fill("99");
  await press(page, "End it");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await page.getByLabel("Tokens that Horde lost").fill("1");
  await press(page, "End it");
  await press(page.locator(".pad"), "Undo"); // both the count and the ending
  await asked(page, "Horde, battle roll");
  assert.equal(await page.locator(".tokens .lost").count(), 0);
  await pick(page, "Game", "End the battle…");
  await page.getByLabel("How it ended").selectOption("Horde retreated");
  await page.getByLabel("Tokens that Horde lost").fill("1");
  await press(page, "End it");
  await press(page, "Roll for me");
  await page.getByText("Battle result: victory for Alliance").waitFor();
  await page.getByRole("button", { name: "On to the next battle" }).press("Enter");
  await page.getByText("· 1 win").waitFor();
  await pick(page, "Game", "Next week's armies");
  await page.getByText("The war goes on by its own calendar").waitFor();
  await press(page, "Close");
  assert.match(await scenarioText(page), /result: Alliance/);
});

pageTest("a hero falls and is raised in mid-round, and troops join by how many", async (page) => {
  const doubled = FORD.replace("roster:", "scale: 2\n    roster:").replace("1000", "2000");
  await openFiles(page, { "ford.yaml": doubled, "vale.csv": ROSTER });
  await chooseTab(page, "Play");
  await roll(page, 8, 11);
  await changeHp(page, "Wound", 17);
  await page.getByText("12/40 hp").waitFor();
  await changeHp(page, "Wound", 14);
  await page.locator(".piles .out", { hasText: "-2/40 hp" }).waitFor();
  await changeHp(page, "Heal", 9);
  await page.locator(".piles li:not(.out)", { hasText: "7/40 hp" }).waitFor();

  for (const total of [101, 202]) {
    await pick(page, "Game", "Troops join…");
    await page.getByLabel("How many").fill("101");
    await press(page, "Add them");
    await page.getByText(`1,600 troops · ${total} to join`).waitFor();
  }
});

pageTest("an edit leaves the game as it was and says so, and no game is lost", async (page) => {
  await openFiles(page, { "ford.yaml": FORD, "vale.csv": ROSTER });
  await chooseTab(page, "Play");
  await roll(page, 8, 11);
  await page.locator("#build table").getByRole("textbox").nth(4).fill("900");
  await page.getByText("Your edits to the armies are not in this game").waitFor();
  await page.locator(".piles").getByText("800 troops").waitFor();
  await press(page, "start a new game");
  await page.locator(".piles").getByText("900 troops").waitFor();
  await pick(page, "Game", "End the battle…");
  await page.getByLabel("How it ended").selectOption("Horde destroyed");
  await press(page, "End it");
  await pick(page, "Game", "Roll the rest of the battle");
  await page.getByText(/^Victory for Vale/).waitFor();
  await pick(page, "Game", "Start a new game");
  await roll(page, 3);
  await reload(page);
  assert.deepEqual(await gamesListed(page), ["Round 1", "Victory for Vale", "Round 1"]);

  await pick(page.getByRole("dialog"), "More for Victory for Vale", "Delete");
  assert.equal(await page.locator("#games > li").count(), 2);
  await page.getByText("Deleted in the last 30 days (1)").click();
  await press(page, "Bring back");
  await press(page.locator("#games"), /^Victory for Vale Finished/);
  await page.getByText(/^Victory for Vale: /).waitFor();
  await gamesListed(page);
  await page.locator("#games .card").last().click();
  await page.getByText("29/40 hp").waitFor();
  await press(page, "Scenarios");
  await page.locator("#drafts").getByText("3 games, 2 under way").waitFor();
});

pageTest("a game keeps its own names and its own monster list", async (page) => {
  const text = `rules: tokens
bestiary: m.csv
armies: {Vale: {score: 900}, Horde: {units: {Orc: 900}}}
`;
  await openFiles(page, { "a.yaml": text, "m.csv": "name,cr\nOrc,1\nTroll,5\n" });
  await chooseTab(page, "Play");
  await roll(page, 12);
  await page.locator(".game[data-state=final]").waitFor();
  const before = await page.locator(".piles").innerText();
  assert.equal(await page.locator(".outdated").count(), 0);
  await giveFiles(page, { "m.csv": "name,cr\nOrc,9\n" });
  await press(page, /^A newer version of m.csv/);
  await page.locator(".outdated").waitFor();
  await page.locator("#build input.name").first().fill("Dale");
  await page.keyboard.press("Tab");
  await reload(page);
  await page.locator(".game[data-state=final]").waitFor();
  assert.equal(await page.locator(".piles").innerText(), before);
  await pick(page, "Game", "Troops join…");
  await page.getByLabel("They join").selectOption("Horde: others, by name");
  await field(page.getByRole("dialog"), "Name").fill("Troll");
  await page.getByLabel("How many").fill("5");
  await press(page, "Add them");
  await page.getByText("900 troops · 5 to join").waitFor();
});

pageTest(
  "a link takes the game to another computer",
  async (page) => {
    await openFiles(page, { "ford.yaml": FORD, "vale.csv": ROSTER });
    await chooseTab(page, "Play");
    await roll(page, 8, 11);
    const saved = await downloaded(page, () => pick(page, "Share", "Download with its game"));
    assert.match(saved.bytes.toString(), /- attack 8\n +- wounds 11\n$/);
    await pick(page, "Share", "Copy a link with its game");
    await page.getByText("Copied a link").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.evaluate(() => void indexedDB.deleteDatabase("warodds"));
    await reload(page);
    await page.goto(link);
    await page.getByText("29/40 hp").waitFor();
    await page.locator(".piles").getByText("800 troops").waitFor();
  },
  CLIPBOARD,
);

/** What that release showed for the games of the fixtures. */
async function assertOldGames(page: Page): Promise<void> {
  await press(page.locator("#drafts"), /^The keep at dawn/);
  await chooseTab(page, "Play");
  await asked(page, "Hakon, damage taken: 3d6 after a hit");
  await page.locator(".piles li", { hasText: /Wren.*11\/38 hp.*spell supply 13/ }).waitFor();
  await press(page, "Scenarios");
  await press(page.locator("#drafts"), /^The Red Marsh/);
  await chooseTab(page, "Play");
  await asked(page, "Barony, morale: d20 +1 against DC 10, needing 9");
  await page.getByRole("region", { name: "Barony" }).getByRole("img", { name: /^8 of/ }).waitFor();
  assert.equal(await page.locator(".outdated").count(), 0);
  assert.deepEqual(await gamesListed(page), ["Round 1", "Victory for Barony"]);
}

pageTest("the games that version 0.2.0 stored open where they were", async (page) => {
  await page.evaluate(async (json) => {
    const entries = JSON.parse(json) as [string, unknown][];
    const opening = indexedDB.open("warodds");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("scenarios", "readwrite");
    for (const [key, value] of entries) {
      writing
        .objectStore("scenarios")
        .put(Array.isArray(value) ? new Uint8Array(value) : value, key);
    }
    await new Promise((resolve) => (writing.oncomplete = resolve));
  }, storedByOldPage("games-database.json").toString());
  await reload(page);
  await press(page, "Scenarios");
  await assertOldGames(page);
});

pageTest("the games in a backup of version 0.2.0 open where they were", async (page) => {
  await press(page, "Scenarios");
  const backup = { "backup.zip": storedByOldPage("games-backup.zip") };
  await giveFiles(page, backup, () => press(page, "Restore a backup"));
  await assertOldGames(page);
});

pageTest(
  "on a short phone the pad leaves the hit points in view, and a double tap is one die",
  async (page) => {
    await openExample(page, "keep-at-dawn.yaml");
    await press(page, "Play");
    await page.locator(".faces").getByRole("button", { name: "14", exact: true }).dblclick();
    await asked(page, "damage taken");
    await press(page.locator(".pad"), "Undo");
    assert.equal(await page.getByRole("button", { name: "Undo" }).last().isDisabled(), true);
    const lastHp = await page.locator(".piles .health").last().boundingBox();
    const pad = await page.locator(".at-hand").boundingBox();
    assert.ok(lastHp && pad && lastHp.y > 0 && lastHp.y + lastHp.height < pad.y, "hp in view");
  },
  { ...PHONE, viewport: { width: 360, height: 560 } },
);

pageTest("a second next week has a name of its own", async (page) => {
  await openCase(page, "line.yaml");
  const title = await field(page, "Title").inputValue();
  await chooseTab(page, "Play");
  await pick(page, "Game", "Roll the rest of the battle");
  for (const ending of [", week 2", ", week 2 (b)"]) {
    await pick(page, "Game", "Next week's armies");
    await press(page, "Open them");
    await page.waitForFunction((wanted) => document.title.includes(wanted), ending);
    assert.ok((await field(page, "Title").inputValue()).endsWith(title + ending));
    await press(page, "Scenarios");
    await page.locator("#drafts .card", { hasText: "1 game" }).click();
    await chooseTab(page, "Play");
  }
});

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
      await page.getByRole("button", { name: "Enter" }).press("Enter");
    }
    await roll(page, "No");
    await page.getByText("Victory for B: a result that had a chance of 50.0%").waitFor();
  },
  PHONE,
);
