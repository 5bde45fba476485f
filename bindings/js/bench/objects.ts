// Times `road.lengths` beside a textbook search on positions with a program's own corners, and then `Map` and `Game`.

import assert from "node:assert/strict";
import { road } from "niblick";
import { asObject, cases, ISLAND, type RealGame } from "../test/support.js";
import { fastest } from "./fastest.js";
import { textbookLengthsOfObject } from "./textbook.js";

const games = cases<RealGame>("road", "games");
const expected = games.map(({ lengths }) => lengths);
const each = (milliseconds = 0): string => `${((1000 * milliseconds) / games.length).toFixed(2)} µs`;

const CORNERS: Record<string, (cell: road.Cell) => road.AnyName> = {
  integers: ([line, column]) => 32 * line + column,
  strings: ([line, column]) => `${line},${column}`,
  arrays: ([line, column]) => [line, column],
};
for (const [kind, corner] of Object.entries(CORNERS)) {
  const positions = games.map(({ moves }) => asObject(moves, corner));
  const [textbook = 0, ours = 0] = fastest(
    [() => positions.map(textbookLengthsOfObject), () => positions.map((position) => road.lengths(position))],
    (answers) => assert.deepEqual(answers, expected),
  );
  console.log(
    `corners as ${kind}: textbook ${each(textbook)}, ours ${each(ours)}, ${(textbook / ours).toFixed(1)}×`,
  );
}

const sides = ISLAND.filter(({ ends }) => ends);
const map = new road.Map(sides.map(({ ends }) => ends ?? []));
const owners = (cells: readonly road.Cell[]): Int8Array =>
  Int8Array.from(
    games.flatMap(({ board }) =>
      cells.map(([line, at]) => "RBOW".indexOf(board.split("\n")[line - 1]?.[at - 1] ?? "")),
    ),
  );
const sideOwners = owners(sides.map(({ cell }) => cell));
const cornerOwners = owners(map.corners);
const flat = Int32Array.from(
  expected.flatMap((lengths) => [..."RBOW"].map((player) => lengths[player] ?? 0)),
);
const [batch] = fastest([() => map.lengths(sideOwners, cornerOwners)], (found) =>
  assert.deepEqual(found, flat),
);
console.log(`Map.lengths, a state of a batch: ${each(batch)}`);

const two = games.slice(0, 2).map(({ board }) => road.Game.fromPosition(board));
const [turning] = fastest([() => games.map((_, turn) => two[turn % 2]?.length("R"))], (found) =>
  assert.deepEqual(found.slice(0, 2), [expected[0]?.R, expected[1]?.R]),
);
console.log(`Game.length, turning between two games: ${each(turning)}`);
