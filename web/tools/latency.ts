// Prints how soon the page opens, and how soon it answers each question for each example, in
// milliseconds: the first answer, and after a slash the final one.
//
// `npm run latency [EXAMPLE...]`, or `npm run latency opening`. PAGE names another page to time.

import { pathToFileURL } from "node:url";
import { chromium, type Browser, type Locator, type Page } from "playwright-core";
import { browserPath, PAGE } from "./paths";

const EDITS = 9;
const OPENINGS = 9;
const PAGE_URL = pathToFileURL(process.env.PAGE ?? PAGE).href;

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
          const answers = document.querySelectorAll<HTMLElement>(`#${scope} [data-state]`);
          state = [...answers].find((answer) => answer.checkVisibility())?.dataset.state;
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
  const shown = (times: number[]): string => times.filter(Number.isFinite).join(" / ");
  const tabs = page.locator("#results .strip [role=tab]:not(#odds-tab, #play-tab)");
  for (const tab of await tabs.all()) {
    const screen = (await tab.getAttribute("aria-controls")) ?? "";
    row[screen] = shown(await timeAnswer(tab, screen));
    const verify = page.locator("#compare button[aria-pressed=false]:visible", {
      hasText: "Expectations",
    });
    if ((await verify.count()) > 0) {
      row.verify = shown(await timeAnswer(verify, screen));
    }
  }
  return { ...row, play: await timePlay(page) };
}

interface Scheduler {
  postTask(task: () => unknown, options: { priority: string }): void;
}

/** From the start of loading until the odds, and then the form too, have been drawn. */
async function timeOpening(browser: Browser): Promise<[odds: number, form: number]> {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    for (const part of [".report", "#build input"]) {
      new MutationObserver((_, observer) => {
        if (document.querySelector(part)) {
          observer.disconnect();
          // An urgent task that is posted during a frame is the first to run once that is drawn.
          const { scheduler } = window as unknown as { scheduler: Scheduler };
          const mark = performance.mark.bind(performance, part, {});
          requestAnimationFrame(() => scheduler.postTask(mark, { priority: "user-blocking" }));
        }
      }).observe(document, { childList: true, subtree: true });
    }
  });
  await page.goto(PAGE_URL);
  await page.waitForTimeout(1000);
  const drawn = async (part: string): Promise<number> => {
    const mark = await page.waitForFunction(
      (name) => performance.getEntriesByName(name)[0]?.startTime,
      part,
    );
    return Math.round(Number(await mark.jsonValue()));
  };
  const times: [number, number] = [await drawn(".report"), await drawn("#build input")];
  await page.close();
  return times;
}

async function printOpenings(browser: Browser): Promise<void> {
  const times = [];
  for (let opening = 0; opening < OPENINGS; opening++) {
    times.push(await timeOpening(browser));
  }
  console.log(`Opening, as the median of ${OPENINGS} first visits:`, {
    odds: median(times.map(([odds]) => odds)),
    form: median(times.map(([, form]) => form)),
  });
}

async function printQuestions(browser: Browser, chosen: string[]): Promise<void> {
  const page = await browser.newPage();
  await page.goto(PAGE_URL);
  await page.getByRole("button", { name: "Scenarios" }).click();
  const examples = await page
    .locator("#examples .card")
    .evaluateAll((cards) => cards.map(({ dataset }) => dataset.file ?? ""));
  await page.keyboard.press("Escape");
  const rows: Record<string, unknown> = {};
  for (const example of chosen.length > 0 ? chosen : examples) {
    rows[example] = await measure(page, example);
  }
  console.table(rows);
}

const chosen = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: browserPath() });
if (chosen.length === 0 || chosen[0] === "opening") {
  await printOpenings(browser);
}
if (chosen[0] !== "opening") {
  await printQuestions(browser, chosen);
}
await browser.close();
