import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const DIST = new URL("../dist/", import.meta.url);
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** Like many static hosts, the server has the page in a subfolder. */
const FOLDER = "/games/niblick/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

export interface Visit extends BrowserContextOptions {
  hash?: string;
  /** A script that runs before the page's own. */
  before?: string;
  /** The errors in the console that are meant. */
  expected?: RegExp;
}

/** Serves the built page on loopback. `asked` has the path of each request so far. */
export async function serve(): Promise<{ home: string; asked: string[] }> {
  const asked: string[] = [];
  const server = createServer(async ({ url = "" }, response) => {
    asked.push(url);
    const name = url.slice(FOLDER.length) || "index.html";
    const known = url.startsWith(FOLDER) && /^[\w.-]+$/.test(name);
    const file = known ? await readFile(new URL(name, DIST)).catch(() => undefined) : undefined;
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(file);
  });
  server.on("upgrade", ({ url = "" }, socket) => {
    asked.push(url);
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { home: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`, asked };
}

/** Serves the built page, and starts Chromium. */
export async function start() {
  const { home, asked } = await serve();
  assert.ok(process.env.CHROMIUM, "name a Chromium in CHROMIUM, as scripts/test-js does");
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

  /** Uses the page as a new visitor. It must log no error or warning, and ask nothing of any other place. */
  async function visit<T>(
    { hash = "", before, expected, ...options }: Visit,
    use: (page: Page) => Promise<T>,
  ): Promise<T> {
    const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => /error|warning/.test(message.type()) && faults.push(message.text()));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(home) && !url.startsWith("blob:")) faults.push(`a request for ${url}`);
    });
    try {
      if (before) await context.addInitScript(before);
      const page = await context.newPage();
      await page.goto(home + hash);
      await page.locator(".view:visible").waitFor();
      const result = await use(page);
      assert.deepEqual(
        faults.filter((fault) => !expected?.test(fault)),
        [],
      );
      return result;
    } finally {
      await context.close();
    }
  }

  return { home, asked, visit, stop: () => browser.close() };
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
  await page.locator("#share:not([data-pending])").waitFor();
  return page.evaluate(() => location.hash);
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.click(`#${name}-tab`);
  await page.locator(`#${name}`).waitFor();
}

/** Follows a link in the same window, as when it is pasted into the address bar. */
export async function follow(page: Page, hash: string): Promise<void> {
  await hashOf(page);
  await page.goto(new URL(hash, page.url()).href);
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.locator(".view:visible").waitFor();
}

/** Waits for a field to hold some text. */
export async function holds(page: Page, id: string, text: string): Promise<void> {
  const isHeld = ([id, text]: string[]) => document.querySelector<HTMLInputElement>(`#${id}`)?.value === text;
  await page.waitForFunction(isHeld, [id, text], { timeout: 10_000 }).catch(() => {});
  assert.equal(await page.inputValue(`#${id}`), text);
}

/** Replaces the text of one of the Judge tab's editors. */
export function write(page: Page, id: string, text: string): Promise<void> {
  return page.locator(`#${id} .cm-content`).fill(text);
}

export function v1(tab: string, fields: Record<string, string>): string {
  return `#v1/${tab}?${new URLSearchParams(fields)}`;
}

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** What a button puts on the clipboard. */
export async function copied(page: Page, id: string): Promise<string> {
  await page.click(`#${id}`);
  await shows(page, `#${id}`, "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function isInView(page: Page, selector: string): Promise<boolean> {
  const box = await page.locator(selector).boundingBox();
  const screen = page.viewportSize();
  if (!box || !screen) return false;
  return box.x >= 0 && box.y >= 0 && box.x + box.width <= screen.width && box.y + box.height <= screen.height;
}
