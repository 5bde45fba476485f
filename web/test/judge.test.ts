import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PROBE_TESTS, probe } from "./probe.js";
import { CLIPBOARD, copied, follow, openTab, press, reload, shows, start, v1, write } from "./support.js";

const { home, asked, visit, stop } = await start();
after(stop);

const JUDGE = { hash: "#v1/judge" };
const RUNS = "l=>l.reduce((r,x,i)=>(i&&x==l[i-1]?r[r.length-1]++:r.push(1),r),[])";

test("the reading, the score and the verdict follow the typing, and the link holds it all", async () => {
  const link = await visit({ ...JUDGE, ...CLIPBOARD }, async (page) => {
    await shows(page, "#judge-answer", "Wrong: 1 of 5 tests failed.");
    assert.deepEqual(await page.locator("#report :is(ins, del)").allTextContents(), ["1, 2, 1", "2, 2"]);
    await write(page, "tests", "a, b -> sum\n'1', '2' -> '12'\n'<b>', 'é' -> '<b>é'");
    await shows(page, "#reading", /2 tests read.*Skipped 1 line.*"<b>""é"/);
    await write(page, "code", "é=>b=>é");
    await shows(page, "#bytes", "9 bytes");
    await shows(page, "#judge-answer", "2 of 2 tests failed");
    await page.keyboard.type("+");
    await shows(page, "#report", "SyntaxError: Unexpected end of input");
    await shows(page, "#verdict", "syntax error");
    await page.keyboard.type("b");
    await shows(page, "#judge-answer", "Right on all 2 tests.");
    assert.equal(
      await copied(page, "copy-post"),
      "# [JavaScript (Node.js)](https://nodejs.org/), 11 bytes\n\n```\né=>b=>é+b\n```\n",
    );
    await write(page, "reference", "(a,b)=>a+b");
    await page.fill("#judge-cases", "50");
    return new URL(await copied(page, "share"));
  });
  await visit({ hash: link.hash }, async (page) => {
    await press(page, "Run");
    await shows(page, "#judge-answer", /It agrees with the reference on \d+ inputs/);
  });
});

test("tests that cannot be read, and bad settings, get a message", () =>
  visit(JUDGE, async (page) => {
    await write(page, "tests", "[1, 2] -> 3\n[4, 5] -> 9\n[6] -> 6\n[1, -> 4");
    await shows(page, "#tests-error", /line 4.*bare text/);
    await page.check("#judge-text");
    await shows(page, "#reading", "4 tests read");
    await write(page, "code", "42");
    await shows(page, "#report", "answer.js defines no function");
    await page.fill("#judge-timeout", "soon");
    await shows(page, "#judge-timeout-error", "found “soon”");
  }));

test("a failure is drawn, and each challenge keeps its code", () =>
  visit(JUDGE, async (page) => {
    await write(page, "code", RUNS);
    await page.getByRole("radio", { name: "Road" }).check();
    await shows(page, "#report svg", "longest trail");
    await page.getByRole("radio", { name: "Battle" }).check();
    await shows(page, "#report svg", /victory after.*Round 1/s);
    await reload(page);
    await page.getByRole("radio", { name: "Pasted tests" }).check();
    await shows(page, "#judge-answer", "Right on all 5 tests.");
  }));

test("a hang is a timeout, and the page lives on", () =>
  visit(JUDGE, async (page) => {
    await page.fill("#judge-timeout", "600");
    await write(page, "code", "l=>{for(;;);}");
    await press(page, "Run");
    await shows(page, "#judging", "Judging");
    await press(page, "Stop");
    await shows(page, "#judge-answer", "Stopped before a verdict.");
    await press(page, "Run");
    await write(page, "tests", "1 -> 1");
    await page.fill("#judge-timeout", "0.2");
    await shows(page, "#verdict", "timeout");
    await write(page, "code", "n=>n");
    await page.fill("#judge-timeout", "10");
    await shows(page, "#verdict", "pass");
  }));

test("linked code runs only when it is asked to, whatever else is done", () =>
  visit({ hash: v1("judge", { code: RUNS, allowed: "yes" }) }, async (page) => {
    const waits = async () => {
      await shows(page, "#judge:not(.stale) #judge-answer", "This code came with a link");
      assert.equal(await page.locator("iframe").count(), 0);
    };
    await shows(page, "#bytes", `${RUNS.length} bytes`);
    await waits();
    await page.fill("#judge-timeout", "5");
    await write(page, "tests", "[7] -> [1]");
    await waits();
    await reload(page);
    await openTab(page, "road");
    await openTab(page, "judge");
    await waits();
    await page.locator("#code .cm-content").press("Control+Enter");
    await shows(page, "#verdict", "pass");
    await follow(page, v1("judge", { reference: RUNS }));
    await shows(page, "#judge-answer", "This code came with a link");
  }));

test("a function reaches neither the network nor the storage", () =>
  visit(
    { hash: v1("judge", { code: probe(home), tests: PROBE_TESTS }), expected: /Content Security Policy/ },
    async (page) => {
      await press(page, "Run");
      await shows(page, "#judge-answer", "Right on all 10 tests.");
      assert.deepEqual(
        asked.filter((path) => path.includes("probe")),
        [],
      );
    },
  ));
