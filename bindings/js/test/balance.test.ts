import assert from "node:assert/strict";
import { test } from "node:test";
import { balance, battle } from "niblick";
import { niblick, niblickJson, read, untyped } from "./support.js";

const rules = battle.Rules.fromToml(read("examples/skirmish.toml"));
const RULES = "--rules examples/skirmish.toml";
const sample = { budget: 3000, seed: 7 };
const SAMPLE = "--budget 3000 --seed 7";

test("results are the command line's JSON", () => {
  const pairs = [
    [balance.table(read("examples/armies.txt"), { rules }), `table examples/armies.txt ${RULES}`],
    [battle.odds("JBCMS", "EKWFP", { keep: "Saxons" }), "odds JBCMS EKWFP --keep saxons"],
    [balance.arrangeShuffled("JBCMS", "EKWFP", sample), `arrange JBCMS EKWFP --shuffled ${SAMPLE}`],
    [balance.draft(5, { against: "JBCM", side: "saxons" }), "draft --points 5 --against JBCM --for saxons"],
    [balance.draft(9, { rules }), `draft --points 9 ${RULES}`],
    [balance.draft(15, { rules, ...sample }), `draft --points 15 ${RULES} ${SAMPLE}`],
    [battle.fight(["Ogre", "Spearman"], "2 Knight", { rules, trace: true }), `OS KK --trace ${RULES}`],
  ] as const;
  for (const [result, args] of pairs) assert.deepEqual(result, niblickJson(`battle ${args}`), args);
});

test("a sweep's rows are the command line's lines", () => {
  const ranges = ["K.health=9..11", "reach=0..1"];
  const pairs = [
    [
      balance.sweep("JBCMS", "EKWFP", ranges, sample),
      `odds JBCMS EKWFP --set ${ranges.join(" --set ")} ${SAMPLE}`,
    ],
    [balance.sweepDraft(8, "A.cost=2..3", { rules }), `draft --points 8 --set A.cost=2..3 ${RULES}`],
  ] as const;
  for (const [{ rows }, args] of pairs) {
    const lines = niblick(`battle ${args} --json`).trim().split("\n");
    assert.deepEqual(rows, JSON.parse(`[${lines}]`));
  }
});

test("armies come as text, a list, an object or a map", () => {
  const named = balance.table("a: BJM\nb: KEF");
  assert.deepEqual([named.rows, named.columns, named.scores], [["a"], ["b"], [[35 / 36]]]);
  assert.deepEqual(balance.table({ a: ["B", "J", "M"], b: "KEF" }), named);
  assert.deepEqual(balance.table(new Map(Object.entries({ a: "BJM", b: "KEF" }))), named);
  assert.deepEqual(balance.table(["BJM", "KEF"]), balance.table("BJM\nKEF"));
});

test("a picture comes on request, a large seed whole, and the best so far on a stop", () => {
  assert.match(balance.draft(4, { svg: true }).svg ?? "", /^<svg.*A blind draft for 4 points/s);
  const seed = 2n ** 64n - 1n;
  assert.equal(balance.sweep("JBC", "EKW", "reach=0..1", { budget: 5, seed }).rows[1]?.seed, seed);
  assert.equal(balance.draft(20, { rules, onProgress: (done) => done < 5000 }).converged, false);
  assert.throws(() => balance.draft(9, { onProgress: () => assert.fail("mine") }), /mine/);
});

test("a bad question says why", () => {
  assert.throws(() => balance.draft(1, { rules }), { name: "Error", message: /their cheapest costs 2/ });
  assert.throws(() => balance.draft(untyped("15")), TypeError);
  assert.throws(() => balance.draft(3, untyped({ side: "saxons" })), /needs `against`/);
  assert.throws(() => balance.draft(3, { against: "Earl, Kinght" }), { column: 7, message: /`Kinght`/ });
  assert.throws(() => balance.table("J\nEX"), { line: 2, column: 2 });
  assert.throws(() => balance.table(untyped(3)), TypeError);
  assert.throws(() => balance.sweep("J", "E", "J.health=9..1"), { column: 10, message: /range is empty/ });
  assert.throws(() => balance.sweep("J", "E", "reach=0..1", { keep: "danes" }), /unknown side "danes"/);
});
