// Each tab's main job, in Firefox.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { lightning } from "niblick";
import { PROBE_TESTS, probe } from "./probe.js";
import { serve, v1 } from "./support.js";
import { startFirefox } from "./webdriver.js";

const { home, asked } = await serve();
const { open, reload, back, click, type, shows, stop } = await startFirefox();
after(stop);

async function openTab(name: string): Promise<void> {
  await click(`#${name}-tab`);
  await shows(`#${name}-answer`, /./);
}

test("in Firefox, roads are built and win the card", async () => {
  await open(home);
  await shows("#road-answer", /Blue has the card/);
  await click("#clear");
  for (const column of [2, 4, 6, 8, 10]) await click(`[data-cell="3,${column}"]`);
  await shows("#road-answer", /Red has the card, with a road of 5/);
});

test("in Firefox, a battle is fought, arranged and swept", async () => {
  await openTab("battle");
  await type("#first", "BJM");
  await type("#second", "KEF");
  await click("#questions button");
  await shows("#finding", /JMB.*Proven best of 6 orders/);
  await click("#ask-sweep");
  await shows("#sweep", /The balance tips/);
});

test("in Firefox, a seed gives its bolt, and the drafts outlast a reload", async () => {
  await openTab("lightning");
  await type("#seed", "7");
  await reload();
  await shows("#bolt", new RegExp(`^${lightning.bolt(24, { seed: 7 }).replaceAll("\\", "\\\\")}$`));
  await back();
  await shows("#first", /^BJM$/);
});

test("in Firefox, a function is judged and stressed, and a hang is a timeout", async () => {
  await openTab("judge");
  await shows("#judge-answer", /1 of 5 tests failed/);
  await type("#tests .cm-content", "1, 9 -> 9");
  await type("#code .cm-content", "Math.max");
  await shows("#judge-answer", /Right on the one test/);
  await type("#reference .cm-content", "a=>b=>a==b?0:a>b?a:b");
  await shows("#judge-answer", /Wrong on 1, 1, if the question allows that input/);
  await open(home + v1("judge", { tests: "1 -> 1", code: "n=>{for(;;);}", timeout: "0.2" }));
  await shows("#judge-answer", /came with a link/);
  await click("#run");
  await shows("#verdict", /timeout/);
});

test("in Firefox, a function reaches neither the network nor the storage", async () => {
  await open(home + v1("judge", { code: probe(home), tests: PROBE_TESTS }));
  await shows("#judge-answer", /came with a link/);
  await click("#run");
  await shows("#judge-answer", /Right on all 10 tests/);
  assert.deepEqual(
    asked.filter((path) => path.includes("probe")),
    [],
  );
});
