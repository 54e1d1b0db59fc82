// The page on a small phone, by keyboard and screen reader, and as a file to pass on.

import axe from "axe-core";
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { PAGE } from "../tools/paths";
import { caseText, chooseTab, field, finalReport, openCase, openFiles, pageTest } from "./browser";
import { fightFewBattles, part, PHONE, press, scenarioText } from "./browser";

const ANSWERS = ["Odds", "Balance", "Advice", "What matters", "Sweep", "Compare", "Replay", "Sums"];
const LONG_NAME = "Horde".repeat(12);

/** Has a variant, and a name that is longer than a phone is wide. */
function awkward(name: string, army: string): Record<string, string> {
  const text = `${caseText(name)}variants: {${LONG_NAME}: {${army}.scale: 2}}\n`;
  return { "a.yaml": text.replaceAll(army, LONG_NAME) };
}

/** Goes through the editors, every screen and the dialogs. */
async function onEveryScreen(page: Page, look: (name: string) => Promise<void>): Promise<void> {
  const isNarrow = await page.locator(".dock").isVisible();
  await look("Armies");
  for (const editor of ["War", "Text"]) {
    await chooseTab(page, editor);
    await look(editor);
  }
  if (isNarrow) {
    await press(page, "Answers");
  }
  for (const tab of ANSWERS) {
    await chooseTab(page, tab);
    await page.locator(".answer:visible:not([data-state=stale])").waitFor();
    await look(tab);
  }
  await (isNarrow ? press(page, "Play") : chooseTab(page, "Play"));
  await page.locator("#play .game:not([data-state=stale])").waitFor();
  await look("Play");
  for (const dialog of ["New", "Scenarios"]) {
    await press(page, dialog);
    await look(dialog);
    await press(page, "Close");
  }
}

/** A wide window has the form beside every screen, and it need be checked only once. */
async function faultsOfAccess(page: Page, screen: string, rules?: string[]): Promise<string[]> {
  const exclude = ["Armies", "War", "Text"].includes(screen) ? ["#results"] : ["#scenario"];
  const { violations } = await page.evaluate(
    ({ context, runOnly }) =>
      (Reflect.get(window, "axe") as typeof axe).run(context, {
        runOnly,
        resultTypes: ["violations"],
      }),
    { context: { exclude }, runOnly: rules },
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html }) => `${screen}: ${id}: ${html.slice(0, 120)}`),
  );
}

function overflowing(page: Page): Promise<string[]> {
  return page
    .locator("html, #build, #war, .screens, dialog")
    .evaluateAll((all) =>
      all
        .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
        .map(({ tagName }) => tagName),
    );
}

for (const [colorScheme, name, army] of [
  ["light", "line.yaml", "Horde"],
  ["dark", "guards-orcs.yaml", "Orcs"],
] as const) {
  pageTest(
    `axe-core finds no fault on any ${colorScheme} screen`,
    async (page) => {
      await openFiles(page, awkward(name, army));
      await press(page, "Pin these odds");
      await page.evaluate(axe.source);
      const rules = colorScheme === "dark" ? ["color-contrast"] : undefined;
      const faults: string[] = [];
      await onEveryScreen(
        page,
        async (screen) => void faults.push(...(await faultsOfAccess(page, screen, rules))),
      );
      assert.deepEqual(faults, []);
    },
    { colorScheme },
  );
}

pageTest(
  "at 320 pixels nothing is off to the side, and the odds are in view of the form",
  async (page) => {
    await openFiles(page, awkward("line.yaml", "Horde"));
    await page.locator(".glance[data-state=final]").waitFor();
    const glance = await page.locator(".glance").boundingBox();
    assert.ok(glance && glance.y + glance.height < PHONE.viewport.height);
    await onEveryScreen(page, async (screen) => {
      assert.deepEqual(await overflowing(page), [], screen);
    });
  },
  { ...PHONE, viewport: { ...PHONE.viewport, width: 320 } },
);

/** Three battles on each of ten days, the third of which depends on the day before. */
function thirtyBattles(): string {
  const forces = Array.from({ length: 12 }, (_, index) => `F${index}: {troops: 900, br: 80}`);
  const battles = Array.from({ length: 30 }, (_, index) => {
    const condition = index > 3 && index % 3 === 2 ? `, if: {B${index - 5}: Red}` : "";
    const present = `{with: [F${index % 12}, F11]}`;
    return `    B${index}: {day: ${7 * Math.floor(index / 3)}${condition}, Red: ${present}, Blue: ${present}}\n`;
  });
  const army = `{forces: {${forces.join(", ")}}}`;
  return `rules: war-machine
armies: {Red: ${army}, Blue: ${army}}
events: {${LONG_NAME}: {Red.modifier: add 5, Red.situation: add holding, Blue.forces.F0: null}}
war:
  battles:
${battles.join("")}    ${LONG_NAME}: {day: 99, Red: {joins: [F10]}}
`;
}

pageTest(
  "a war of 30 battles and an event fit a small phone, and axe-core finds no fault",
  async (page) => {
    await openFiles(page, { "a.yaml": thirtyBattles() });
    await fightFewBattles(page);
    await page.evaluate(axe.source);
    await press(page, /^Events/);
    await press(page, /^HordeHorde/);
    assert.deepEqual(await faultsOfAccess(page, "Armies"), []);
    assert.deepEqual(await overflowing(page), []);
    await chooseTab(page, "War");
    await press(page, /^B8 /);
    await field(page.getByRole("region", { name: "Who fights for Red" }), "F9 at B29").check();
    await page.locator(".twice").first().waitFor();
    await page.locator(".glance[data-state=final]").waitFor();
    assert.deepEqual(await faultsOfAccess(page, "War"), []);
    assert.deepEqual(await overflowing(page), []);
    assert.match(await scenarioText(page), /B29: .*Red: \{with: \[F5, F9, F11\]/);
  },
  { ...PHONE, viewport: { ...PHONE.viewport, width: 320 } },
);

async function tabTo(page: Page, target: Locator): Promise<void> {
  const element = await target.elementHandle();
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press("Tab");
    if (await element?.evaluate((wanted) => wanted.matches(":focus"))) {
      return;
    }
  }
  assert.fail(`Tab never reaches ${target.toString()}`);
}

pageTest(
  "the keyboard works the form, its help and the tabs, and leaves the editor",
  async (page) => {
    await openCase(page, "line.yaml");
    const alliance = part(page, "Alliance");
    await tabTo(page, field(alliance, "Terrain advantage"));
    await page.keyboard.press("F1");
    await page.locator(".help-text:popover-open").waitFor();
    await page.keyboard.press("Escape");
    await tabTo(page, alliance.getByLabel("Fearless"));
    await page.keyboard.press("Space");
    await tabTo(page, alliance.getByRole("button", { name: "Add Retreat" }));
    await page.keyboard.press("Enter");
    await page.locator("input:focus").waitFor();
    await page.keyboard.type("2");
    assert.match(await scenarioText(page), /fearless[^]*retreat_at: 2/);

    await tabTo(page, page.getByRole("tab", { name: "Armies" }));
    await page.keyboard.press("ArrowLeft");
    await tabTo(page, page.getByRole("textbox", { name: "Scenario text" }));
    await page.keyboard.press("Escape");
    await tabTo(page, page.getByRole("tab", { name: "Odds" }));
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    assert.match(await finalReport(page, "sums"), /tokens/i);
  },
);

pageTest("the page carries the licences of what is in it", async (page) => {
  await press(page, "Licences");
  const notices = (await page.getByRole("dialog").textContent()) ?? "";
  const owners = [
    "Robert Gamble",
    "Kirill Simonov",
    "Rich Felker",
    "Dave Gamble",
    "Troy D. Hanson",
    "Steven G. Johnson",
    "Marijn Haverbeke",
    "Jason Miller",
  ];
  assert.deepEqual(
    owners.filter((owner) => !notices.includes(owner)),
    [],
  );
  assert.match(notices, /GNU LESSER GENERAL PUBLIC LICENSE/);
});

test("the page is under 2 MB", () => {
  assert.ok(statSync(PAGE).size < 2_000_000);
});

pageTest("on paper the whole answer is there, and not the form", async (page) => {
  await finalReport(page, "odds");
  await page.emulateMedia({ media: "print" });
  const report = await page.locator("#odds .answer > .report").boundingBox();
  const length = await page.evaluate(() => document.body.offsetHeight);
  assert.ok(report && report.height > 720 && report.y + report.height <= length + 1);
  assert.ok(await page.locator("#scenario").isHidden());
});
