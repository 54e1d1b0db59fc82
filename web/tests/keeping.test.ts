// No edit is lost: to a reload, an example, a link, another tab or a full store.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import type { Page } from "playwright-core";
import { caseText, downloaded, openCase, openFiles, PAGE_URL, pageTest, press } from "./browser";
import { scenarioText, typeAtEnd } from "./browser";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function copyLink(page: Page): Promise<string> {
  await press(page, "Copy link");
  await page.locator("#notice").getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function pick(page: Page, list: "examples" | "drafts", index: number): Promise<void> {
  await press(page, "Scenarios");
  await page.locator(`#${list} .card`).nth(index).click();
}

async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.locator("#name:not(:empty)").waitFor();
}

pageTest("an edit survives a reload, and picking the example again", async (page) => {
  const example = await scenarioText(page);
  await typeAtEnd(page, "# mine");
  await reload(page);
  assert.equal(await scenarioText(page), `${example}# mine`);

  await pick(page, "examples", 0);
  assert.equal(await scenarioText(page), example);
  await typeAtEnd(page, "# another");
  await pick(page, "drafts", 1);
  assert.equal(await scenarioText(page), `${example}# mine`);
});

pageTest(
  "a link holds the scenario and its roster, and displaces no edit",
  async (page) => {
    const roster = Buffer.from([...Array(256).keys()]);
    await openFiles(page, { "sent.yaml": "title: Ördög 🐉", "all.csv": roster });
    const link = await copyLink(page);
    await page.evaluate(() => localStorage.clear());
    await openCase(page, "line.yaml");
    await typeAtEnd(page, "# mine");

    await page.goto(link);
    await page.locator("#name").getByText("sent.yaml").waitFor();
    await typeAtEnd(page, " too");
    await reload(page);
    assert.equal(await scenarioText(page), "title: Ördög 🐉 too");
    assert.deepEqual(await downloaded(page, "Download all.csv"), roster);
    await pick(page, "drafts", 1);
    assert.equal(await scenarioText(page), `${caseText("line.yaml")}# mine`);

    const other = await page.context().newPage();
    await other.goto(link);
    await other.locator("#name").getByText("sent.yaml").waitFor();
    assert.equal(await scenarioText(other), "title: Ördög 🐉");
  },
  CLIPBOARD,
);

pageTest(
  "a link that is cut short, or would be too long, is refused",
  async (page) => {
    await page.goto((await copyLink(page)).slice(0, -40));
    await page.locator("#notice").getByText("cut short").waitFor();
    await openFiles(page, { "large.csv": randomBytes(100_000) });
    await press(page, "Copy link");
    await page.locator("#notice").getByText("too large for a link").waitFor();
  },
  CLIPBOARD,
);

pageTest("two tabs do not save over each other", async (page) => {
  await openCase(page, "line.yaml");
  const other = await page.context().newPage();
  await other.goto(PAGE_URL);
  await other.locator("#name").getByText("line.yaml").waitFor();
  await typeAtEnd(page, "# first");
  await typeAtEnd(other, "# second");
  await reload(page);
  await reload(other);
  assert.equal(await scenarioText(page), `${caseText("line.yaml")}# first`);
  assert.equal(await scenarioText(other), `${caseText("line.yaml")}# second`);
});

pageTest("what the browser cannot keep is not left without asking", async (page) => {
  await openFiles(page, { "a.yaml": "# mine", "large.csv": "x".repeat(6 << 20) });
  assert.match(await page.locator("#keeping").innerText(), /cannot keep/);
  const questions: string[] = [];
  page.on("dialog", (dialog) => {
    questions.push(dialog.message());
    void dialog.dismiss();
  });
  await pick(page, "examples", 0);
  assert.match(questions.join(), /could not keep a\.yaml/);
  assert.equal(await scenarioText(page), "# mine");
});

pageTest("a kept scenario can be deleted", async (page) => {
  await openCase(page, "line.yaml");
  await openCase(page, "duel.yaml");
  await press(page, "Scenarios");
  page.on("dialog", (dialog) => void dialog.accept());
  await page.getByRole("button", { name: "Delete line.yaml" }).click();
  assert.match(await page.locator("#drafts li").innerText(), /duel\.yaml/);
});
