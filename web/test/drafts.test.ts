import assert from "node:assert/strict";
import { after, test } from "node:test";
import { read } from "../../bindings/js/test/support.js";
import {
  CLIPBOARD,
  copied,
  follow,
  hashOf,
  holds,
  openTab,
  press,
  reload,
  shows,
  start,
  v1,
} from "./support.js";

const { home, visit, stop } = await start();
after(stop);

const BATTLE = { hash: "#v1/battle" };

test("rules that the walls do not fit outlast a reload, and are in the link", async () => {
  const rules = read("examples/skirmish.toml");
  const link = await visit({ ...BATTLE, ...CLIPBOARD }, async (page) => {
    await page.fill("#rules", rules);
    await reload(page);
    await holds(page, "rules", rules);
    return new URL(await copied(page, "share"));
  });
  await visit({ hash: link.hash }, async (page) => {
    await holds(page, "rules", rules);
    await shows(page, "#battle-answer", "Mend the walls of Red and Blue.");
  });
});

test("every tab and both islands keep their work, valid or not, over a reload and in a new window", () =>
  visit({}, async (page) => {
    await page.click('[data-cell="1,2"]');
    const board = await page.inputValue("#board");
    await page.getByLabel("5–6 players").click();
    await page.fill("#board", "RR_");
    await openTab(page, "battle");
    await page.fill("#first", "JJ?");
    await openTab(page, "lightning");
    await page.fill("#depth", "deep");
    await reload(page);
    await page.goBack();
    await holds(page, "first", "JJ?");

    const later = await page.context().newPage();
    await later.goto(home);
    await holds(later, "first", "JJ?");
    await openTab(later, "lightning");
    await holds(later, "depth", "deep");
    await openTab(later, "road");
    await holds(later, "board", "RR_");
    await later.getByLabel("3–4 players").click();
    await holds(later, "board", board);
  }));

test("an edit outlasts a reload during which the address changes", () =>
  visit(BATTLE, async (page) => {
    const loaded = page.waitForEvent("load");
    await page.evaluate(() => {
      const wall = document.getElementById("first") as HTMLInputElement;
      wall.value = "JJ";
      wall.dispatchEvent(new Event("input"));
      // This is the entry that Chromium then loads.
      history.replaceState(null, "");
      location.reload();
    });
    await loaded;
    await holds(page, "first", "JJ");
  }));

test("Back never undoes an edit, and work that a link replaces is under Drafts", () =>
  visit(BATTLE, async (page) => {
    await openTab(page, "lightning");
    await openTab(page, "battle");
    await page.fill("#first", "JJJ");
    await page.goBack();
    await page.goBack();
    await openTab(page, "road");
    await openTab(page, "battle");
    await holds(page, "first", "JJJ");

    await follow(page, v1("battle", { first: "B", second: "E" }));
    await shows(page, "#notice", "under Drafts");
    await page.fill("#first", "BB");
    await page.goBack();
    await holds(page, "first", "JJJ");
    await openTab(page, "road");
    await openTab(page, "battle");
    await press(page, "Drafts");
    await page.getByRole("button", { name: /^BB against E/ }).click();
    await holds(page, "first", "BB");

    await press(page, "Drafts");
    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: /^Delete JJJ/ }).click();
    assert.equal(await page.locator("#drafts li").count(), 2);
    await press(page, "Start from the example");
    await holds(page, "first", "MMMBBCJCBBMMM");
  }));

test("two windows on one draft do not overwrite each other", () =>
  visit(BATTLE, async (page) => {
    const other = await page.context().newPage();
    await other.goto(home);
    await page.fill("#first", "JJ");
    await other.waitForFunction(() => JSON.stringify(localStorage).includes("JJ against"));
    await other.fill("#first", "BB");
    for (const window of [page, other]) await reload(window);
    await holds(page, "first", "JJ");
    await holds(other, "first", "BB");
  }));

test("without storage the page says so, and the address still keeps the tab in view", () =>
  visit(
    { ...BATTLE, before: 'Object.defineProperty(window, "localStorage", { get() { throw Error() } })' },
    async (page) => {
      await page.fill("#first", "JJ?");
      await shows(page, "#notice", "not storing your drafts");
      await openTab(page, "road");
      await openTab(page, "battle");
      await reload(page);
      await holds(page, "first", "JJ?");
    },
  ));

test("a draft in the first stored format opens, and junk beside it does no harm", () => {
  const draft = {
    id: "a",
    tab: "battle",
    title: "",
    fields: { first: "J", second: "E" },
    extras: {},
    time: 1,
    edited: true,
  };
  const stored = {
    "niblick/drafts/v1/a": JSON.stringify(draft),
    "niblick/drafts/v1/b": "{",
    "niblick/drafts/v1/c": "7",
  };
  return visit(
    { before: `if (origin !== "null") Object.assign(localStorage, ${JSON.stringify(stored)})` },
    (page) => shows(page, "#battle-answer:visible", "Viking victory after 10 rounds."),
  );
});

test("half a board that a click overwrites comes back with Undo, also after a reload", () =>
  visit({}, async (page) => {
    await page.fill("#board", "");
    await page.keyboard.type("RRR__\nR");
    await page.click('[data-cell="1,2"]');
    await reload(page);
    await press(page, "Undo");
    await holds(page, "board", "RRR__\nR");
    await shows(page, "#board-error", "line");
  }));

test("a link to one changed figure is short, and is refused wherever it is cut or changed", () =>
  visit(BATTLE, async (page) => {
    const rules = (await page.inputValue("#rules")).replace("health = 15", "health = 14");
    await page.fill("#rules", rules);
    const hash = await hashOf(page);
    assert.ok(hash.length < 200, `${hash.length} characters`);
    const cuts = Array.from({ length: hash.length - 2 }, (_, at) => hash.slice(0, at + 2));
    const changed = hash.slice(0, 30) + (hash[30] === "A" ? "B" : "A") + hash.slice(31);
    const notices = await page.evaluate(
      async (hashes) => {
        const notices = [];
        for (const hash of hashes) {
          location.hash = hash;
          await new Promise((resolve) => setTimeout(resolve));
          notices.push(document.getElementById("notice")?.textContent);
        }
        return notices;
      },
      [...cuts, changed],
    );
    for (const notice of notices) assert.match(notice ?? "", /could not be opened/);
    await visit({ hash: `${hash}).` }, (page) => holds(page, "rules", rules));
  }));

test("a link's broken text goes into its field, to be mended", () =>
  visit({ hash: v1("battle", { first: "J", second: "E", rules: "reach = 1\nreach" }) }, async (page) => {
    await holds(page, "rules", "reach = 1\nreach");
    await shows(page, "#rules-error", "line 2");
    await shows(page, "#battle-answer", "The rules have an error");
    await page.fill("#rules", "reach = 1");
    await shows(page, "#battle-answer", "Viking victory after 10 rounds.");
    await follow(page, "#v1/road?board=13-4");
    await holds(page, "board", "_____________\n____");
    await follow(page, "#v1/lightning?seed=x");
    await shows(page, "#seed-error", "found “x”");
  }));

test("the links that releases have made open whole", () =>
  visit({}, async (page) => {
    for (const line of read("web/test/links.jsonl").trim().split("\n")) {
      const { link, values, texts } = JSON.parse(line) as { link: string } & Record<
        "values" | "texts",
        Record<string, string>
      >;
      await follow(page, link);
      for (const [id, value] of Object.entries(values)) await holds(page, id, value);
      for (const [id, text] of Object.entries(texts)) await shows(page, `#${id}`, text);
    }
  }));
