// Prints how soon the page answers each question for each example, in milliseconds: the first
// answer, and after a slash the final one. `npm run latency [EXAMPLE...]`.

import { pathToFileURL } from "node:url";
import { chromium, type Locator, type Page } from "playwright-core";
import { browserPath, PAGE } from "./paths";

const EDITS = 9;
const QUESTIONS = ["balance", "advice", "events", "sensitivity", "sweep", "compare", "replay"];

/** Clicks a button or types a letter in a box. Gives the time until the answer in `screen` is rough
 * or final and has been drawn, and unless `firstOnly` the time until it is final. */
function timeAnswer(control: Locator, screen: string, firstOnly = false): Promise<number[]> {
  return control.evaluate(
    async (element: HTMLElement, { scope, isBrief }) => {
      const start = performance.now();
      if (element instanceof HTMLInputElement) {
        element.value += "!";
        element.dispatchEvent(new Event("input"));
      } else {
        element.click();
      }
      const times = [];
      for (const states of ["rough final failed", "final failed"].slice(0, isBrief ? 1 : 2)) {
        let state;
        do {
          await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
          state = document.querySelector<HTMLElement>(`#${scope} [data-state]`)?.dataset.state;
        } while (state && !states.includes(state));
        times.push(state ? Math.round(performance.now() - start) : NaN);
      }
      return times;
    },
    { scope: screen, isBrief: firstOnly },
  );
}

function median(times: number[]): number {
  return times.sort((a, b) => a - b)[times.length >> 1] ?? NaN;
}

/** The pauses differ, so that edits catch the page at every stage of its work on the last. */
async function timeEdits(page: Page): Promise<string> {
  const title = page.getByLabel("Title", { exact: true });
  const firsts = [];
  for (let edit = 0; edit < EDITS; edit++) {
    firsts.push(...(await timeAnswer(title, "odds", true)));
    await page.waitForTimeout(edit * 40);
  }
  const [, final = NaN] = await timeAnswer(title, "odds");
  return `${median(firsts)} / ${final}`;
}

/** From the end of a round to its odds. A battle without rounds is rolled to its end. */
async function timePlay(page: Page): Promise<number | undefined> {
  await timeAnswer(page.locator("#play-tab"), "play");
  const roll = page.locator("#play .menu button", { hasText: "Roll the rest of" }).first();
  return (await roll.count()) > 0 ? (await timeAnswer(roll, "play"))[0] : undefined;
}

async function measure(page: Page, example: string): Promise<Record<string, unknown>> {
  await page.locator("#odds-tab").click();
  await page.getByRole("button", { name: "Scenarios" }).click();
  await page.locator(`#examples [data-file="${example}"]`).click();
  const row: Record<string, unknown> = { edit: await timeEdits(page) };
  for (const question of QUESTIONS) {
    const times = await timeAnswer(page.locator(`#${question}-tab`), question);
    row[question] = times.filter(Number.isFinite).join(" / ");
  }
  return { ...row, play: await timePlay(page) };
}

const browser = await chromium.launch({ executablePath: browserPath() });
const page = await browser.newPage();
await page.goto(pathToFileURL(PAGE).href);
const loaded = await page.waitForFunction(
  () => document.querySelector(".report") && performance.now(),
);
console.log(
  `From opening the page to its first odds: ${Number(await loaded.jsonValue()).toFixed()}`,
);

await page.getByRole("button", { name: "Scenarios" }).click();
const examples = await page
  .locator("#examples .card")
  .evaluateAll((cards) => cards.map(({ dataset }) => dataset.file ?? ""));
await page.keyboard.press("Escape");

const rows: Record<string, unknown> = {};
for (const example of process.argv.length > 2 ? process.argv.slice(2) : examples) {
  rows[example] = await measure(page, example);
}
console.table(rows);
await browser.close();
