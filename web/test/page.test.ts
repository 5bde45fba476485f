import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { read } from "../../bindings/js/test/support.js";
import { DIST, hashOf, isInView, openTab, PHONE, press, reload, shows, start } from "./support.js";

const { asked, visit, stop } = await start();
after(stop);

test("the three puzzles load under 540 KB compressed, and the rest comes when it is wanted", (context) =>
  visit({}, async (page) => {
    const size = (path: string) =>
      gzipSync(readFileSync(new URL(basename(path).replace(/^niblick$/, "index.html"), DIST))).length;
    const added = async (action: () => Promise<unknown>) => {
      const seen = new Set(asked);
      await action();
      return [...new Set(asked)].filter((path) => !seen.has(path)).reduce((sum, path) => sum + size(path), 0);
    };
    asked.length = 0;
    const first = await added(async () => {
      await reload(page);
      for (const tab of ["lightning", "battle"]) await openTab(page, tab);
      await press(page, "Odds if both are shuffled");
      await shows(page, "#finding", "battles");
    });
    const balance = await added(async () => {
      await press(page, "Make the table");
      await shows(page, "#table", "battles");
    });
    const judge = await added(async () => {
      await openTab(page, "judge");
      await shows(page, "#verdict", "wrong");
    });
    context.diagnostic(
      `bytes with gzip: ${first} at first, ${balance} for a table, ${judge} for the Judge tab`,
    );
    assert.ok(first > 400_000 && first < 540_000);
  }));

test("the manual's links keep their meaning", () =>
  visit({}, async (page) => {
    const rows = [...read("docs/playground.md").matchAll(/^\| `(#v1\/(\w+).*?)` \| (.*?) \|$/gm)];
    assert.equal(rows.length, 4);
    for (const [, hash, puzzle, answer = ""] of rows) {
      await page.goto(new URL(hash ?? "", page.url()).href);
      await shows(page, `#${puzzle}-answer:visible`, answer);
    }
  }));

test("a broken link gets a message, and keeps the work", () =>
  visit({ ...PHONE, hash: "#v2/road/AAAA" }, async (page) => {
    await shows(page, "#notice", /could not be opened.*cut short/);
    await shows(page, "#road-answer", "Blue has the card");
    await press(page, "Clear");
    const broken = [
      ["#v3/road", "version v3"],
      ["#%E0%A4%A", "expected it to start with #v1/"],
      ["#v1/__proto__", "no tab"],
      ["#v1/road?player=<img src=x>", "found “<img src=x>”"],
      ["#v1/judge?challenge=chess", "expected the challenge"],
      ["#v1/battle?round=-1", "expected a round"],
      ["#v1/lightning?law=toString", "expected the law"],
    ] as const;
    for (const [hash, message] of broken) {
      await page.goto(new URL(hash, page.url()).href);
      await shows(page, "#notice", message);
    }
    await page.locator("footer").scrollIntoViewIfNeeded();
    assert.ok(await isInView(page, "#notice"));
    await press(page, "Dismiss");
    await shows(page, "#road-answer:visible", "Nobody has built a road yet.");
    assert.equal(await page.textContent("#notice"), "");
  }));

test("after a flood of changes, the link has the last", () =>
  visit({ hash: "#v1/battle" }, async (page) => {
    await page.evaluate(() => {
      for (let click = 0; click <= 210; click++)
        document.getElementById(click % 2 ? "previous" : "next")?.click();
    });
    await visit({ hash: await hashOf(page) }, (page) => shows(page, "#round-name", "Round 4"));
  }));

for (const [name, device] of [
  ["a desktop, in light", { colorScheme: "light" }],
  ["a phone, in dark", { ...PHONE, colorScheme: "dark" }],
] as const) {
  test(`on ${name}, each tab fits the width and passes axe's audit`, () =>
    visit({ ...device, reducedMotion: "reduce" }, async (page) => {
      await page.evaluate(axe.source);
      for (const puzzle of ["road", "battle", "lightning", "judge"]) {
        await openTab(page, puzzle);
        if (puzzle === "judge") await shows(page, "#verdict", "wrong");
        if (puzzle === "battle") {
          for (const question of ["Make the table", "Sweep"]) await press(page, question);
          for (const finding of ["#table table", "#sweep svg"]) await page.locator(finding).waitFor();
        }
        const { violations } = await page.evaluate<axe.AxeResults>(
          "axe.run({ preload: false, iframes: false })",
        );
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
          [],
        );
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.ok(width <= (page.viewportSize()?.width ?? 0), puzzle);
      }
    }));
}
