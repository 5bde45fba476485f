import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const DIST = new URL("../dist/", import.meta.url);
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Like many static hosts, the server has the page in a subfolder. */
const FOLDER = "/games/niblick/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

export interface Visit extends BrowserContextOptions {
  hash?: string;
}

/** Serves the built page on loopback, and starts Chromium. */
export async function start() {
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.slice(FOLDER.length) || "index.html";
    const known = url.startsWith(FOLDER) && /^[\w.-]+$/.test(name);
    const file = known ? await readFile(new URL(name, DIST)).catch(() => undefined) : undefined;
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(file);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const home = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  assert.ok(process.env.CHROMIUM, "name a Chromium in CHROMIUM, as scripts/test-js does");
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

  /** Uses the page as a new visitor. It must log no error or warning, and ask nothing of any other place. */
  async function visit<T>({ hash = "", ...options }: Visit, use: (page: Page) => Promise<T>): Promise<T> {
    const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => /error|warning/.test(message.type()) && faults.push(message.text()));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(home) && !url.startsWith("blob:")) faults.push(`a request for ${url}`);
    });
    try {
      const page = await context.newPage();
      await page.goto(home + hash);
      await page.locator(".view:visible").waitFor();
      const result = await use(page);
      assert.deepEqual(faults, []);
      return result;
    } finally {
      await context.close();
    }
  }

  return { visit, stop: () => browser.close() };
}

/** Waits for an element to show some text, and fails with what it shows instead. */
export async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  const element = page.locator(selector);
  try {
    await element.filter({ hasText: text }).waitFor({ timeout: 20_000 });
  } catch {
    assert.fail(
      `${selector} should show ${text}, and has ${JSON.stringify(await element.allTextContents())}`,
    );
  }
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** The link in the address bar, once that has caught up with the page. */
export async function hashOf(page: Page): Promise<string> {
  await page.waitForFunction(
    () => location.href === document.querySelector<HTMLAnchorElement>("[aria-current=page]")?.href,
  );
  return page.evaluate(() => location.hash);
}
