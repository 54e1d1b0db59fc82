// Mistakes, rosters, strange names and slow scenarios.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { caseText, chooseFiles, chooseTab, finalReport, openCase, openFiles } from "./browser";
import { pageTest, press, scenarioText, typeAtEnd } from "./browser";

const WITH_ROSTER = `rules: tokens
encoding: windows-1252
armies:
  Red: {roster: lists/red.csv}
  Blue: {score: 100}
`;

function mistake(page: Page): Promise<string> {
  return page.locator("#mistake p").innerText();
}

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
}

pageTest("a mistake is marked where it is, until it is mended", async (page) => {
  await openFiles(page, { "a.yaml": "rules: tokens\narmies:\n  Red: {score: 9}\n" });
  await typeAtEnd(page, "  🐉 Host: {score: 9, terain: minor}");
  await page.locator("#mistake").getByText("did you mean 'terrain'").waitFor();
  assert.match(await mistake(page), /^a\.yaml, line 4/);
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "terain");

  await chooseTab(page, "Armies");
  await press(page, "Show me");
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  await page.keyboard.type("ter");
  assert.match(await finalReport(page, "odds"), /🐉 Host/);
  assert.equal(await page.locator(".cm-lintRange-error, #mistake p").count(), 0);
});

pageTest("a switch that causes a mistake can take it back", async (page) => {
  const text = "rules: tokens\narmies:\n  A: {score: 9, retreat_at: 2}\n  B: {score: 9}\n";
  await openFiles(page, { "a.yaml": text });
  const trait = page.getByRole("group", { name: "A traits" }).getByLabel("cannot retreat");
  await trait.check();
  assert.match(await mistake(page), /retreat_at/);
  assert.ok(await page.getByRole("button", { name: "Download tables" }).isDisabled());
  await trait.uncheck();
  assert.match(await finalReport(page, "odds"), /A against B/);
});

pageTest("a roster is asked for, blamed for its own mistakes, and read as bytes", async (page) => {
  await chooseTab(page, "Text");
  await drop(page, "a.yaml", WITH_ROSTER);
  assert.match(await mistake(page), /^a\.yaml, line 4\s.*red\.csv/);

  await drop(page, "red.csv", "unit,count,cr\nPikes,100,1\nBows,lots,1\n");
  await page.locator("#mistake").getByText("red.csv, line 3").waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
  assert.equal(await scenarioText(page), WITH_ROSTER);

  await openFiles(page, {
    "red.csv": Buffer.from("unit;count;cr\r\n\xC9p\xE9es \x80;240;0,5\r\n", "latin1"),
  });
  await chooseTab(page, "Sums");
  assert.match(await finalReport(page, "sums"), /Épées €/);

  await openFiles(page, {
    "b.yaml": WITH_ROSTER.replace("windows-1252", "utf-16"),
    "red.csv": Buffer.from("\uFEFFunit\tcount\tcr\r\n弓兵 🏹\t240\t1\r\n", "utf16le"),
  });
  assert.match(await finalReport(page, "sums"), /弓兵 🏹/);
});

pageTest("a scenario opens as Windows saves it", async (page) => {
  const text = caseText("line.yaml").replaceAll("Horde", "Hördé");
  const saved = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  for (const encoding of ["utf8", "utf16le"] as const) {
    await openFiles(page, { [`${encoding}.yaml`]: Buffer.from(saved, encoding) });
    await page.getByRole("slider", { name: "Hördé size" }).fill("2");
    assert.equal(await scenarioText(page), `${text}    scale: 2\n`);
  }
});

pageTest("a file that cannot be opened is refused with the cause", async (page) => {
  const refusals: [Record<string, string | Buffer>, string][] = [
    [{ "a.yaml": Buffer.from("title: \xE9t\xE9", "latin1") }, "a.yaml is not plain UTF-8"],
    [{ "a.xlsx": "PK" }, "Save the sheet as CSV"],
    [{ "a.yaml": "", "b.yaml": "" }, "one scenario at a time"],
  ];
  const before = await scenarioText(page);
  for (const [files, cause] of refusals) {
    await chooseFiles(page, files);
    await page.locator("#notice").getByText(cause).waitFor();
  }
  assert.equal(await scenarioText(page), before);
});

pageTest("a name with markup stays text", async (page) => {
  const name = "<marquee onstart=alert(1)>&amp;</script>";
  const army = `{score: 9, general: {name: "${name}", hp: 9}}`;
  const text = `title: "${name}"\nrules: tokens\narmies:\n  "${name}": ${army}\n  B: {score: 9}\n`;
  await openFiles(page, { "<marquee>.yaml": text, "<marquee>.csv": "" });
  assert.equal(await page.locator(".army h2").first().innerText(), name);
  for (const [tab, panel] of Object.entries({ Odds: "odds", Replay: "replay", Sums: "sums" })) {
    await chooseTab(page, tab);
    assert.ok((await finalReport(page, panel)).includes(name));
  }
  await typeAtEnd(page, `"${name}": 1`);
  assert.ok((await mistake(page)).includes(name));
  await press(page, "Scenarios");
  assert.equal(await page.locator("#drafts strong").innerText(), name);
  assert.equal(await page.locator("marquee").count(), 0);
});

pageTest("an edit ends the work on a scenario that would take hours", async (page) => {
  const battles = Array.from({ length: 100 }, (_, number) => `B${number}: {}`).join(", ");
  const endless = `rules: tokens
armies: {A: {score: 9}, B: {score: 9}}
rulings: {battle_dc: 1000, max_rounds: 10000}
war: {battles: {${battles}}}
`;
  await openFiles(page, { "slow.yaml": endless });
  await page.locator("#odds progress[value]").waitFor();
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));

  await chooseTab(page, "Text");
  await page.getByRole("textbox", { name: "Scenario text" }).fill(caseText("line.yaml"));
  await ended;
  assert.match(await finalReport(page, "odds"), /Horde/);
});

pageTest("the report keeps its place as the odds change", async (page) => {
  await openCase(page, "party.yaml");
  const before = await finalReport(page, "odds");
  await page.locator("#odds summary").click();
  await page.evaluate(() => scrollTo(0, 300));
  await page.getByRole("slider", { name: "Scourge general charisma" }).press("ArrowLeft");
  assert.notEqual(await finalReport(page, "odds"), before);
  assert.ok(Math.abs((await page.evaluate(() => scrollY)) - 300) < 50);
  assert.equal(await page.locator("#odds details[open]").count(), 1);
});
