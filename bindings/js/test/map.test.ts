import assert from "node:assert/strict";
import { test } from "node:test";
import { road } from "niblick";
import { cases, ISLAND, type RealGame, untyped } from "./support.js";

const SIDES = ISLAND.filter(({ ends }) => ends).reverse();

test("states of any integer type have their known lengths, on an island and on another map", () => {
  const games = [...cases<RealGame>("road", "games"), ...cases<RealGame>("road", "games")];
  const owners = (cells: readonly road.Cell[]): number[] =>
    games.flatMap(({ moves }) => {
      const pieces = new Map(moves.map(([player, ...cell]) => [String(cell), "RBOW".indexOf(player)]));
      return cells.map((cell) => pieces.get(String(cell)) ?? -1);
    });
  const expected = games.flatMap(({ lengths }) => [..."RBOW"].map((player) => lengths[player] ?? 0));
  const pier: road.Island["cells"][number] = {
    cell: [0, 0],
    point: [0, 0],
    ends: [
      [1, 1],
      [0, 1],
    ],
  };
  for (const cells of [SIDES, [...SIDES, pier]]) {
    const map = new road.Map(cells.map(({ ends }) => ends ?? []));
    const [sides, corners] = [owners(cells.map(({ cell }) => cell)), owners(map.corners)];
    for (const Owners of [Int8Array, Int16Array, Int32Array]) {
      assert.deepEqual([...map.lengths(new Owners(sides), new Owners(corners))], expected);
    }
    assert.deepEqual([...map.lengths(BigInt64Array.from(sides, BigInt), new Int8Array(corners))], expected);
    const bad = new Int8Array(sides).fill(4, -1);
    assert.throws(() => map.lengths(bad, new Int8Array(corners)), /state 999: the owner of side 7\d is 4/);
  }
});

test("corners are sorted if they are of one kind", () => {
  assert.deepEqual(
    new road.Map<road.AnyName>([
      [10, 9n],
      [9, -1],
    ]).corners,
    [-1, 9n, 10],
  );
  assert.deepEqual(
    new road.Map([
      [
        [10, 0],
        [9, 1],
      ],
      [[9], [9, 1]],
    ]).corners,
    [[9], [9, 1], [10, 0]],
  );
  assert.deepEqual(
    new road.Map([
      ["b", 1],
      [1, "a"],
    ]).corners,
    ["b", 1, "a"],
  );
});

test("a wrong map, shape, type or player is refused", () => {
  assert.throws(
    () =>
      new road.Map([
        [1, 2],
        [2, 1],
      ]),
    /index 1 is listed twice/,
  );
  for (const sides of [7, [[1]], [[1, 0.5]]]) assert.throws(() => new road.Map(untyped(sides)), TypeError);
  const map = new road.Map([[1, 2]]);
  const corners = new Int8Array(2);
  for (const sides of [[0], new Float32Array(1), new DataView(corners.buffer), undefined]) {
    assert.throws(() => map.lengths(untyped(sides), corners), /typed array of integers/);
  }
  assert.throws(
    () => map.lengths(new Int8Array(2), corners),
    /2 corner owners for each state, found 2 and 2/,
  );
  assert.throws(() => map.lengths(new Int8Array(1), corners, { players: 0 }), RangeError);
  for (const sides of [
    Int8Array.of(-2),
    Uint8Array.of(255),
    Uint32Array.of(2 ** 32 - 1),
    BigInt64Array.of(1n << 32n),
  ]) {
    assert.throws(() => map.lengths(sides, corners), /the owner of side 0/);
  }
});

test("any number of maps need no freeing", () => {
  const maps = Array.from({ length: 200 }, (_, at) => new road.Map([[at, -1]]));
  for (const map of maps)
    assert.deepEqual([...map.lengths(Int8Array.of(0), new Int8Array(2), { players: 1 })], [1]);
});
