// Times `road.lengths` beside a textbook search, from text to lengths, on the last boards of real games.

import assert from "node:assert/strict";
import { road } from "niblick";
import { cases, type RealGame } from "../test/support.js";
import { textbookLengths } from "./textbook.js";

const games = cases<RealGame>("road", "games");
const contenders = [
  { name: "textbook search", lengths: textbookLengths, best: Infinity },
  { name: "road.lengths", lengths: road.lengths, best: Infinity },
];

// They take turns, so that a busy moment falls on both.
for (let round = 0; round < 200; round++) {
  for (const contender of contenders) {
    const start = performance.now();
    const answers = games.map(({ board }) => contender.lengths(board));
    contender.best = Math.min(contender.best, performance.now() - start);
    assert.deepEqual(
      answers,
      games.map(({ lengths }) => lengths),
    );
  }
}

console.log(`${games.length} boards, Node.js ${process.versions.node}, the best of 200 rounds`);
for (const { name, best } of contenders) {
  const [each, ratio] = [(1000 * best) / games.length, (contenders[0]?.best ?? 0) / best];
  console.log(
    `${name.padEnd(16)} ${each.toFixed(2).padStart(6)} µs a board ${ratio.toFixed(1).padStart(6)}×`,
  );
}
