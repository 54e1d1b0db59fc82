// The page on a phone, by keyboard, and as a file to pass on.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { caseText, chooseTab, finalReport, openCase, openFiles, pageTest, press } from "./browser";
import { scenarioText } from "./browser";

async function tabTo(page: Page, target: Locator): Promise<void> {
  await target.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element.matches(":focus"))) {
      return;
    }
  }
  assert.fail(`Tab never reaches ${target.toString()}`);
}

pageTest("the keyboard reaches sliders, switches and tabs, and leaves the editor", async (page) => {
  await openCase(page, "line.yaml");
  await tabTo(page, page.getByRole("slider", { name: "Horde size" }));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await tabTo(page, page.getByRole("group", { name: "Horde traits" }).getByLabel("fearless"));
  await page.keyboard.press("Space");
  const fearless = caseText("line.yaml").replace("[fortified]", "[fortified, fearless]");
  assert.equal(await scenarioText(page), `${fearless}    scale: 1.02\n`);

  await tabTo(page, page.getByRole("tab", { name: "Armies" }));
  await page.keyboard.press("ArrowRight");
  await tabTo(page, page.getByRole("textbox", { name: "Scenario text" }));
  await page.keyboard.press("Escape");
  await tabTo(page, page.getByRole("tab", { name: "Odds" }));
  await page.keyboard.press("ArrowLeft");
  assert.match(await finalReport(page, "sums"), /tokens/);
});

pageTest(
  "a phone has the verdict in view, and nothing off to the side",
  async (page) => {
    const name = "Horde".repeat(12);
    await openFiles(page, { [`${name}.yaml`]: caseText("line.yaml").replaceAll("Horde", name) });
    await finalReport(page, "odds");
    const glance = await page.locator("#glance").boundingBox();
    assert.ok(glance && glance.y + glance.height <= 641);
    assert.equal(
      await page.locator("#verdict").innerText(),
      await page.locator(".verdict").innerText(),
    );

    for (const tab of ["Text", "Replay", "Balance", "Sums"]) {
      await chooseTab(page, tab);
      await page.locator("#results > :visible[data-state=final]").waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
    }
  },
  { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true },
);

pageTest("the page carries the licences of what is in it", async (page) => {
  await press(page, "Licences");
  const notices = (await page.locator("#licences").textContent()) ?? "";
  for (const owner of ["Robert Gamble", "Kirill Simonov", "Rich Felker", "Marijn Haverbeke"]) {
    assert.ok(notices.includes(owner), owner);
  }
  assert.match(notices, /GNU LESSER GENERAL PUBLIC LICENSE/);
});
