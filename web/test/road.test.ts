import assert from "node:assert/strict";
import { after, test } from "node:test";
import { road } from "niblick";
import type { Page } from "playwright-core";
import { read } from "../../bindings/js/test/support.js";
import { hashOf, isInView, PHONE, press, shows, start } from "./support.js";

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
    await shows(page, "#road-answer", "Nobody has the card. Red leads with 4.");
    await click(page, "5,8", "4,2");
    await shows(page, "#road-answer", "Red has the card, with a road of 6.");
    assert.deepEqual((await steps(page)).sort(), ["1", "2", "3", "4", "5", "6"]);

    await choose(page, "Blue");
    await click(page, "3,5");
    await shows(page, "#road-answer", "Red has the card, with a road of 6.");
    await click(page, "5,11");
    await shows(page, "#road-answer", "Nobody has the card. Red leads with 3.");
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
      await page.getByRole("button", { name: "step 1 on the way to the card" }).click();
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
    const bad = [
      [board.replace("__R_\n", "__<img src=x>\n"), /line 2, column 3/],
      [board.slice(0, 40), /line \d/],
      ['{"roads": {"red": [[1, 2]]}}', /expected board text/],
      ["", /holds none/],
    ] as const;
    for (const [text, message] of bad) {
      await page.fill("#board", text);
      await shows(page, "#board-error", message);
      assert.equal(await page.inputValue("#board"), text);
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

test("a second click puts back the piece and the card", () =>
  visit(
    { hash: "#v1/road?holder=R&player=B&board=1R1R1R1R1R3-4-17-5-21-6-21-5-17-4-1B1B1B1B1B3" },
    async (page) => {
      const board = await page.inputValue("#board");
      for (const [colour, cell] of [
        ["Blue", "11,12"],
        ["Blue", "1,2"],
        ["Red", "1,10"],
      ] as const) {
        await choose(page, colour);
        await click(page, cell);
        await shows(page, "#road-answer", "Blue has the card");
        await click(page, cell);
        await shows(page, "#road-answer", "Red keeps the card, tied with Blue at 5.");
        assert.equal(await page.inputValue("#board"), board);
      }
    },
  ));

test("the stars are numbered, and following them backwards suggests only roads that can be built", () =>
  visit({}, async (page) => {
    assert.deepEqual(
      await page
        .locator(".hints polygon + text")
        .allTextContents()
        .then((all) => all.sort()),
      ["1", "2", "3"],
    );
    const legal = road.advise(await page.inputValue("#board"), "R").builds.map(({ side }) => String(side));
    await page.getByRole("button", { name: "step 3 on the way" }).click();
    await shows(page, "#advice", /2 roads away.*Nothing builds on the 1 road without a settlement/);
    for (const hint of await page.getByRole("button", { name: /a road here|step 1/ }).all()) {
      assert.ok(legal.includes((await hint.getAttribute("data-cell")) ?? ""));
    }
    for (const step of [2, 1]) await page.getByRole("button", { name: `step ${step} on the way` }).click();
    await shows(page, "#road-answer", "Red has the card, with a road of 10.");
  }));

test("a hint that says no says why, and a road too many is refused in view", () =>
  visit(
    { ...PHONE, hash: "#v1/road?player=O&board=RR1R1R1R1R1R1-4-1R1R1R1R1R1R1R1R1-5-1R19-6-21-5-17-4-13" },
    async (page) => {
      await shows(page, "#advice", /Orange has no settlement yet.*Orange has no road/);
      await choose(page, "Red");
      await shows(page, "#advice", "Red has built all 15 roads");
      const { board, cells } = road.island("extended");
      const sides = cells.filter(({ ends }) => ends);
      let at = 0;
      await page.fill(
        "#board",
        board.replace(/_/g, () => (sides.slice(0, 72).includes(cells[at++] as never) ? "R" : "_")),
      );
      await page.tap('[data-cell="15,6"]');
      await shows(page, "#notice", "roads");
      assert.ok(await isInView(page, "#notice"));
    },
  ));

for (const [name, label] of [
  ["base", "3–4 players"],
  ["extended", "5–6 players"],
] as const) {
  test(`on a phone, at most one tap in fifty misses a cell of the ${name} island`, () =>
    visit(PHONE, async (page) => {
      await page.getByLabel(label).tap();
      await press(page, "Clear");
      await page.locator("#island").evaluate((island) => island.scrollIntoView({ block: "center" }));
      const middle = (cell: string) =>
        page.locator(`[data-cell="${cell}"]`).evaluate((element) => {
          const { e, f } = (element as SVGGElement).getScreenCTM() as DOMMatrix;
          return [e, f] as const;
        });
      // A tap that is scattered by 4 px goes further than this, in one direction, once in 150 times. A corner has
      // three neighbours to lose it to, and a side two.
      const reach = 2.48 * 4;
      const { cells, board } = road.island(name);
      const around = cells.filter(({ ends }) => ends?.some((end) => String(end) === "5,9"));
      assert.equal(around.length, 3);
      for (const side of around) {
        for (const corner of side.ends ?? []) {
          for (const [aim, toward] of [
            [side.cell, corner],
            [corner, side.cell],
          ] as road.Cell[][]) {
            const [[x, y], [farX, farY]] = [await middle(String(aim)), await middle(String(toward))];
            const share = reach / Math.hypot(farX - x, farY - y);
            const tap = () => page.touchscreen.tap(x + share * (farX - x), y + share * (farY - y));
            await tap();
            assert.match(
              (await page.getAttribute(`[data-cell="${aim}"]`, "aria-label")) ?? "",
              /Red/,
              `${aim} toward ${toward}`,
            );
            await tap();
          }
        }
      }
      assert.equal(await page.inputValue("#board"), board);
    }));
}
