import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { read } from "../../bindings/js/test/support.js";
import { DIST, hashOf, PHONE, press, shows, start } from "./support.js";

const { visit, stop } = await start();
after(stop);

test("the whole page is under 400 KB compressed", (context) => {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  const total = sizes.reduce((a, b) => a + b);
  context.diagnostic(`${total} bytes with gzip`);
  assert.ok(total < 400_000);
});

test("the manual's links keep their meaning", () =>
  visit({}, async (page) => {
    const rows = [...read("docs/playground.md").matchAll(/^\| `(#v1\/(\w+).*?)` \| (.*?) \|$/gm)];
    assert.equal(rows.length, 3);
    for (const [, hash, puzzle, answer = ""] of rows) {
      await page.goto(new URL(hash ?? "", page.url()).href);
      await shows(page, `#${puzzle}-answer:visible`, answer);
    }
  }));

test("a broken link gets a message, and keeps the work", () =>
  visit({ hash: "#v1/road?board=13-4" }, async (page) => {
    await shows(page, "#link-error", /could not be opened.*line \d/);
    await shows(page, "#road-answer", "Blue has the card");
    await press(page, "Clear");
    const broken = [
      ["#v2/road", "version v2"],
      ["#%E0%A4%A", "expected it to start with #v1/"],
      ["#v1/__proto__", "no puzzle"],
      ["#v1/road?player=<img src=x>", "found “<img src=x>”"],
      ["#v1/battle?first=J", "is empty"],
      ["#v1/battle?rules=reach", "line 1"],
      ["#v1/battle?round=-1", "expected a round"],
      ["#v1/lightning?law=toString", "expected the law"],
    ] as const;
    for (const [hash, message] of broken) {
      await page.goto(new URL(hash, page.url()).href);
      await shows(page, "#link-error", message);
    }
    await page.getByRole("link", { name: "Longest Road" }).click();
    await shows(page, "#road-answer:visible", "Nobody has built a road yet.");
    assert.equal(await page.textContent("#link-error"), "");
  }));

test("after a flood of changes, the link has the last", () =>
  visit({ hash: "#v1/battle" }, async (page) => {
    await page.evaluate(() => {
      for (let click = 0; click <= 210; click++)
        document.getElementById(click % 2 ? "previous" : "next")?.click();
    });
    assert.match(await hashOf(page), /round=4/);
  }));

for (const [name, device] of [
  ["a desktop, in light", { colorScheme: "light" }],
  ["a phone, in dark", { ...PHONE, colorScheme: "dark" }],
] as const) {
  test(`on ${name}, each puzzle fits the width and passes axe's audit`, () =>
    visit({ ...device, reducedMotion: "reduce" }, async (page) => {
      await page.evaluate(axe.source);
      for (const puzzle of ["road", "battle", "lightning"]) {
        await page.click(`#${puzzle}-tab`);
        await page.locator(`#${puzzle}`).waitFor();
        const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
          [],
        );
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.ok(width <= (page.viewportSize()?.width ?? 0), puzzle);
      }
    }));
}
