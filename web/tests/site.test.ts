// The site: installable, offline, through an update, and beside the one file.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { chooseTab, downloaded, field, finalReport, giveFiles, PAGE_URL } from "./browser";
import { pageTest, part, PHONE, press, reload, startNew, useWholeBrowser } from "./browser";
import { hostSite } from "./hosting";

useWholeBrowser();

const ONLINE = { offline: false };
const IPHONE = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Version/18.0 Mobile/15E148 Safari/604.1";

async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

async function makeWolves(page: Page): Promise<void> {
  await startNew(page, "War Machine");
  await field(part(page, "Attackers"), "Army's name").fill("Wolves");
  await page.getByRole("region", { name: "Wolves", exact: true }).waitFor();
}

function isNew(page: Page): Promise<boolean> {
  return page.evaluate(() => document.documentElement.hasAttribute("data-new"));
}

pageTest(
  "the site can be installed, and then works with no network",
  async (page, t) => {
    const host = await hostSite(t);
    await visit(page, host.url);
    const devtools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    const errors = installabilityErrors.map(({ errorId }) => errorId);
    assert.deepEqual(
      errors.filter((error) => error !== "in-incognito"),
      [],
    );
    assert.deepEqual((await devtools.send("Page.getAppManifest")).errors, []);
    await makeWolves(page);
    assert.equal(await page.locator(".offer").count(), 0);

    host.isDown = true;
    for (const address of ["", "index.html", "?from=chat"]) {
      await page.goto(host.url + address);
      assert.match(await finalReport(page, "odds"), /Wolves/);
    }
  },
  ONLINE,
);

pageTest(
  "an update is offered, leaves a game alone until it is taken, and keeps the game",
  async (page, t) => {
    const host = await hostSite(t);
    await visit(page, host.url);
    await chooseTab(page, "Play");
    const die = page.locator("#play").getByRole("button", { name: "14", exact: true });
    const first = await page.locator("#play .asked").innerText();
    await die.click();
    const request = page.locator("#play .asked");
    const asked = await request.innerText();
    assert.notEqual(asked, first);
    const other = await page.context().newPage();
    await visit(other, host.url);

    host.publish();
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await press(page.locator(".offer"), "Later");
    assert.equal(await isNew(page), false);
    await reload(page);
    assert.equal(await isNew(page), false);

    host.isDown = true;
    await Promise.all([page.waitForEvent("load"), press(page, "Update")]);
    assert.equal(await isNew(page), true);
    await chooseTab(page, "Play");
    assert.equal(await request.innerText(), asked);
    assert.equal(await page.locator(".offer").count(), 0);
    assert.equal((await page.evaluate(() => caches.keys())).length, 1);

    assert.equal(await isNew(other), false);
    await Promise.all([other.waitForEvent("load"), press(other, "Update")]);
    assert.equal(await isNew(other), true);
  },
  ONLINE,
);

pageTest(
  "an iPhone is reminded to back up, and the backup moves the work from the site to the file",
  async (page, t) => {
    await visit(page, (await hostSite(t)).url);
    await makeWolves(page);
    await reload(page);
    assert.match(await page.locator(".offer").innerText(), /seven days/);
    const { name, bytes } = await downloaded(page, () => press(page, "Back up"));
    await page.locator(".offer").waitFor({ state: "detached" });
    await press(page, "Scenarios");
    assert.match(await page.locator(".keeping").innerText(), /Home Screen.*last backup was on/);

    await page.goto(PAGE_URL);
    await giveFiles(page, { [name]: bytes });
    await page.getByText("Restored 1 scenario").waitFor();
  },
  { ...ONLINE, ...PHONE, userAgent: IPHONE },
);
