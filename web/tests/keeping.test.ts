// Nothing is lost: to a reload, an example, a link, another tab, a deletion or a new version.

import { deflateSync } from "fflate";
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import {
  caseText,
  chooseTab,
  CLIPBOARD,
  downloaded,
  field,
  fileText,
  finalReport,
} from "./browser";
import { giveFiles, openCase, openExample, openFiles, PAGE_URL, pageTest, pick } from "./browser";
import { press, reload, scenarioFiles, scenarioText, tablesOf, typeAtEnd } from "./browser";

const LINE = caseText("line.yaml");

function storedByOldPage(name: string): string {
  return readFileSync(new URL(`stored-by-0.1.0/${name}`, import.meta.url), "utf8");
}

async function copyLink(page: Page): Promise<string> {
  await pick(page, "Share", "Copy a link");
  await page.getByText("Copied a link").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

function titleIs(page: Page, title: string): Promise<unknown> {
  return page.waitForFunction((wanted) => document.title === `${wanted} · warodds`, title);
}

async function titlesKept(page: Page, count: number): Promise<string[]> {
  await page.waitForFunction(
    (wanted) => document.querySelectorAll("#drafts .card").length === wanted,
    count,
  );
  return page.locator("#drafts strong").allInnerTexts();
}

async function openTab(page: Page, url = PAGE_URL): Promise<Page> {
  const other = await page.context().newPage();
  await other.goto(url);
  await other.getByRole("main").waitFor();
  return other;
}

/** As if on another computer. */
async function forgetEverything(page: Page): Promise<void> {
  await page.evaluate(() => {
    localStorage.clear();
    indexedDB.deleteDatabase("warodds");
  });
  await reload(page);
}

pageTest(
  "an edit survives a reload in the same instant, and picking the example again",
  async (page) => {
    const example = await scenarioText(page);
    await Promise.all([
      page.waitForEvent("load"),
      field(page, "Title").evaluate((box: HTMLInputElement) => {
        box.value = "Mine";
        box.dispatchEvent(new Event("input"));
        location.reload();
      }),
    ]);
    await titleIs(page, "Mine");
    await openExample(page, "keep-at-dawn.yaml");
    assert.equal(await scenarioText(page), example);
    await press(page, "Scenarios");
    await press(page, /^Mine/);
    await titleIs(page, "Mine");
    assert.equal(await scenarioText(page), example.replace("The keep at dawn", "Mine"));
  },
);

pageTest("a stored variant that replaced a whole army keeps its meaning, once", async (page) => {
  const text = `rules: tokens
armies:
  A: {score: 100}
  B: {score: 100, terrain: major, general: {name: Ug, tactics: 5}}
variants:
  Larger: {B: {score: 140}}
`;
  const kept = text.replace("140}", "140, terrain: null, general: null}");
  const scenario = { name: "old.yaml", text, files: [] };
  await page.evaluate(
    (draft) => {
      sessionStorage.clear();
      localStorage.setItem("warodds:unsaved:old", JSON.stringify(draft));
      localStorage.setItem("warodds:shown", "old");
    },
    { ...scenario, id: "old", extras: {}, saved: 1, writer: "a tab" },
  );
  await reload(page);
  assert.equal(await scenarioText(page), kept);

  await forgetEverything(page);
  const link = Buffer.from(deflateSync(Buffer.from(JSON.stringify(scenario))));
  await page.goto(`${PAGE_URL}#scenario=${link.toString("base64url")}`);
  await titleIs(page, "A against B");
  assert.equal(await scenarioText(page), kept);

  await openFiles(page, { "new.yaml": `title: New\n${text}` });
  await titleIs(page, "New");
  await reload(page);
  assert.equal(await scenarioText(page), `title: New\n${text}`);
});

pageTest("the drafts and the links of version 0.1.0 open whole", async (page) => {
  const stored = JSON.parse(storedByOldPage("local-storage.json")) as Record<string, string>;
  await page.evaluate((entries) => {
    sessionStorage.clear();
    Object.assign(localStorage, entries);
  }, stored);
  await reload(page);
  await titleIs(page, "Königsfurt 🐉");
  const files = await scenarioFiles(page);
  assert.deepEqual(
    Buffer.from(files["listen/rot.csv"] ?? []),
    Buffer.from("unit;count;cr\r\n\xC9p\xE9es \x80;240;0,5\r\n", "latin1"),
  );
  assert.match(await finalReport(page, "odds"), /score 120[^]*Épées €/);

  await reload(page);
  await press(page, "Scenarios");
  assert.deepEqual(await titlesKept(page, 2), ["Königsfurt 🐉", "The keep at dawn"]);
  await press(page.locator("#drafts"), /^The keep/);
  assert.equal(await field(page, "Scale").inputValue(), "1.25");

  await forgetEverything(page);
  await page.goto(PAGE_URL + storedByOldPage("link.txt").trim());
  await titleIs(page, "Königsfurt 🐉");
  assert.deepEqual(await scenarioFiles(page), files);
});

pageTest(
  "a link has only the monsters in use, and survives the end of a sentence",
  async (page) => {
    const monsters = Array.from({ length: 9000 }, () => `${randomBytes(12).toString("hex")},2\n`);
    const text =
      "title: Sent\nrules: tokens\nbestiary: all.csv\narmies:\n  A: {units: {Ördög: 50}}\n  B: {roster: b.csv}\n";
    await openFiles(page, {
      "sent.yaml": text,
      "all.csv": `name,cr\nÖrdög,3\n${monsters.join("")}Goblin,1/4\n`,
      "b.csv": "unit,count\nGoblin,560\n",
    });
    const odds = await finalReport(page, "odds");
    const link = await copyLink(page);
    assert.ok(link.length < 1000);
    assert.match(link, /[A-Za-z0-9]$/);

    await forgetEverything(page);
    for (const ending of [".", ")", ")."]) {
      await openExample(page, "stone-bridge.yaml");
      await page.goto(link + ending);
      await titleIs(page, "Sent");
    }
    assert.equal(await finalReport(page, "odds"), odds);
    await page.goto(link.slice(0, -40));
    await page.getByText("cut short").waitFor();
    await press(page, "Scenarios");
    assert.deepEqual(await titlesKept(page, 1), ["Sent"]);
  },
  CLIPBOARD,
);

pageTest("a download opens whole, here and unpacked on the command line", async (page) => {
  const text =
    "rules: tokens\narmies:\n  A: {roster: lists/a.csv}\n  B: {roster: ../b.csv, heroes: party.yaml}\n";
  const roster = "unit,count,cr\nPikes,100,1\n";
  await openFiles(page, {
    "far.yaml": text,
    "a.csv": roster,
    "b.csv": roster,
    "party.yaml": "Mira: {hp: 9}\n",
  });
  const odds = await finalReport(page, "odds");
  const { name, bytes } = await downloaded(page, () => pick(page, "Share", "Download as one file"));
  const files = await scenarioFiles(page);
  assert.deepEqual(Object.keys(files).sort(), ["b.csv", "far.yaml", "lists/a.csv", "party.yaml"]);
  assert.match(tablesOf(["run", "far.yaml", "-n", "100"], files)["characters.csv"] ?? "", /Mira/);

  await forgetEverything(page);
  await openFiles(page, { [name]: bytes });
  assert.equal(await finalReport(page, "odds"), odds);
});

pageTest(
  "a backup restores everything, with large bestiaries, and replaces nothing",
  async (page) => {
    const large = `name,cr,lore\nOrc,1,${"x".repeat(6 << 20)}\n`;
    for (const title of ["One", "Two"]) {
      const text = `title: ${title}\nrules: tokens\nbestiary: m.csv\narmies: {A: {units: {Orc: 9}}, B: {score: 9}}\n`;
      await openFiles(page, { "a.yaml": text, "m.csv": large });
    }
    await press(page, "Pin these odds");
    await press(page, "Scenarios");
    await titlesKept(page, 2);
    const { name, bytes } = await downloaded(page, () => press(page, "Back up everything"));

    await forgetEverything(page);
    const restore = (): Promise<void> =>
      giveFiles(page, { [name]: bytes }, () => press(page, "Restore a backup"));
    await press(page, "Scenarios");
    await restore();
    await press(page, /^Two/);
    await page.getByRole("region", { name: "Since pinning" }).waitFor();
    assert.equal((await scenarioFiles(page))["m.csv"]?.length, large.length);

    await field(page, "Title").fill("Two, changed");
    await press(page, "Scenarios");
    await restore();
    assert.deepEqual((await titlesKept(page, 3)).sort(), ["One", "Two", "Two, changed"]);
  },
);

pageTest("two tabs share one scenario, and each hears of its deletion", async (page) => {
  await openCase(page, "line.yaml");
  const other = await openTab(page);
  await field(other, "Title").fill("From the other tab");
  await titleIs(page, "From the other tab");
  await typeAtEnd(page, "# from the first\n");
  await chooseTab(other, "Text");
  await other.getByText("# from the first").waitFor();

  await press(other, "Scenarios");
  await titlesKept(other, 1);
  await pick(other, "More for From the other tab", "Delete");
  await page.getByText("This scenario has been deleted").waitFor();
  assert.equal(await page.locator("#keeping").innerText(), "Deleted");
  await press(page, "Keep it");
  await titlesKept(other, 1);
});

pageTest("a tab that has not heard of a change does not save over it", async (page) => {
  await openCase(page, "line.yaml");
  const deaf = await page.context().newPage();
  await deaf.addInitScript(`
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} });
    addEventListener("visibilitychange", (event) => event.stopPropagation(), true);`);
  await deaf.goto(PAGE_URL);
  await field(deaf, "Title").waitFor();
  await field(page, "Title").fill("First");
  await press(page, "Scenarios");
  await page.locator("#drafts").getByText("First").waitFor();
  await field(deaf, "Title").fill("Second");
  await deaf.getByText("Another tab changed this scenario too").waitFor();
  assert.deepEqual(await titlesKept(page, 2), ["Second", "First"]);
});

pageTest("scenarios are renamed, duplicated, deleted and brought back", async (page) => {
  await openFiles(page, { "a.yaml": `title: Ford\n${LINE.replace(/^title.*\n/m, "")}` });
  await press(page, "Scenarios");
  await pick(page, "More for Ford", "Duplicate");
  await pick(page, "More for Ford 2", "Rename");
  await field(page, "New name").fill("Bridge: by night");
  await page.keyboard.press("Enter");
  await pick(page, "More for Bridge: by night", "Delete");
  await press(page.getByRole("dialog"), "Undo");
  await pick(page, "More for Ford", "Delete");
  assert.deepEqual(await titlesKept(page, 1), ["Bridge: by night"]);

  await reload(page);
  await press(page, "Scenarios");
  await page.getByText("Deleted in the last 30 days").click();
  await press(page, "Bring back");
  assert.deepEqual(await titlesKept(page, 2), ["Bridge: by night", "Ford"]);
  await press(page, /^Bridge/);
  await titleIs(page, "Bridge: by night");
  assert.deepEqual(Object.keys(await scenarioFiles(page)), ["bridge-by-night.yaml"]);
});

pageTest("what the browser cannot keep is not left without asking", async (page) => {
  await page.evaluate(
    `IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }, 0`,
  );
  await field(page, "Title").fill("Mine");
  await page.getByText("This browser will not keep your changes").waitFor();
  const questions: string[] = [];
  page.on("dialog", (dialog) => {
    questions.push(dialog.message());
    void dialog.dismiss();
  });
  await openExample(page, "stone-bridge.yaml");
  assert.match(questions.join(), /could not keep/);
  await titleIs(page, "Mine");
});

pageTest("where the browser forbids all storage, the page works and says so", async (page) => {
  await page.addInitScript(`
    const deny = () => { throw new DOMException("denied", "SecurityError"); };
    for (const name of ["indexedDB", "localStorage", "sessionStorage", "BroadcastChannel"]) {
      Object.defineProperty(window, name, { get: deny });
    }`);
  await reload(page);
  await finalReport(page, "odds");
  await field(page, "Title").fill("Mine");
  await page.locator("#keeping").getByText("Not kept").waitFor();
});

pageTest("a database that is closed or cleared has not deleted the scenario", async (page) => {
  await page.addInitScript(`
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...rest) {
      window.database = this;
      return transaction.apply(this, rest);
    };`);
  await reload(page);
  const lookAgain = `document.dispatchEvent(new Event("visibilitychange"));
    new Promise((resolve) => setTimeout(resolve, 200))`;
  for (const [title, mishap] of [
    ["Closed", "database.close()"],
    ["Cleared", `database.close(); indexedDB.deleteDatabase("warodds")`],
  ] as const) {
    await field(page, "Title").fill(title);
    await press(page, "Scenarios");
    await page.locator("#drafts").getByText(title).waitFor();
    await page.evaluate(`${mishap}; ${lookAgain}`);
    assert.equal(await page.locator("#keeping").innerText(), "Kept");
    await reload(page);
    await titleIs(page, title);
  }
});

for (const name of ["backup-in-a-folder", "accents-apart", "unmarked-utf8"]) {
  pageTest(`a zip that was made again opens whole: ${name}`, async (page) => {
    const zip = readFileSync(new URL(`zipped-again/${name}.zip`, import.meta.url));
    await giveFiles(page, { "a.zip": zip });
    if (name.startsWith("backup")) {
      await page.getByText("Restored 1 scenario.").waitFor();
      await press(page, "Scenarios");
      await press(page, /^Señal/);
    }
    await titleIs(page, "Señal de humo");
    assert.match(await finalReport(page, "odds"), /54\.4%/);
  });
}

pageTest(
  "one's own link opens one's own scenario, or a marked copy with the whole monster list",
  async (page) => {
    const monsters = "name,cr\nOrc,1\nTroll,5\n";
    await openFiles(page, {
      "a.yaml":
        "title: Own\nrules: tokens\nbestiary: m.csv\narmies: {A: {units: {Orc: 9}}, B: {score: 9}}\n",
      "m.csv": monsters,
    });
    const link = await copyLink(page);
    await openExample(page, "stone-bridge.yaml");
    await page.goto(link);
    await titleIs(page, "Own");
    await field(page, "Orc: Count").fill("12");
    await press(page, "Scenarios");
    await titlesKept(page, 1);

    await page.goto(link);
    await page.locator("#drafts").getByText("from a link").waitFor();
    await press(page, "Close");
    assert.equal(await field(page, "Orc: Count").inputValue(), "9");
    assert.equal(await fileText(page, "m.csv"), monsters);
  },
  CLIPBOARD,
);

pageTest("Ctrl+Z undoes under any layout, but not from a search box", async (page) => {
  await openCase(page, "line.yaml");
  await giveFiles(page, { "m.csv": "name,cr\nOrc,1\n" });
  await press(page, /^Bestiary/);
  await chooseTab(page, "Text");
  await page.getByRole("textbox", { name: "Scenario text" }).press("Control+f");
  await page.keyboard.type("orc");
  await page.keyboard.press("Control+z");
  assert.deepEqual(Object.keys(await scenarioFiles(page)), ["m.csv", "line.yaml"]);
  await page.locator("body").dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  assert.equal(await scenarioText(page), LINE);
});
