import assert from "node:assert/strict";
import { test } from "node:test";
import { lightning, road } from "niblick";
import { asObject, cases, ISLAND, niblickJson, type RealGame, read, sameError, untyped } from "./support.js";

const BOARD = read("examples/board.txt");
const LENGTHS = { B: 13, O: 12, R: 7 };

test("every known board, game and position has its lengths", () => {
  for (const { board, lengths } of [
    ...cases<RealGame>("road", "boards"),
    ...cases<RealGame>("road", "games"),
  ]) {
    assert.deepEqual(road.lengths(board), lengths);
    assert.deepEqual(road.lengths({ board }), lengths);
  }
  for (const { position, lengths } of cases<{ position: road.Position; lengths: object }>(
    "road",
    "positions",
  )) {
    assert.deepEqual(road.lengths(position), lengths);
    assert.deepEqual(road.lengths(JSON.stringify(position)), lengths);
  }
});

test("results are the command line's JSON", () => {
  const catanatron = "crates/road/tests/cases/catanatron/game-3001.json";
  assert.deepEqual(road.solve(BOARD, { minimum: 14 }), niblickJson("road --minimum 14", BOARD));
  assert.deepEqual(road.solve(JSON.parse(read(catanatron))), niblickJson(`road ${catanatron}`));
  const midgame = read("examples/midgame.txt");
  assert.deepEqual(
    road.advise(midgame, "R", { holder: "O" }),
    niblickJson("road advise -p R --holder O", midgame),
  );
});

test("the holder decides a tie", () => {
  const tie = { roads: { a: [[1, 2]], b: [[3, 4]] } };
  assert.equal(road.solve(tie, { minimum: 1 }).award, null);
  assert.equal(road.solve(tie, { minimum: 1, holder: "b" }).award, "b");
});

test("a board reads the same however it was pasted", () => {
  const pasted = [
    `\ufeff${BOARD.replaceAll("\n", "\r\n")}`,
    `My game\n\`\`\`\n${BOARD.toLowerCase()}\`\`\`\n`,
    BOARD.replace(/./g, "$&\u00a0"),
  ];
  for (const text of pasted) {
    assert.deepEqual(road.lengths(text), LENGTHS);
    assert.equal(road.board(text), BOARD.trim());
  }
});

test("the quick path reads no less than the whole text", () => {
  assert.throws(() => road.lengths(`${BOARD}${"\n".repeat(200)}${BOARD}`), /a second starts here/);
  assert.throws(() => road.lengths(`{}\n${BOARD}`), /a second starts here/);
});

test("the quick path survives the memory's growth", () => {
  assert.deepEqual(road.lengths(BOARD), LENGTHS);
  lightning.bolt(20_000, { seed: 1 });
  assert.deepEqual(road.lengths(BOARD), LENGTHS);
});

test("bad text throws the command line's message, with its place", () => {
  for (const text of [BOARD.replace("__R_\n", "__?_\n"), '{"roads": {"red": [[1, 1]]}}', '{"road": {}}']) {
    assert.throws(() => road.lengths(text), sameError("road", text));
  }
  assert.throws(() => road.lengths(""), { line: 1, column: 1 });
  assert.throws(() => road.lengths("[".repeat(100_000)), { name: "Error" });
  assert.throws(() => road.solve({ roads: { red: [[1, 2]] } }, { strict: true }), /no building/);
  assert.throws(() => road.svg({ roads: {} }), /no coordinates/);
  assert.throws(() => road.advise(BOARD, "pink"), /no player `pink`/);
});

test("a wrong type or a misspelt option is refused", () => {
  for (const position of [undefined, null, 7, [], Promise.resolve(BOARD), { roads: new Map() }]) {
    assert.throws(() => road.lengths(untyped(position)), TypeError);
  }
  assert.throws(() => road.solve(BOARD, untyped({ hodler: "R" })), /unknown option "hodler"/);
  assert.throws(() => road.solve(BOARD, untyped("R")), TypeError);
  assert.throws(() => road.solve(BOARD, { minimum: -1 }), RangeError);
});

test("any name is just a name", () => {
  const lengths = road.lengths('{"roads": {"__proto__": [[1, 2]], "zoë 🐑": [[2, 3], [3, 4]]}}');
  assert.deepEqual(Object.entries(lengths), Object.entries({ ["__proto__"]: 1, "zoë 🐑": 2 }));
});

test("each island has its corners and sides", () => {
  for (const [name, corners, sides] of [
    ["base", 54, 72],
    ["extended", 80, 109],
  ] as const) {
    const { board, cells } = road.island(name);
    assert.deepEqual([cells.filter(({ ends }) => !ends).length, cells.length], [corners, corners + sides]);
    assert.deepEqual(road.lengths(board), {});
  }
});

test("corners of every kind are read in place, and come back as they were", () => {
  const kinds: ((cell: road.Cell) => road.AnyName)[] = [
    ([line, column]) => column - 99 * line,
    ([line, column]) => `${line}${column + 10}`,
    ([line, column]) => 2n ** 70n + BigInt(99 * line + column),
    ([line, column]) => [-line, column],
    ([line, column]) => [512 * line, 512 * column, 0, 1],
  ];
  for (const { moves, lengths } of cases<RealGame>("road", "games").slice(0, 50)) {
    const trails = road.solve(asObject(moves, (cell) => cell)).players;
    for (const corner of kinds) {
      assert.deepEqual(road.lengths(asObject(moves, corner)), lengths);
      const path = trails.R?.path.map((cell) => corner(cell as road.Cell));
      assert.deepEqual(road.solve(asObject(moves, corner)).players.R?.path, path);
    }
  }
});

test("no number is rounded", () => {
  assert.throws(() => road.lengths({ roads: { red: [[1, 2 ** 53]] } }), /too large to be exact/);
  assert.throws(() => new road.Game().buildRoad("red", 1, [2 ** 53]), /too large to be exact/);
  const text = '{"roads": {"9007199254740993": [[9007199254740993, 9007199254740991]]}}';
  assert.deepEqual(road.solve(text).players, {
    "9007199254740993": { length: 1, path: [9007199254740993n, 9007199254740991] },
  });
  assert.throws(() => road.lengths({ roads: { red: [[2n ** 70n, 2n ** 70n]] } }), /column 18: .* to itself/);
});

test("an object with a map, knights and a numbered holder is as its JSON", () => {
  const map = ISLAND.flatMap(({ ends }) => (ends ? [ends] : []));
  const position = {
    map,
    roads: { 0: map.slice(0, 2), 1: map.slice(3, 6) },
    knights: { 0: [[1, 9]] },
    holder: 0,
  };
  const text = JSON.stringify(position);
  assert.deepEqual(road.solve(position, { minimum: 2 }), niblickJson("road --minimum 2", text));
  assert.equal(road.solve({ ...position, holder: undefined }, { minimum: 2, holder: 1 }).award, "1");
  assert.deepEqual(road.advise(position, 1), niblickJson("road advise -p 1", text));
  assert.equal(road.svg(position), road.svg(text));
  for (const bad of [
    { map, knights: { 0: [[1, 2]] } },
    {
      roads: {
        red: [
          [1, 2],
          ["2", 3],
        ],
      },
    },
  ]) {
    assert.throws(() => road.lengths(bad), sameError("road", JSON.stringify(bad)));
  }
  const proto = JSON.parse('{"roads": {"__proto__": [[1, 2]]}}');
  assert.deepEqual(Object.entries(road.lengths(proto)), [["__proto__", 1]]);
});
