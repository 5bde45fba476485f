import assert from "node:assert/strict";
import { test } from "node:test";
import { lightning } from "niblick";
import { cases, niblick, niblickJson, untyped } from "./support.js";

test("a seed gives the same bolts as the binary", () => {
  for (const law of ["classic", "mirrored", "uniform"] as const) {
    for (const [depth, seed] of [
      [1, 0],
      [15, 1],
      [40, 2 ** 53 - 1],
      [500, 2n ** 64n - 1n],
    ] as const) {
      const bolts = [0, 1, 2].map((index) => `${lightning.bolt(depth, { seed, law, index })}\n`);
      assert.equal(bolts.join("\n"), niblick(`lightning ${depth} --law ${law} --seed ${seed} --count 3`));
    }
  }
});

test("without a seed, every bolt differs", () => {
  assert.equal(new Set(Array.from({ length: 100 }, () => lightning.bolt(200))).size, 100);
});

test("every known bolt has its probability", () => {
  for (const { bolt, probability } of cases<{ bolt: string; probability: object | null }>(
    "lightning",
    "bolts",
  )) {
    const report = lightning.check(bolt);
    assert.deepEqual([report.valid, report.probability ?? null], [probability !== null, probability]);
  }
});

test("reports are the command line's JSON", () => {
  for (const bolt of ["/\\\n /", "/\\\n\\/"]) {
    assert.deepEqual(lightning.check(bolt), niblickJson("lightning check", bolt));
  }
  assert.equal(lightning.check(lightning.bolt(1001)).probability, null);
});

test("bad arguments are refused", () => {
  for (const depth of [0, -1, 1.5, Number.NaN, 100_001, 2 ** 32 + 1]) {
    assert.throws(() => lightning.bolt(depth), { name: "RangeError", message: /from 1 to 100,000/ });
  }
  for (const seed of [-1, 0.5, 2 ** 53, 2n ** 64n])
    assert.throws(() => lightning.bolt(5, { seed }), RangeError);
  assert.throws(() => lightning.bolt(untyped("5")), TypeError);
  assert.throws(() => lightning.bolt(5, { law: untyped("ohm") }), /unknown law "ohm"/);
  assert.throws(() => lightning.check("\t/"), { line: 1, column: 1 });
  assert.throws(() => lightning.svg("\\/"), { line: 1 });
});
