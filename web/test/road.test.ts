import assert from "node:assert/strict";
import { after, test } from "node:test";
import { road } from "niblick";
import type { Page } from "playwright-core";
import { read } from "../../bindings/js/test/support.js";
import { hashOf, PHONE, press, shows, start } from "./support.js";

const { visit, stop } = await start();
after(stop);

function choose(page: Page, colour: string): Promise<void> {
  return page.getByRole("radio", { name: new RegExp(`^${colour}`) }).click();
}

async function click(page: Page, ...cells: string[]): Promise<void> {
  for (const cell of cells) await page.click(`[data-cell="${cell}"]`);
}

/** The numbers along the trails, as the picture shows them. */
function steps(page: Page): Promise<string[]> {
  return page.locator("#road-picture circle + text").allTextContents();
}

test("a ring is built and cut by clicking, and the cut undone", () =>
  visit({}, async (page) => {
    await press(page, "Clear");
    await click(page, "3,6", "3,8", "4,3", "5,10");
    await shows(page, "#road-answer", "Nobody has the card yet. Red leads with 4.");
    await click(page, "5,8", "4,2");
    await shows(page, "#road-answer", "Red has the card, with a road of 6.");
    assert.deepEqual((await steps(page)).sort(), ["1", "2", "3", "4", "5", "6"]);

    await choose(page, "Blue");
    await click(page, "3,5");
    await shows(page, "#road-answer", "Red has the card, with a road of 6.");
    await click(page, "5,11");
    await shows(page, "#road-answer", "Nobody has the card yet. Red leads with 3.");
    assert.deepEqual((await steps(page)).sort(), ["1", "2", "3", "R", "R", "R"]);
    assert.deepEqual(road.lengths(await page.inputValue("#board")), { B: 0, R: 3 });

    await press(page, "Undo");
    await shows(page, "#road-answer", "Red has the card");
    await page.keyboard.press("Control+Shift+Z");
    await shows(page, "#road-answer", "Red leads with 3.");
    await click(page, "5,11");
    await shows(page, "#road-answer", "Red has the card");
  }));

test("the holder keeps the card in a tie, also in the shared link", async () => {
  const hash = await visit({ permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await press(page, "Clear");
    await click(page, "1,2", "1,4", "1,6", "1,8", "1,10");
    await choose(page, "Blue");
    await click(page, "11,2", "11,4", "11,6", "11,8", "11,10");
    await press(page, "Copy link");
    await shows(page, "#share", "Copied");
    const link = new URL(await hashOf(page), page.url());
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link.href);
    return link.hash;
  });
  await visit({ hash }, async (page) => {
    await shows(page, "#road-answer", "Red keeps the card, tied with Blue at 5.");
    await shows(page, "#hints-title", "Hints for Blue");
    await page.selectOption("#holder", "");
    await shows(page, "#road-answer", "Nobody has the card: Blue and Red tie at 5.");
  });
});

test("following the hints wins the card, or cuts its holder", () =>
  visit({}, async (page) => {
    await shows(page, "#advice", /3 roads away.*cuts Blue to 7/);
    await page.getByRole("button", { name: "cuts an opponent" }).click();
    await shows(page, "#road-answer", "Blue keeps the card, tied with Red at 7.");
    await press(page, "Undo");
    for (let road = 0; road < 3; road++) {
      await page.getByRole("button", { name: "shortest way to the card" }).last().click();
    }
    await shows(page, "#road-answer", "Red has the card, with a road of 10.");
    await page.getByLabel("Show hints").uncheck();
    assert.equal(await page.locator(".hints > *, #advice > *").count(), 0);
  }));

test("pasted text is read, and bad text gets a message and loses nothing", () =>
  visit({}, async (page) => {
    const board = read("examples/board.txt");
    await page.fill("#board", `\`\`\`\n${board.toLowerCase()}\`\`\``);
    await shows(page, "#road-answer", "Blue has the card, with a road of 13.");
    const hash = await hashOf(page);
    const bad = [
      [board.replace("__R_\n", "__<img src=x>\n"), /line 2, column 3/],
      [board.slice(0, 40), /line \d/],
      ['{"roads": {"red": [[1, 2]]}}', /expected board text/],
      ["", /holds none/],
    ] as const;
    for (const [text, message] of bad) {
      await page.fill("#board", text);
      await shows(page, "#board-error", message);
      assert.deepEqual([await page.inputValue("#board"), await hashOf(page)], [text, hash]);
      await shows(page, "#road-answer", "a road of 13.");
    }
    await page.fill("#board", board.replaceAll("B", "Q"));
    await shows(page, "#road-answer", "Player Q has the card");
    assert.equal(await page.textContent("#board-error"), "");
  }));

test("every cell is reached by keyboard, and Enter builds there", () =>
  visit({}, async (page) => {
    await press(page, "Clear");
    const focused = () => page.evaluate(() => document.activeElement?.getAttribute("data-cell"));
    while (!(await focused())) await page.keyboard.press("Shift+Tab");
    const reached: unknown[] = [];
    for (const line of road.island().board.split("\n")) {
      await page.keyboard.press("Home");
      for (const _ of line) {
        reached.push(await focused());
        await page.keyboard.press("ArrowRight");
      }
      await page.keyboard.press("ArrowDown");
    }
    assert.deepEqual(
      reached,
      road.island().cells.map(({ cell }) => String(cell)),
    );
    for (const key of ["ArrowLeft", "Enter", "ArrowLeft", "ArrowLeft", "Space"])
      await page.keyboard.press(key);
    await shows(page, "#road-answer", "Red leads with 2.");
  }));

test("on a phone, a tap on a drawn road removes that road, on either island", () =>
  visit(PHONE, async (page) => {
    const example = await page.inputValue("#board");
    await page.getByLabel("5–6 players").tap();
    for (const cell of ["15,12", "8,7", "1,2"]) await page.tap(`[data-cell="${cell}"]`);
    for (let left = 3; left > 0; left--) {
      const roads = page.locator("#road-picture circle");
      assert.equal(await roads.count(), left);
      await roads.first().tap({ force: true });
    }
    assert.equal(await page.inputValue("#board"), road.island("extended").board);
    await page.getByLabel("3–4 players").tap();
    assert.equal(await page.inputValue("#board"), example);
  }));
