// Nothing that a visitor has typed is lost.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { follow, hashOf, holds, openTab, PHONE, press, reload, shows, start, v1, write } from "./support.js";

const { home, visit, stop } = await start();
after(stop);

async function secondWindow(page: Page, hash = ""): Promise<Page> {
  const other = await page.context().newPage();
  await other.goto(home + hash);
  await other.locator(".view:visible").waitFor();
  return other;
}

async function openDraft(page: Page, title: RegExp): Promise<void> {
  await press(page, "Drafts");
  await page.getByRole("button", { name: title }).click();
}

const pick = (page: Page, name: string) => page.getByRole("radio", { name }).check();

for (const way of ["its link", "the bare address", "a duplicate of the window"]) {
  test(`rules outlast an edit in a window that was opened by ${way}`, () =>
    visit({ hash: "#v1/battle" }, async (page) => {
      const classic = await page.inputValue("#rules");
      const [own = "", theirs = ""] = [77, 88].map((health) =>
        classic.replace("health = 15", `health = ${health}`),
      );
      await page.fill("#rules", own);
      const hash = await hashOf(page);
      // A window that a script opens gets a copy of the session's storage, as a duplicate does.
      const other = way.includes("duplicate")
        ? (await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]))[0]
        : await secondWindow(page, way === "its link" ? hash : "");
      await holds(other, "rules", own);
      await other.fill("#rules", theirs);

      await openTab(page, "road");
      await page.goBack();
      await holds(page, "rules", own);
      for (const window of [page, other]) await reload(window);
      await holds(page, "rules", own);
      await holds(other, "rules", theirs);
      await openDraft(page, /^MMM.*with health = 88/);
      await holds(page, "rules", theirs);
      await openDraft(page, /^MMM.*with health = 77/);
      await holds(page, "rules", own);
    }));
}

test("code for another challenge outlasts typing in another window", () =>
  visit({ hash: "#v1/judge" }, async (page) => {
    await write(page, "code", "a=>1");
    const other = await secondWindow(page, await hashOf(page));
    await pick(other, "Road");
    await write(other, "code", "board=>2");
    await pick(other, "Pasted tests");
    await write(page, "code", "a=>3");
    for (const window of [page, other]) await reload(window);
    await shows(page, "#code", "a=>3");
    await pick(other, "Road");
    await shows(other, "#code", "board=>2");
  }));

test("what a button replaces is under Drafts, however often it is pressed", () =>
  visit({ hash: "#v1/battle" }, async (page) => {
    await page.fill("#second", "EFF");
    await page.fill("#first", "MMSJ");
    await press(page, "Best order for Vikings");
    await press(page, "Use this order");
    assert.notEqual(await page.inputValue("#first"), "MMSJ");
    await openDraft(page, /^MMSJ against/);
    await holds(page, "first", "MMSJ");

    await openTab(page, "lightning");
    await page.fill("#seed", "4242");
    await page.evaluate(() => {
      for (let click = 0; click < 120; click++) document.getElementById("new-bolt")?.click();
    });
    await hashOf(page);
    await reload(page);
    await openDraft(page, /^Depth 24, seed 4242,/);
    await holds(page, "seed", "4242");
  }));

test("with the storage full, a reload shows the newer work", () =>
  visit({ hash: "#v1/battle" }, async (page) => {
    await page.fill("#first", "JJ");
    await page.evaluate(() => {
      for (let [size, key] = [1 << 22, 0]; size >= 1; key++) {
        try {
          localStorage.setItem(String(key), "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await page.fill("#first", "JJBBBBBBBBBBBB");
    await shows(page, "#notice", "not storing");
    await hashOf(page);
    await reload(page);
    await holds(page, "first", "JJBBBBBBBBBBBB");
  }));

test("Undo brings back the other island's roads, and keeps the keyboard's focus", () =>
  visit({}, async (page) => {
    await pick(page, "5–6 players");
    const empty = await page.inputValue("#board");
    await page.click('[data-cell="1,2"]');
    const own = await page.inputValue("#board");
    await pick(page, "3–4 players");
    await page.fill("#board", empty.replace("____", "BBBB"));
    await page.locator('[data-cell="1,1"]').focus();
    await page.keyboard.press("Control+z");
    assert.equal(await page.locator("#island :focus").count(), 1);
    await reload(page);
    await pick(page, "5–6 players");
    await holds(page, "board", own);

    await press(page, "Drafts");
    await page.keyboard.press("Control+z");
    await press(page, "Close");
    await holds(page, "board", own);
  }));

test("Undo brings back code after a look at another challenge", () =>
  visit({ hash: v1("judge", { code: "mine=>1" }) }, async (page) => {
    await write(page, "code", "");
    await pick(page, "Road");
    await pick(page, "Pasted tests");
    await page.locator("#code .cm-content").press("Control+z");
    await shows(page, "#code", "mine=>1");
  }));

test("drafts with one title show how they differ", () =>
  visit({ hash: "#v1/battle" }, async (page) => {
    await page.fill("#range", "K.health=1..2");
    await follow(page, "#v1/battle");
    await page.fill("#range", "K.health=3..4");
    await openDraft(page, /^MMM.*range: K.health=1..2/);
    await holds(page, "range", "K.health=1..2");
  }));

test("the notice about Drafts lets a tap through, and goes", () =>
  visit({ ...PHONE, hash: "#v1/lightning" }, async (page) => {
    await page.fill("#seed", "5");
    await follow(page, "#v1/lightning?seed=6");
    await shows(page, "#notice", "under Drafts");
    assert.equal(await page.locator("#notices").evaluate((it) => getComputedStyle(it).pointerEvents), "none");
    await page.locator("#notices:not(.open)").waitFor({ state: "attached" });
  }));

test("a road draft of an earlier release opens with both islands and its steps", () =>
  visit({}, async (page) => {
    const base = await page.inputValue("#board");
    await pick(page, "5–6 players");
    const extended = (await page.inputValue("#board")).replace("__", "RR");
    const tables = { base: { board: base, holder: "B" }, extended: { board: extended, holder: null } };
    const fields = { player: "R", board: "RR11-4-17-5-21-6-21-5-17-4-13" };
    const extras = { past: JSON.stringify([tables.base]), islands: JSON.stringify(tables) };
    const draft = { id: "a", tab: "road", title: "Earlier", fields, extras, time: 1, edited: true };
    await page.evaluate((text) => localStorage.setItem("niblick/drafts/v1/a", text), JSON.stringify(draft));
    await openDraft(page, /^Earlier/);
    await shows(page, "#road-answer", "Red leads with 1");
    await press(page, "Undo");
    await holds(page, "board", base);
    await pick(page, "5–6 players");
    await holds(page, "board", extended);
  }));
