// A result belongs to what is in the fields, and says no more than is known.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { read } from "../../bindings/js/test/support.js";
import { CLIPBOARD, copied, follow, PHONE, press, shows, start, v1, write } from "./support.js";

const { visit, stop } = await start();
after(stop);

const identity = (count: number) =>
  Array.from({ length: count }, (_, at) => `${at + 1} -> ${at + 1}`).join("\n");
const isEnabled = async (page: Page, id: string) =>
  (await page.getAttribute(`#${id}`, "aria-disabled")) !== "true";

test("an edit removes the verdict at once, results come one by one, and Stop keeps them", () =>
  visit(
    { hash: v1("judge", { tests: identity(20), code: "n=>n", timeout: "600" }), ...CLIPBOARD },
    async (page) => {
      await press(page, "Run");
      await shows(page, "#judge-answer", "Right on all 20 tests.");
      await write(page, "code", "n=>{for(;n>3;);return n}");
      assert.deepEqual(await page.locator("#judge-answer, #verdict").allTextContents(), ["Judging…", ""]);
      await shows(page, "#reading", /(right.*){3}/);
      await copied(page, "copy-post");
      await shows(page, "#notice", "has not passed");
      await press(page, "Stop");
      await shows(page, "#judge-answer", "Stopped: 3 of 20 tests ran, and none failed.");
      assert.equal(await page.locator("#reading td", { hasText: "right" }).count(), 3);
    },
  ));

test("a bad field leaves no result to use", () =>
  visit({ hash: "#v1/judge" }, async (page) => {
    await shows(page, "#verdict", "wrong");
    await page.check("#judge-exact");
    await page.check("#judge-unordered");
    await shows(page, "#judge-unordered-error", "cannot go with --exact");
    await shows(page, "#judge-answer", "A setting has an error");
    assert.equal(await page.locator("#report *, #reading *, #command:visible").count(), 0);
    assert.ok(!(await isEnabled(page, "copy-post")));

    await follow(page, "#v1/lightning");
    await page.fill("#depth", "deep");
    await shows(page, "#lightning.stale #lightning-answer", "The depth has an error");
    assert.ok(!(await isEnabled(page, "save-png")));
    await page.fill("#depth", "3");
    assert.ok(await isEnabled(page, "save-png"));
  }));

test("the hints join a stray road, and give the true reason where they cannot", () =>
  visit(
    { hash: "#v1/road?player=R&board=13-4-17-5-RR1R1R1R3R1R1R1R1R1-5R-21-4B-BB1B1B1B1B1B1B1B1-4-13" },
    async (page) => {
      await shows(page, "#advice", "The card is 1 road away.");
      assert.match((await page.getAttribute('[data-cell="5,10"]', "aria-label")) ?? "", /step 1 on the way/);
      await shows(page, "#advice", "No legal settlement would cut");
      await follow(page, "#v1/road?player=R&board=RB11-B3-17-5-21-6-9R1R9-5-17-4-13");
      await shows(
        page,
        "#advice",
        "nothing can be built from Red’s settlements, and 2 roads lead to none of them",
      );
    },
  ));

test("rules with an error are the only error", () => {
  const rules = read("examples/skirmish.toml").replace("health", "helth");
  return visit({ hash: v1("battle", { first: "Knight", second: "Ogre", rules }) }, async (page) => {
    await shows(page, "#rules-error", "helth");
    assert.equal(await page.locator("#battle .error:not(:empty)").count(), 1);
  });
});

test("a long table has the failures first, and a way to the rest", () =>
  visit({ hash: v1("judge", { tests: identity(250), code: "n=>n<222?n:0" }) }, async (page) => {
    await press(page, "Run");
    await shows(page, "#judge-answer", "29 of 250 tests failed");
    assert.equal(await page.locator("#reading td").first().textContent(), "222");
    await shows(page, "#reading", "200 of 250 rows");
    await press(page, "Show more");
    assert.equal(await page.locator("#reading tr").count(), 251);

    await follow(page, v1("battle", { first: "J", second: "K", range: "K.health=1..60 J.health=1..60" }));
    await press(page, "Sweep");
    await shows(page, "#sweep", "Exact: 3,600 battles.");
    await page.getByText("The figures").click();
    await press(page, "Show more");
    assert.equal(await page.locator("#sweep tr").count(), 3601);
  }));

test("a sweep takes a unit's name, says that it is sampled, and keeps its figures open", () =>
  visit({ hash: "#v1/battle" }, async (page) => {
    await page.evaluate(() => {
      const sweep = document.getElementById("sweep") as HTMLElement;
      const observer = new MutationObserver(() => {
        sweep.querySelector("summary")?.click();
        observer.disconnect();
      });
      observer.observe(sweep, { childList: true });
    });
    await page.fill("#range", "Free man.health=5..8, Jarl.health = 10..11");
    await press(page, "Sweep");
    await shows(page, "#sweep:not([aria-busy])", /In a sample.*Sampled: 160,000 battles/s);
    assert.equal(await page.locator("#sweep details[open] tr").count(), 9);
  }));

test("a stress run's headline has the input, and a syntax error its place", () =>
  visit(
    { hash: v1("judge", { tests: "1 -> 2\n9 -> 18", code: "n=>n-5?n*2:0", reference: "n=>n+n" }) },
    async (page) => {
      await press(page, "Run");
      await shows(page, "#judge-answer", "Wrong on the input 5.");
      await write(page, "code", "n=>\n  n +* 2");
      await shows(page, "#judge-answer", "A syntax error at line 2, column 6.");
      await write(page, "code", "function(n){return n +* 2}");
      await shows(page, "#judge-answer", "A syntax error at line 1, column 23.");
      await write(page, "code", "n=>JSON.parse('{')");
      await shows(page, "#verdict", "crash");
      await write(page, "code", "n=>n*2");
      await write(page, "reference", "n=>)");
      await shows(page, "#judge-answer", "The reference has a syntax error at line 1, column 4.");
      await write(page, "reference", "");
      await page.getByRole("radio", { name: "Shape" }).check();
      await write(page, "inputs", "1..");
      await shows(page, "#inputs-error", "line 1");
    },
  ));

test("a link cannot hide a reference", () =>
  visit(
    { hash: v1("judge", { challenge: "battle", code: "v=>s=>1", reference: "hidden=>1" }) },
    async (page) => {
      await press(page, "Run");
      await page.getByRole("radio", { name: "Pasted tests" }).check();
      await shows(page, "#judge-answer", "1 of 5 tests failed");
      assert.doesNotMatch((await page.textContent("#reference")) ?? "", /hidden/);
    },
  ));

for (const [file, hash, button, place, result] of [
  ["balance-*", "#v1/battle", "Make the table", "#table", "battles"],
  ["worker.js", "#v1/battle", "Odds if both are shuffled", "#finding", "battles"],
  ["referee.wasm", v1("judge", { code: "l=>l" }), "Run", "#judge-answer", "tests failed"],
  ["sandbox.html", v1("judge", { code: "l=>l" }), "Run", "#judge-answer", "tests failed"],
  ["runner.js", v1("judge", { code: "l=>l" }), "Run", "#judge-answer", "tests failed"],
] as const) {
  test(`if ${file} does not load, the page says so, and a retry works`, () =>
    visit({ expected: /Failed to load|Failed to fetch/ }, async (page) => {
      await page.context().route(`**/${file}`, (route) => route.fulfill({ status: 503, body: "" }));
      await follow(page, hash);
      await press(page, button);
      await shows(page, place, "A file of the page did not load.");
      assert.equal(await page.locator("[id$=-error]:not(:empty)").count(), 0);
      await page.context().unrouteAll();
      await press(page, button);
      await shows(page, place, result);
    }));
}

test("on a phone the board stays where it is under the longest headline", () =>
  visit(PHONE, async (page) => {
    const top = async () => (await page.locator("#sea").boundingBox())?.y;
    const before = await top();
    await follow(page, "#v1/road?board=1R3B3O3-4-1W3G3N7-5-21-6-21-5-17-4-13");
    await shows(page, "#road-answer", "tie at 1");
    assert.equal(await top(), before);
    assert.ok(await page.locator("#road-answer").evaluate((it) => it.scrollHeight <= it.clientHeight + 4));
  }));

test("Shorten gives a shorter function that passes, and Undo the longer one", () => {
  const code =
    "function sum(list) {\n  let total = 0, i = 0;\n  while (i < list.length) total += list[i++] * 2; // é😀\n  return total;\n}";
  const tests = "[1, 2, 3] -> 12\n[4] -> 8\n[5, 0, 7, 7] -> 38";
  return visit({ hash: v1("judge", { tests, code, timeout: "20" }) }, async (page) => {
    await shows(page, "#judge-answer", "came with a link");
    assert.ok(!(await isEnabled(page, "shorten")));
    await press(page, "Run");
    await shows(page, "#verdict", "pass");
    await press(page, "Shorten");
    await page.locator("#shortened li").first().waitFor({ timeout: 120_000 });
    await shows(page, "#shortened", /Drop a declaration.*It does what the original does on/s);
    await shows(page, "#verdict", "pass");
    await write(page, "tests", "[] -> 0\n[100, 20, 3, 0, 0, 1] -> 248");
    await shows(page, "#judge-answer", "Right on all 2 tests.");
    await page.locator("#code .cm-content").press("Control+z");
    await shows(page, "#code", "let total = 0");
  });
});
