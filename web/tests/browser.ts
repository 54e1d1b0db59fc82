// The built page in Chromium, used as a person would use it, and the program to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { browserPath, PAGE, ROOT } from "../tools/paths";

export const PAGE_URL = pathToFileURL(PAGE).href;

let launched: Promise<Browser> | undefined;

export function browser(): Promise<Browser> {
  launched ??= chromium.launch({ executablePath: browserPath() });
  return launched;
}

after(async () => (await launched)?.close());

/** A test on a fresh profile with no network. Any error in the page fails it. */
export function pageTest(
  name: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  test(name, async (t) => {
    const context = await (await browser()).newContext({ offline: true, ...options });
    t.after(() => context.close());
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().message));
    context.on("console", (message) => faults.push(message.text()));
    const page = await context.newPage();
    await page.goto(PAGE_URL);
    await page.locator(".army").first().waitFor();
    await body(page);
    assert.deepEqual(faults, []);
  });
}

export function casePath(name: string): string {
  return join(ROOT, "tests/cases", name);
}

export function caseText(name: string): string {
  return readFileSync(casePath(name), "utf8");
}

export function warodds(args: string[], input?: string): string {
  return execFileSync(join(ROOT, "build/warodds"), args, {
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Opens files through the Open button, and waits until the page names each. */
export async function openFiles(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  await chooseFiles(page, files);
  for (const name of Object.keys(files)) {
    await page.locator("#name, #files").getByText(name, { exact: true }).waitFor();
  }
}

export async function chooseFiles(
  page: Page,
  files: Record<string, string | Buffer>,
): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles(
    Object.entries(files).map(([name, data]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(data),
    })),
  );
}

export function openCase(page: Page, name: string): Promise<void> {
  return openFiles(page, { [name]: caseText(name) });
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export function chooseTab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

export async function typeAtEnd(page: Page, text: string): Promise<void> {
  await chooseTab(page, "Text");
  await page.getByRole("textbox", { name: "Scenario text" }).press("Control+End");
  await page.keyboard.insertText(text);
}

/** The final report in the panel with this id, as text. */
export async function finalReport(page: Page, panel: string): Promise<string> {
  return page.locator(`#${panel}[data-state=final] main`).innerText();
}

export async function downloaded(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

export async function scenarioText(page: Page): Promise<string> {
  return (await downloaded(page, "Download")).toString();
}
