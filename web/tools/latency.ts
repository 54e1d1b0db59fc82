// Prints how soon the page answers for each example, in milliseconds: `npm run latency`.

import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";
import { browserPath, PAGE, SCENARIOS } from "./paths";

const MOVES = 21;

/** From a move of a slider until the odds are in this state and the frame has been drawn. */
function timeMove(page: Page, size: number, state: "rough" | "final"): Promise<number> {
  return page
    .locator("input[type=range]")
    .first()
    .evaluate(
      async (slider: HTMLInputElement, wanted) => {
        const odds = document.querySelector("#odds") ?? document;
        const answered = new Promise((resolve) => {
          new MutationObserver(() => {
            if (document.querySelector(`#odds[data-state=${wanted.state}]`)) {
              requestAnimationFrame(() => setTimeout(resolve));
            }
          }).observe(odds, { attributeFilter: ["data-state"] });
        });
        const start = performance.now();
        slider.valueAsNumber = wanted.size;
        slider.dispatchEvent(new Event("input"));
        await answered;
        return Math.round(performance.now() - start);
      },
      { size, state },
    );
}

/** The pauses differ, so that moves catch the page at every stage of its work on the last. */
async function measure(page: Page, example: string): Promise<Record<string, number | undefined>> {
  await page.getByRole("button", { name: "Scenarios" }).click();
  await page.locator("#examples").getByText(example, { exact: true }).click();
  const million = await timeMove(page, 1, "final");
  const times = [];
  for (let move = 0; move < MOVES; move++) {
    times.push(await timeMove(page, 0.9 + move / 100, "rough"));
    await page.waitForTimeout(move * 25);
  }
  times.sort((a, b) => a - b);
  return { "first, median": times[MOVES >> 1], "first, worst": times.at(-1), million };
}

const browser = await chromium.launch({ executablePath: browserPath() });
const page = await browser.newPage();
await page.goto(pathToFileURL(PAGE).href);
const loaded = await page.waitForFunction(
  () => document.querySelector("#verdict:not(:empty)") && performance.now(),
);
console.log(
  `From opening the page to its first odds: ${Number(await loaded.jsonValue()).toFixed()}`,
);

const rows: Record<string, unknown> = {};
for (const example of readdirSync(SCENARIOS).filter((name) => name.endsWith(".yaml"))) {
  rows[example] = await measure(page, example);
}
console.table(rows);
await browser.close();
