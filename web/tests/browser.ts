// The built page in Chromium, used as a person would use it, and the program to compare it with.

import { strFromU8, unzipSync } from "fflate";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, type Browser, type BrowserContextOptions } from "playwright-core";
import type { Locator, Page } from "playwright-core";
import { BARE_CHROMIUM, browserPath, PAGE, ROOT } from "../tools/paths";

export const PAGE_URL = pathToFileURL(PAGE).href;
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const PROGRAM = process.env.WARODDS ?? join(ROOT, "build/warodds");

/** How long a test waits for any one thing. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);

export type Files = Record<string, string | Uint8Array>;
type Scope = Page | Locator;

let launched: Promise<Browser> | undefined;

after(async () => (await launched)?.close());

/** For a file whose tests need more than BARE_CHROMIUM has. */
export function useWholeBrowser(): void {
  launched = chromium.launch({ executablePath: browserPath() });
}

/** A test on a fresh profile with no network. Any error in the page fails it. */
export function pageTest(
  name: string,
  body: (page: Page, t: TestContext) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  test(name, async (t) => {
    launched ??= chromium.launch({ executablePath: browserPath(BARE_CHROMIUM) });
    const context = await (await launched).newContext({ offline: true, ...options });
    t.after(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (message) => faults.push(message.text()));
    const page = await context.newPage();
    await page.goto(PAGE_URL);
    await page.getByRole("main").waitFor();
    await body(page, t).catch(async (error: unknown) => {
      t.diagnostic(
        `The page says: ${(await page.locator("#mistake, .notice").allInnerTexts()).join(" ")}`,
      );
      throw error;
    });
    assert.deepEqual(faults, []);
  });
}

// The command line

export function casePath(name: string): string {
  return join(ROOT, "tests/cases", name);
}

export function caseText(name: string): string {
  return readFileSync(casePath(name), "utf8");
}

export function warodds(args: string[], input?: string, cwd?: string): string {
  return execFileSync(PROGRAM, args, { input, cwd, encoding: "utf8", stdio: "pipe" });
}

/** The tables that the program writes, in a folder that has these files. */
export function tablesOf(args: string[], files: Files): Record<string, string> {
  const folder = mkdtempSync(join(tmpdir(), "warodds-"));
  try {
    for (const [name, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), contents);
    }
    warodds([...args, "--out", "out"], undefined, folder);
    const names = readdirSync(join(folder, "out")).filter((name) => name.endsWith(".csv"));
    return Object.fromEntries(
      names.map((name) => [name, readFileSync(join(folder, "out", name), "latin1")]),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// Doing things

export function press(scope: Scope, name: string | RegExp): Promise<void> {
  return scope.getByRole("button", { name, exact: true }).click();
}

/** Opens a menu, and picks from it. */
export async function pick(scope: Scope, menu: string, action: string): Promise<void> {
  await press(scope, menu);
  await press(scope.locator(":popover-open"), action);
}

export function chooseTab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name, exact: true }).click();
}

export function field(scope: Scope, label: string): Locator {
  return scope.getByLabel(label, { exact: true });
}

/** A part of the form: an army, and then the groups inside it. */
export function part(page: Page, army: string, ...groups: string[]): Locator {
  return groups.reduce(
    (outer, name) => outer.getByRole("group", { name, exact: true }),
    page.getByRole("region", { name: army, exact: true }),
  );
}

/** Answers the file chooser that `action` opens. */
export async function giveFiles(
  page: Page,
  files: Files,
  action = () => press(page, "Open"),
): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, data]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(data),
    })),
  );
}

/** Opens a scenario, with any files of its own, and waits until it is the one on show. */
export async function openFiles(page: Page, files: Files): Promise<void> {
  const editor = await page.locator("#build").elementHandle();
  await giveFiles(page, files);
  await page.waitForFunction((old) => !old?.isConnected, editor);
}

export function openCase(page: Page, name: string): Promise<void> {
  return openFiles(page, { [name]: caseText(name) });
}

export async function openExample(page: Page, name: string): Promise<void> {
  await press(page, "Scenarios");
  await page.locator(`#examples [data-file="${name}"]`).click();
}

export async function startNew(page: Page, rules: "Token battle" | "War Machine"): Promise<void> {
  await press(page, "New");
  await press(page.getByRole("dialog"), new RegExp(`^${rules}`));
}

export async function typeAtEnd(page: Page, text: string): Promise<void> {
  await chooseTab(page, "Text");
  await page.getByRole("textbox", { name: "Scenario text" }).press("Control+End");
  await page.keyboard.insertText(text);
}

/** For a test of the form, which need not wait for fine odds after every edit. */
export async function fightFewBattles(page: Page): Promise<void> {
  const isNarrow = await page.locator(".dock").isVisible();
  if (isNarrow) {
    await press(page, "Answers");
  }
  await press(page, /Dice/);
  await page.getByRole("radio", { name: /^This many/ }).check();
  await page.getByRole("spinbutton", { name: /^This many/ }).fill("500");
  await press(page, "Use these");
  if (isNarrow) {
    await press(page, "Armies");
  }
}

export function pasteInto(box: Locator, text: string): Promise<void> {
  return box.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

/** Presses a button that adds something, and types its name. */
export async function addEntry(
  page: Page,
  scope: Scope,
  button: string,
  name: string,
): Promise<void> {
  await press(scope, button);
  await page.locator("input.name:focus").waitFor();
  await page.keyboard.type(name);
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.getByRole("main").waitFor();
}

// Seeing what came of it

/** The final answer on the screen with this id, as text. */
export function finalReport(page: Page, screen: string): Promise<string> {
  return page
    .locator(`#${screen} .answer[data-state=final]:visible > .report`)
    .evaluate(({ shadowRoot }) =>
      [...(shadowRoot?.querySelectorAll<HTMLElement>(":host > :not(style)") ?? [])]
        .map(({ innerText }) => innerText)
        .join("\n"),
    );
}

export async function downloaded(
  page: Page,
  action: () => Promise<void>,
): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The scenario and its files, as they are once its download has been unpacked. */
export async function scenarioFiles(page: Page): Promise<Record<string, Uint8Array>> {
  const { name, bytes } = await downloaded(page, () => pick(page, "Share", "Download as one file"));
  return name.endsWith(".zip") ? unzipSync(bytes) : { [name]: bytes };
}

export async function scenarioText(page: Page): Promise<string> {
  return strFromU8(Object.values(await scenarioFiles(page)).at(-1) ?? new Uint8Array());
}

/** The tables of the screen in view are those of this command on the downloaded scenario. */
export async function assertSameTables(
  page: Page,
  command: string,
  ...options: string[]
): Promise<void> {
  // The odds of a war stop short of a run's million.
  const goOn = page.locator("#odds").getByRole("button", { name: "Go on" });
  if (command === "run" && (await finalReport(page, "odds")) && (await goOn.isVisible())) {
    await goOn.click();
  }
  const { bytes } = await downloaded(page, () => pick(page, "Take away", "Tables, as CSV"));
  const tables = Object.entries(unzipSync(bytes)).map(([name, csv]) => [
    name,
    strFromU8(csv, true),
  ]);
  const files = await scenarioFiles(page);
  const expected = tablesOf([command, Object.keys(files).at(-1) ?? "", ...options], files);
  assert.ok(tables.length > 0);
  assert.deepEqual(Object.fromEntries(tables), expected);
}

/** Waits until an army's sums are these. */
export function sumsAre(page: Page, army: string, sums: RegExp): Promise<void> {
  return part(page, army).locator(".sums").filter({ hasText: sums }).first().waitFor();
}

/** One of the scenario's files, with a character for each byte. */
export async function fileText(page: Page, file: string): Promise<string> {
  return strFromU8((await scenarioFiles(page))[file] ?? new Uint8Array(), true);
}

/** The win rates of 2,000 battles, which are the same for two texts of one scenario. */
export function winRates(text: string): string {
  return warodds(["run", "-", "-n", "2000", "--csv", "win_rates"], text);
}
