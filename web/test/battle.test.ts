import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { niblick, niblickJson, read } from "../../bindings/js/test/support.js";
import { hashOf, holds, isInView, PHONE, press, shows, start } from "./support.js";

const { visit, stop } = await start();
after(stop);

/** The health figures on the field, the first wall's first. */
async function health(page: Page): Promise<string> {
  return (await page.locator('#battle-picture text[font-size="12"]').allTextContents()).join(" ");
}

test("a battle is stepped through, played to its end, and reopened from its link", async () => {
  const hash = await visit({ hash: "#v1/battle" }, async (page) => {
    await page.fill("#first", "bj");
    await page.fill("#second", "[F]");
    await page.getByRole("button", { name: "Fyrd" }).click();
    await shows(page, "#battle-answer", "Viking victory after 3 rounds.");
    assert.equal(await health(page), "6 15 5 5");
    await press(page, "Next");
    assert.equal(await health(page), "5 14 2 3");
    await press(page, "Next");
    await shows(page, ".commentary", "Round 2 of 3 Vikings: 2 health lost. Saxons: 4 health lost, 1 fallen.");
    await press(page, "Play");
    await shows(page, ".commentary", "Survivors Viking victory.");
    await shows(page, "#play", "Play");
    await page.locator("#round").press("ArrowLeft");
    await press(page, "Back");
    return hashOf(page);
  });
  await visit({ hash }, async (page) => assert.equal(await health(page), "4 13 0 1"));
});

test("edited rules are fought by and shared, and their names stay text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const hash = await visit({ hash: "#v1/battle?first=J&second=E" }, async (page) => {
    const classic = await page.inputValue("#rules");
    const renamed = classic.replace(/"(saxons|Saxon|Earl)"/g, `"${name}"`);
    await page.fill("#rules", renamed.replace("health = 15, damage = 2", "health = 9, damage = 2"));
    return hashOf(page);
  });
  await visit({ hash }, async (page) => {
    await shows(page, "#battle-answer", `${name} victory after 9 rounds.`);
    await press(page, "Odds if both are shuffled");
    for (const place of ["#second-name", "#second-units", "#finding"]) await shows(page, place, name);
    assert.equal(await page.locator("main img").count(), 0);
    await page.getByRole("link", { name: "A siege" }).click();
    await shows(page, "#first-name", "Besiegers");
    await page.goBack();
    await shows(page, "#second-name", name);
  });
});

test("bad walls and rules get a message beside the field, and lose nothing", () =>
  visit({ hash: "#v1/battle" }, async (page) => {
    const bad = [
      ["first", "MMF", /column 3: F is from the other side's roster/],
      ["second", "501F", /this page takes 500/],
      ["rules", "reach = 1\nraech = 2", /line 2, column 1.*raech/],
    ] as const;
    const before = await health(page);
    const rules = await page.inputValue("#rules");
    for (const [field, text] of bad) await page.fill(`#${field}`, text);
    await page.getByRole("link", { name: "Lightning" }).click();
    await page.getByRole("link", { name: "Shield Wall" }).click();
    for (const [field, text] of bad) assert.equal(await page.inputValue(`#${field}`), text);
    await shows(page, "#rules-error", bad[2][2]);
    await page.fill("#rules", rules);
    for (const [field, , message] of bad.slice(0, 2)) await shows(page, `#${field}-error`, message);
    assert.equal(await health(page), before);
  }));

test("the best order is found and used, and the odds are exact", () =>
  visit({ hash: "#v1/battle?first=BJM&second=KEF" }, async (page) => {
    await press(page, "Odds if both are shuffled");
    await shows(page, "#finding", /Viking victory97\.2%Saxon victory2\.8%.*Exact: 36 battles/);
    await press(page, "Best order for Vikings");
    await shows(page, "#finding", /JMB.*11 more health left for Vikings.*Proven best of 6 orders/);
    await press(page, "Use this order");
    assert.equal(await page.inputValue("#first"), "JMB");
    await shows(page, "#battle-answer", "Viking victory after 6 rounds.");
  }));

test("the page goes on working during a long search, which keeps its best when it is stopped", () =>
  visit({ hash: "#v1/battle?first=8M6B4C2S2J&second=6F8W4K2P2E" }, async (page) => {
    await press(page, "Best order for Saxons");
    await shows(page, "#finding", "not proven");
    await press(page, "Next");
    await shows(page, "#round-name", "Round 1");
    await press(page, "Stop");
    await shows(page, "#finding", "found so far");
    const order = await page.textContent(".order");
    await press(page, "Use this order");
    assert.equal(await page.inputValue("#second"), order);
  }));

test("every colour that the theme replaces is one that the engine draws", () =>
  visit({ hash: "#v1/battle" }, async (page) => {
    const selectors = read("web/src/styles/battle.css").match(/\[(fill|stroke)="#\w+"\]/g) ?? [];
    assert.ok(selectors.length > 0);
    for (const selector of selectors)
      assert.ok(await page.locator(`#battle-picture ${selector}`).count(), selector);
  }));

test("a margin says whose it is, for the losing side too", () =>
  visit({ hash: "#v1/battle?first=JJ&second=F" }, async (page) => {
    await press(page, "Best order for Saxons");
    await shows(page, "#finding", /\d+ more health left for Vikings/);
  }));

test("on a phone the figures and the errors are in view, at a numbered line, and a preset works after one", () =>
  visit({ ...PHONE, hash: "#v1/battle" }, async (page) => {
    const classic = await page.inputValue("#rules");
    await page.fill("#rules", classic.replace("health = 15", "health = 3o"));
    await shows(page, "#rules-lines .faulty", "health = 3o");
    await shows(page, "#rules-error", "expected a whole number, found 3o");
    await page.locator("#rules-lines .faulty").scrollIntoViewIfNeeded();
    for (const part of ["#rules-lines .faulty", "#rules-error"]) assert.ok(await isInView(page, part), part);
    const overflow = (box: Element) => [
      box.scrollWidth - box.clientWidth,
      box.scrollHeight - box.clientHeight,
    ];
    assert.deepEqual(await page.locator("#rules").evaluate(overflow), [0, 0]);
    await page.getByRole("link", { name: "The classic battle" }).tap();
    await holds(page, "rules", classic);
  }));

test("the new rules show, a wall of names grows, and the table and the sweep are the command line's", () =>
  visit({ hash: "#v1/battle" }, async (page) => {
    await page.getByRole("link", { name: "A skirmish" }).click();
    await shows(page, "#first-units", /Knight.*armor\s1,\scost\s5.*Archer.*reach\s3/s);
    await page.fill("#first", "Knight, 2 Archer");
    await page.locator("#first-units").getByRole("button", { name: "Ogre" }).click();
    await holds(page, "first", "Knight, 2 Archer, Ogre");
    await page.fill("#second", "OOR");
    const percent = (score: number) => `${(100 * score).toFixed(1)}%`;
    const rules = "--rules examples/skirmish.toml";

    await press(page, "Make the table");
    await shows(page, "#table:not([aria-busy])", "Exact");
    const { scores } = niblickJson(`battle table examples/armies.txt ${rules}`) as { scores: number[][] };
    assert.deepEqual(await page.locator("#table td[class]").allTextContents(), scores.flat().map(percent));

    await page.fill("#range", "O.health = 20..60:10");
    await page.press("#range", "Enter");
    await shows(page, "#sweep:not([aria-busy])", /The balance tips where O.health is between/);
    const rows = niblick(`battle odds KAAO OOR --set O.health=20..60:10 ${rules} --json`).trim().split("\n");
    assert.deepEqual(
      await page.locator("#sweep td[class]").allTextContents(),
      rows.map((row) => percent(JSON.parse(row).score)),
    );

    await page.fill("#armies", "3K\nMine: 2Z");
    await press(page, "Make the table");
    await shows(page, "#armies-error", "line 2");
    await page.fill("#range", "Z.health=1..3");
    await press(page, "Sweep");
    await shows(page, "#range-error", "Z");
  }));
