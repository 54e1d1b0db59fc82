// A copy of the site outside the checkout, in a folder of a static host that can go down.

import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import type { TestContext } from "node:test";
import { SITE } from "../tools/paths";

const FOLDER = "/games/warodds/";
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".png": "image/png",
  ".webmanifest": "application/manifest+json",
};

export interface Host {
  url: string;
  isDown: boolean;
  /** Puts up a version whose <html> has the attribute `data-new`. */
  publish(): void;
}

/** Like many hosts, it redirects index.html to its folder. */
export async function hostSite(t: TestContext): Promise<Host> {
  const root = mkdtempSync(join(tmpdir(), "warodds-"));
  cpSync(SITE, join(root, FOLDER), { recursive: true });
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url ?? "", host.url);
    const file = join(root, pathname.replace(/\/$/, "/index.html"));
    if (host.isDown) {
      request.destroy();
    } else if (pathname.endsWith("index.html")) {
      response.writeHead(308, { Location: `./${search}` }).end();
    } else if (existsSync(file)) {
      const headers = { "Content-Type": TYPES[extname(file)], "Cache-Control": "no-store" };
      response.writeHead(200, headers).end(readFileSync(file));
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close().closeAllConnections();
    rmSync(root, { recursive: true });
  });
  const replaceIn = (name: string, old: string, text: string): void => {
    const file = join(root, FOLDER, name);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, text));
  };
  const host: Host = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    isDown: false,
    publish() {
      replaceIn("index.html", '<html lang="en">', '<html lang="en" data-new>');
      replaceIn("service-worker.js", "version-", "version-2-");
    },
  };
  return host;
}
