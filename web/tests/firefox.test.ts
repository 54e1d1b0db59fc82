// The page in Debian's Firefox, driven through WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { browserPath } from "../tools/paths";
import { field, finalReport, PAGE_URL, part, reload, startNew, warodds } from "./browser";

test("in Firefox a battle is built, has the command line's odds, and is kept", async (t) => {
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: browserPath("firefox-esr"),
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(PAGE_URL);
  const sampled = await finalReport(page, "odds");
  const { verdict } = JSON.parse(warodds(["run", "../scenarios/keep-at-dawn.yaml", "--json"])) as {
    verdict: string;
  };
  assert.ok(sampled.includes(verdict));

  await startNew(page, "War Machine");
  await field(part(page, "Attackers"), "Army's name").fill("Wolves");
  await reload(page);
  assert.match(await finalReport(page, "odds"), /Wolves/);
  assert.match(await page.locator(".offer").innerText(), /this file stays where it is/);
});
