// The battle sheet, on paper.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import type { Page } from "playwright-core";
import { SCENARIOS } from "../tools/paths";
import { chooseTab, finalReport, openExample, pageTest, warodds } from "./browser";

async function sidesOfPaper(page: Page, format: string): Promise<number | undefined> {
  return (await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)?.length;
}

pageTest("each battle of each example fits one side of A4 and of Letter", async (page) => {
  await page.goto("about:blank");
  for (const name of readdirSync(SCENARIOS).filter((file) => file.endsWith(".yaml"))) {
    await page.setContent(warodds(["sheet", name, "-n", "1000"], undefined, SCENARIOS));
    const battles = await page.locator("article").count();
    for (const format of ["A4", "Letter"]) {
      assert.equal(await sidesOfPaper(page, format), battles, `${name} on ${format}`);
    }
  }
});

pageTest("the page prints the sheet, and nothing else", async (page) => {
  await openExample(page, "stand-at-millbrook.yaml");
  await chooseTab(page, "Sheet");
  assert.match(await finalReport(page, "sheet"), /6, for a score of 350[^]*Ogres bought off/);
  assert.equal(await sidesOfPaper(page, "Letter"), 1);
});
