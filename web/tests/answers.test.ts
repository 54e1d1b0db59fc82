// The page gives the command line's answers.

import { strFromU8, unzipSync } from "fflate";
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { SCENARIOS } from "../tools/paths";
import { casePath, caseText, chooseTab, downloaded, finalReport, openCase } from "./browser";
import { openFiles, pageTest, press, scenarioText, warodds } from "./browser";

type Files = Record<string, string>;

function writtenBy(args: string[], input?: string): Files {
  const folder = mkdtempSync(join(tmpdir(), "warodds-"));
  try {
    warodds([...args, "--out", folder], input);
    const names = readdirSync(folder).filter((name) => name.endsWith(".csv"));
    return Object.fromEntries(
      names.map((name) => [name, readFileSync(join(folder, name), "latin1")]),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function assertSameTables(page: Page, args: string[], input?: string): Promise<void> {
  const zip = Object.entries(unzipSync(await downloaded(page, "Download tables")));
  const tables = Object.fromEntries(zip.map(([name, bytes]) => [name, strFromU8(bytes, true)]));
  assert.ok("run.csv" in tables);
  assert.deepEqual(tables, writtenBy(args, input));
}

function words(text: string): string {
  return text.split(/\s+/).join(" ").trim();
}

for (const name of ["duel", "guards-orcs", "three-battles", "war-machine-campaign"]) {
  pageTest(`the tables of ${name} are the command line's, byte for byte`, async (page) => {
    await openCase(page, `${name}.yaml`);
    await assertSameTables(page, ["run", casePath(`${name}.yaml`)]);
  });
}

pageTest("every example gives odds", async (page) => {
  for (const name of readdirSync(SCENARIOS).filter((file) => file.endsWith(".yaml"))) {
    await press(page, "Scenarios");
    await page.locator("#examples").getByText(name, { exact: true }).click();
    await page.locator("#odds:is([data-state=rough], [data-state=final]) .verdict").waitFor();
    assert.equal(await page.locator("#name").innerText(), name);
  }
});

pageTest("sliders and menus edit the text, and the odds follow", async (page) => {
  const armies = (red: string, blue: string): string =>
    `rules: tokens\narmies:\n  Red:\n${red}\n\n  # The foe\n  Blue Host: {score: 800${blue}}\n`;
  await openFiles(page, { "a.yaml": armies("    Score: 900  # all told\n    General: Ann", "") });
  await page.getByRole("slider", { name: "Blue Host size" }).fill("1.25");
  await page.getByRole("checkbox", { name: "fearless" }).last().check();
  await page.getByRole("slider", { name: "Red general tactics" }).fill("4");
  await page.getByRole("combobox", { name: "Red terrain" }).selectOption("minor");

  const expected = armies(
    "    Score: 900  # all told\n    General: {name: Ann, tactics: 4}\n    terrain: minor",
    ", scale: 1.25, traits: [fearless]",
  );
  assert.equal(await scenarioText(page), expected);
  await assertSameTables(page, ["run", "-"], expected);
});

pageTest("War Machine has its own sliders and menus", async (page) => {
  await openCase(page, "guards-orcs.yaml");
  const situation = page.getByRole("group", { name: "Orcs situation" });
  await situation.getByRole("button").click();
  await situation.getByLabel("ambush").check();
  await situation.getByLabel("higher ground").uncheck();
  await page.getByRole("combobox", { name: "Guards fatigue" }).selectOption("serious");
  await page.getByRole("combobox", { name: "Guards tactic" }).selectOption("trap");
  await page.getByRole("slider", { name: "Guards modifier" }).fill("35");

  const expected = caseText("guards-orcs.yaml")
    .replace("[higher-ground]", "[ambush]")
    .replace("moderate", "serious")
    .replace("{attack: 2, envelop: 1, hold: 1}", "trap")
    .replace("mercy: true", "mercy: true\n    modifier: 35");
  assert.equal(await scenarioText(page), expected);
  await assertSameTables(page, ["run", "-"], expected);
});

pageTest("a replay tells the command line's story", async (page) => {
  await openCase(page, "party.yaml");
  await chooseTab(page, "Replay");
  await page.getByLabel("Number").fill("41");
  const json = warodds(["replay", casePath("party.yaml"), "--battle", "41", "--json"]);
  const { story } = JSON.parse(json) as { story: string };
  assert.ok(words(await finalReport(page, "replay")).includes(words(story)));

  const run = JSON.parse(warodds(["run", casePath("party.yaml"), "--json"])) as { upset: number };
  await page.getByLabel("Number").fill("-1");
  await page.getByText("Give a whole number").waitFor();
  await page.locator("#odds[data-state=final]").waitFor({ state: "attached" });
  await press(page, "An upset");
  assert.equal(await page.getByLabel("Number").inputValue(), String(run.upset));
});

pageTest("a balance is the command line's, and can be applied", async (page) => {
  await openCase(page, "line.yaml");
  await chooseTab(page, "Balance");
  await page.getByLabel("a chance of").fill("20");
  const question = ["--vary", "Horde.scale=0.1:5:0.01", "--target", "Alliance=20%"];
  const args = ["balance", casePath("line.yaml"), ...question];
  await assertSameTables(page, args);

  await press(page, "Use this size");
  const size =
    warodds([...args, "--csv", "balance"])
      .split("\n")[1]
      ?.split(",")[1] ?? "";
  assert.equal(
    await scenarioText(page),
    `${caseText("line.yaml")}    scale: ${size.replaceAll('"', "")}\n`,
  );
});

pageTest("a sensitivity is the command line's", async (page) => {
  await openCase(page, "classic-elves.yaml");
  await chooseTab(page, "What matters");
  await assertSameTables(page, ["sensitivity", casePath("classic-elves.yaml")]);
});

pageTest("the report that is downloaded is the one on show", async (page) => {
  await openCase(page, "line.yaml");
  const html = (await downloaded(page, "Download report")).toString();
  const verdict = await page.locator("#odds .verdict").innerText();
  const saved = await page.context().newPage();
  await saved.setContent(html);
  assert.equal(await saved.locator(".verdict").innerText(), verdict);
  assert.match(await saved.locator("main").innerText(), /1,000,000 battles/);
});
