// Armies come from where GMs keep them: spreadsheets, monster lists and party files.

import { strFromU8, strToU8, zipSync } from "fflate";
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { caseText, field, finalReport, giveFiles, openFiles, pageTest, part } from "./browser";
import { chooseTab, openExample, tablesOf } from "./browser";
import { pick, press, scenarioFiles, scenarioText, startNew, type Files } from "./browser";

function scoreIs(page: Page, army: string, score: string): Promise<void> {
  return part(page, army)
    .locator(".sums")
    .filter({ hasText: `Score${score}Tokens` })
    .waitFor();
}

async function textOf(page: Page, file: string): Promise<string> {
  return strFromU8((await scenarioFiles(page))[file] ?? new Uint8Array(), true);
}

/** The least that can be read as one. A row of Ghosts is hidden. */
function workbook(sheets: Record<string, (string | number)[][]>): Uint8Array {
  const space = "http://schemas.openxmlformats.org";
  const cell = (value: string | number, at: string): string =>
    typeof value === "number"
      ? `<c r="${at}"><v>${value}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const row = (cells: (string | number)[], index: number): string =>
    `<row r="${index + 1}" hidden="${Number(cells[0] === "Ghosts")}">${cells.map((value, column) => cell(value, `${"ABCD".charAt(column)}${index + 1}`)).join("")}</row>`;
  const names = Object.keys(sheets);
  const parts = {
    "xl/workbook.xml": `<workbook xmlns="${space}/spreadsheetml/2006/main" xmlns:r="${space}/officeDocument/2006/relationships"><sheets>${names.map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="r${index}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="${space}/package/2006/relationships">${names.map((_, index) => `<Relationship Id="r${index}" Type="${space}/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet${index}.xml"/>`).join("")}</Relationships>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, index) => [
        `xl/worksheets/sheet${index}.xml`,
        `<worksheet xmlns="${space}/spreadsheetml/2006/main"><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
  );
}

pageTest("cells pasted from a spreadsheet become units", async (page) => {
  await startNew(page, "Token battle");
  await field(page, "Soldiers: Count").evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData(
      "text/plain",
      "Qty\tUnit\tCR\r\n1,200\tPikes\t½\r\n30\tPikes\t3\r\n1,230\tTotal\t\r\n",
    );
    box.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  });
  await press(page, "Use these alone");
  await scoreIs(page, "Defenders", "690");
  assert.equal(await field(page, "Pikes 2: Count").inputValue(), "30");

  await press(part(page, "Attackers"), "Paste cells");
  await field(page, "Pasted cells").fill("Ogres\tlots\t4");
  await page.getByRole("dialog").getByRole("alert").getByText("Row 1").waitFor();
  await field(page, "Pasted cells").fill("Ogres\t25\t4");
  await press(page, /^Add to/);
  assert.match(await scenarioText(page), /Raiders.*\s+Ogres: \{count: 25, cr: 4\}/);
});

pageTest(
  "a roster is put to use, changed in place, replaced under a new name, and got back",
  async (page) => {
    const text = `encoding: windows-1252  # as old-levy.csv was\n${caseText("line.yaml")}`;
    await openFiles(page, { "a.yaml": text });
    const levy = 'Unit;Count;CR;Notes\r\n\xC9p\xE9es;240;0,5;"a; b"\r\n';
    await giveFiles(page, { "levy.csv": Buffer.from(levy, "latin1") });
    await press(page, /^Horde: Roster/);
    await scoreIs(page, "Horde", "120");
    await field(page, "Row 2, Count").fill("lots");
    await part(page, "Horde").locator(".note").getByText("levy.csv, line 2").waitFor();
    await field(page, "Row 2, Count").fill("300");
    await field(page, "Row 2, Unit").fill("Épées €");
    await scoreIs(page, "Horde", "150");
    const changed = levy.replace("es;240", "es \x80;300");
    assert.equal(await textOf(page, "levy.csv"), changed);

    const book = workbook({
      Notes: [["None"]],
      Guard: [["Unit", "Count"]],
      Host: [
        ["Unit", "Count", "CR"],
        ["Kobolds", 900, 1 / 3],
      ],
    });
    await giveFiles(page, { "army.xlsx": book }, () => pick(page, "More for levy.csv", "Replace…"));
    await press(page, "Host");
    await scoreIs(page, "Horde", "300");
    assert.deepEqual(Object.keys(await scenarioFiles(page)), ["army.xlsx", "a.yaml"]);
    await press(page.locator(".notice"), "Undo");
    assert.equal(await textOf(page, "levy.csv"), changed);

    await pick(page, "More for levy.csv", "Make it a table of units");
    assert.equal(await field(page, "Épées €: Count").inputValue(), "300");
    assert.deepEqual(Object.keys(await scenarioFiles(page)), ["a.yaml"]);
  },
);

pageTest("a workbook's hidden rows are a choice, and no encoding garbles it", async (page) => {
  const rows = [
    ["Unit", "Count", "CR"],
    ["Épées", 240, 0.5],
    ["Ghosts", 10, 4],
  ];
  const text = "rules: tokens\nencoding: latin1\narmies: {A: {roster: r.xlsx}, B: {score: 100}}";
  await openFiles(page, { "a.yaml": text, "r.xlsx": workbook({ Host: rows }) });
  await part(page, "A").getByText("Row 3 (Ghosts) is hidden").waitFor();
  await press(page, "Count the hidden rows");
  await scoreIs(page, "A", "160");
  await field(page, "Hidden rows").selectOption("Leave them out");
  await scoreIs(page, "A", "120");
  await field(page, "Row 2, Count").fill("300");
  await scoreIs(page, "A", "150");
  assert.equal(await field(page, "Row 2, Unit").inputValue(), "Épées");
  assert.deepEqual(Object.keys(await scenarioFiles(page)), ["r.csv", "a.yaml"]);
});

pageTest("of several monster lists the first is followed", async (page) => {
  const text =
    "rules: tokens\nbestiary: book.csv\narmies: {A: {units: {Ogre: 50, Rat: 80}}, B: {score: 9}}";
  await openFiles(page, { "a.yaml": text, "book.csv": "name,cr\nOgre,2\nRat,1/8\n" });
  await giveFiles(page, { "mine.csv": "name,cr\nOgre,4\n" });
  await press(page, /^Bestiary As well as book.csv/);
  await scoreIs(page, "A", "210");
  await part(page, "A").getByText("disagree on the CR of 'Ogre'").waitFor();
  await pick(page, "More for book.csv", "Follow it first");
  await scoreIs(page, "A", "110");
  await pick(page, "More for book.csv", "Remove");
  assert.deepEqual(Object.keys(await scenarioFiles(page)), ["mine.csv", "a.yaml"]);
});

pageTest("an order of battle is opened, changed in place and written out", async (page) => {
  const war = "war: {battles: {Ford: {B: {with: [Host]}}}}";
  const armies = "armies: {A: {troops: 500, br: 80}, B: {forces: b.csv}}";
  const text = `rules: war-machine\n${armies}\n${war}\n`;
  await openFiles(page, { "a.yaml": text, "b.csv": "force,troops,br\nHost,400,100\nRear,50,60\n" });
  await field(part(page, "B"), "Row 2, force").fill("Grand host");
  await field(part(page, "B"), "Row 3, br").fill("high");
  await part(page, "B").locator(".note").getByText("b.csv, line 3").waitFor();
  await field(part(page, "B"), "Row 3, br").fill("70");
  await giveFiles(page, { "a.csv": "Name;Troops;BFR\nFoot;300;70\nBows;200;60\n" });
  await press(page, /^A: Allied forces/);
  await pick(page, "More for b.csv", "Make it a list of forces");
  await finalReport(page, "odds");
  const written = await scenarioText(page);
  assert.match(written, /A: \{forces: a.csv\}/);
  assert.match(written, /Rear: \{troops: 50, br: 70\}/);
  assert.match(written, /with: \[Grand host\]/);
});

pageTest("a scenario may be JSON, with an escaped emoji", async (page) => {
  const armies = String.raw`{"Wyrms \ud83d\udc09": {"score": 220}, "B": {"score": 260}}`;
  await openFiles(page, { "a.json": `{"rules": "tokens", "armies": ${armies}}` });
  assert.match(await finalReport(page, "odds"), /Wyrms 🐉/u);
});

pageTest("a JSON monster list completes names and fills in CRs", async (page) => {
  await startNew(page, "Token battle");
  const monster = [
    { name: "Hobgoblin", cr: "1/2" },
    { name: "Goblin Boss", cr: { cr: "3", lair: "4" } },
    { name: "Ogre", cr: "2" },
  ];
  await giveFiles(page, { "bestiary-mm.json": JSON.stringify({ monster }) });
  await press(page, /^Bestiary/);
  const defenders = part(page, "Defenders");
  await field(defenders, "Unit 1").fill("gob");
  const suggested = await defenders
    .locator("datalist option")
    .evaluateAll((options: HTMLOptionElement[]) => options.map(({ value }) => value));
  assert.deepEqual(suggested, ["Goblin Boss", "Hobgoblin"]);
  await field(defenders, "Unit 1").fill("Goblin Boss");
  assert.equal(await field(page, "Goblin Boss: CR").inputValue(), "3");
  await scoreIs(page, "Defenders", "1,200");
});

pageTest("a missing party file is asked for, and then changed by form", async (page) => {
  await openFiles(page, {
    "a.yaml":
      "rules: tokens\narmies:\n  A: {score: 9, heroes: parties/five.yaml}\n  B: {score: 9}\nexpect: {Mira.falls: under 5%}\n",
  });
  const party =
    "# Level 5\nMira:\n  hp: 38   # after the ring\n  attacks: {kind: spell, bonus: 9}\n";
  await giveFiles(page, { "five.yaml": party }, () =>
    pick(page, "More for parties/five.yaml", "Open it…"),
  );
  await press(page, /^Mira/);
  await field(part(page, "A", "Mira"), "Hit points").fill("44");
  await field(part(page, "A", "Mira"), "Name").fill("Myra");
  assert.match(await finalReport(page, "odds"), /Myra/);
  assert.equal(await textOf(page, "five.yaml"), party.replace("38", "44").replace("Mira", "Myra"));
  assert.match(await textOf(page, "a.yaml"), /heroes: five.yaml[^]*Myra.falls/);
});

pageTest("files open in the encodings that Windows saves them in", async (page) => {
  const text = "\uFEFFrules: tokens\r\narmies:\r\n  Hördé: {roster: r.csv}\r\n  B: {score: 99}\r\n";
  const rosters: [string, Buffer, RegExp][] = [
    ["utf-16", Buffer.from("\uFEFFunit\tcount\tcr\r\n弓兵 🏹\t240\t1\r\n", "utf16le"), /弓兵 🏹/],
    ["Shift_JIS", Buffer.from("unit,count,cr\r\n\x8B\x7C\x95\xBA,240,1\r\n", "latin1"), /弓兵/],
  ];
  for (const [encoding, roster, unit] of rosters) {
    await openFiles(page, {
      "a.yaml": Buffer.from(`${text}encoding: ${encoding}\r\n`, "utf16le"),
      "r.csv": roster,
    });
    await field(page, "Row 2, count").fill("250");
    await scoreIs(page, "Hördé", "250");
    assert.match(await finalReport(page, "odds"), unit);
  }
});

pageTest("a file that cannot be opened is refused with the cause", async (page) => {
  const refusals: [Files, string][] = [
    [{ "a.yaml": Buffer.from("title: \xE9t\xE9", "latin1") }, "a.yaml is not plain UTF-8"],
    [{ "a.xlsx": "PK\x03\x04" }, "a.xlsx: this cannot be read as a workbook"],
    [{ "a.ods": "PK" }, "Save it as .xlsx or CSV"],
    [{ "a.zip": "PK" }, "a.zip is damaged"],
  ];
  for (const [files, cause] of refusals) {
    await giveFiles(page, files);
    await page.getByText(cause).waitFor();
  }
  assert.equal(await page.locator("#keeping").innerText(), "An example");
});

pageTest(
  "an adventure's parties are changed in its variants, and by a safer plan",
  async (page) => {
    await openExample(page, "1-ford.yaml");
    await chooseTab(page, "Compare");
    const compare = page.locator("#compare");
    await press(compare, /^Level 7/);
    await press(compare, /^Wren/);
    await field(compare, "Hit points").fill("77");
    assert.match(await textOf(page, "parties/level-7.yaml"), /hp: 77/);

    await chooseTab(page, "Advice");
    await pick(page, "Follow another plan", "Safest");
    const files = await scenarioFiles(page);
    const { "measures.csv": measures = "" } = tablesOf(["run", "1-ford.yaml", "-n", "20k"], files);
    assert.ok(Number(/Vale\.any_falls,([\d.]+)/.exec(measures)?.[1]) < 0.01);
  },
);
