// Times `road.lengths` beside a textbook search, from text to lengths, on the last boards of real games.

import assert from "node:assert/strict";
import { road } from "niblick";
import { cases, type RealGame } from "../test/support.js";
import { fastest, ROUNDS } from "./fastest.js";
import { textbookLengths } from "./textbook.js";

const games = cases<RealGame>("road", "games");
const expected = games.map(({ lengths }) => lengths);
const [textbook = 0, ours = 0] = fastest(
  [textbookLengths, road.lengths].map((lengths) => () => games.map(({ board }) => lengths(board))),
  (answers) => assert.deepEqual(answers, expected),
).map((milliseconds) => (1000 * milliseconds) / games.length);

console.log(`${games.length} boards, Node.js ${process.versions.node}, the best of ${ROUNDS} rounds`);
console.log(
  `text: textbook ${textbook.toFixed(2)} µs, ours ${ours.toFixed(2)} µs, ${(textbook / ours).toFixed(1)}×`,
);
