// The site in WebKit, which is Safari's engine, driven through Debian's WebKitWebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { PAGE_URL, PATIENCE_MS, warodds } from "./browser";
import { hostSite } from "./hosting";

type Send = (path: string, body: object) => Promise<unknown>;

/** Tries until `attempt` gives something. */
async function until<Result>(what: string, attempt: () => Promise<Result>): Promise<Result> {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS;) {
    const result = await attempt().catch(() => undefined);
    if (result) {
      return result;
    }
    await setTimeout(100);
  }
  assert.fail(`gave up waiting for ${what}`);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Gives a function that sends WebDriver's commands to a new browser. */
async function launch(t: TestContext): Promise<Send> {
  const port = await freePort();
  const command = ["--auto-servernum", "WebKitWebDriver", `--port=${port}`];
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("xvfb-run", command, { env, detached: true, stdio: "ignore" });
  await once(driver, "spawn");
  t.after(() => process.kill(-Number(driver.pid)));
  const send: Send = async (path, body) => {
    const request = { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, request);
    const { value } = (await response.json()) as { value: unknown };
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  await until("the driver", () => fetch(`http://127.0.0.1:${port}/status`));
  const { sessionId } = (await send("", { capabilities: {} })) as { sessionId: string };
  return (path, body) => send(`/${sessionId}${path}`, body);
}

test("in WebKit a battle is built and kept, offline and through an update", async (t) => {
  const send = await launch(t);
  const see = (expression: string): Promise<unknown> =>
    until(expression, () => send("/execute/sync", { script: `return ${expression}`, args: [] }));
  const act = async (xpath: string, action: string, body = {}): Promise<void> => {
    const found = await until(xpath, () => send("/element", { using: "xpath", value: xpath }));
    await send(`/element/${String(Object.values(found as object)[0])}/${action}`, body);
  };
  const press = (label: string): Promise<void> =>
    act(`//button[starts-with(normalize-space(), "${label}")]`, "click");
  const report = 'document.querySelector("#odds [data-state=final] > .report").shadowRoot';
  const seeOdds = (text: string): Promise<unknown> =>
    see(`${report}.textContent.includes(${JSON.stringify(text)})`);

  await send("/window/rect", { width: 1280, height: 900 });
  await send("/url", { url: PAGE_URL });
  const { verdict } = JSON.parse(warodds(["run", "../scenarios/keep-at-dawn.yaml", "--json"])) as {
    verdict: string;
  };
  await seeOdds(verdict);

  const host = await hostSite(t);
  await send("/url", { url: host.url });
  await see("navigator.serviceWorker.controller !== null");
  await press("New");
  await press("War Machine");
  await seeOdds("Attackers");
  await act(`//input[@aria-label="Army's name"]`, "value", { text: " of the north" });
  await seeOdds("Defenders of the north");

  host.isDown = true;
  await send("/refresh", {});
  await seeOdds("Defenders of the north");
  await see('document.querySelector(".offer").textContent.includes("seven days")');

  host.isDown = false;
  host.publish();
  await see('document.dispatchEvent(new Event("visibilitychange"))');
  await press("Update");
  await see('document.documentElement.hasAttribute("data-new")');
  await seeOdds("Defenders of the north");
});
