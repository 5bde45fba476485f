import assert from "node:assert/strict";
import { test } from "node:test";
import { road } from "niblick";
import { cases, type RealGame, untyped } from "./support.js";

const ENDS = new Map(road.island().cells.map(({ cell, ends }) => [String(cell), ends?.map(String)]));

function play(game: road.Game, [player, ...cell]: RealGame["moves"][number]): void {
  const [a, b] = ENDS.get(String(cell)) ?? [];
  if (a && b) game.buildRoad(player, a, b);
  else game.buildSettlement(player, String(cell));
}

function line(length: number): road.Game {
  const game = new road.Game();
  for (let corner = 0; corner < length; corner++) game.buildRoad("red", corner, corner + 1);
  return game;
}

test("real games end with their lengths and holder, even when played in turns", () => {
  const tables = cases<RealGame>("road", "games").map((real) => ({ real, game: new road.Game() }));
  for (const part of [[0, 20], [20, 21], [21]]) {
    for (const { real, game } of tables) for (const move of real.moves.slice(...part)) play(game, move);
  }
  for (const { real, game } of tables)
    assert.deepEqual([game.lengths(), game.holder], [real.lengths, real.holder]);
});

test("the card follows every move, and comes back with every undo", () => {
  for (const { moves, holders } of cases<RealGame & { holders: unknown[] }>("road", "awards")) {
    const game = new road.Game();
    const forward = moves.map((move) => {
      play(game, move);
      return game.holder;
    });
    const backward = moves.map(() => [game.holder, game.undo()][0]);
    assert.deepEqual([forward, backward.reverse(), game.undo()], [holders, holders, false]);
  }
});

test("copies, moves and undos in any order equal a fresh count", () => {
  let state = 1;
  const random = (below: number): number => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const games = [{ game: new road.Game(), roads: [] as number[][] }];
  for (let step = 0; step < 3000; step++) {
    const { game, roads } = games[random(games.length)] as (typeof games)[0];
    const choice = random(10);
    const side = [random(14), random(14)] as const;
    if (choice === 0) games[Math.min(games.length, random(8))] = { game: game.copy(), roads: [...roads] };
    else if (choice < 3) assert.equal(game.undo(), roads.pop() !== undefined);
    else {
      let expected: number | undefined;
      try {
        expected = road.lengths({ roads: { red: [...roads, side] } }).red;
      } catch {
        assert.throws(() => game.buildRoad("red", ...side));
      }
      if (expected) {
        assert.equal(game.lengthWithRoad("red", ...side), expected);
        game.buildRoad("red", ...side);
        roads.push([...side]);
      }
    }
    assert.equal(game.length("red"), road.lengths({ roads: { red: roads } }).red ?? 0);
  }
});

test("a million copies need no freeing", () => {
  const game = line(5);
  const before = process.memoryUsage().external;
  for (let count = 0; count < 1_000_000; count++) game.copy().buildRoad("red", 5, 6);
  assert.equal(game.length("red"), 5);
  assert.ok(process.memoryUsage().external - before < 1 << 24);
});

test("ships join roads only at a building, and can move", () => {
  const game = line(2);
  game.buildShip("red", 2, 3);
  assert.equal(game.length("red"), 2);
  game.buildSettlement("red", 2);
  assert.deepEqual(game.path("red").toSorted(), [0, 1, 2, 3]);
  game.removeShip("red", 3, 2);
  assert.equal(game.length("red"), 2);
});

test("a refused move changes nothing", () => {
  const game = line(5);
  assert.throws(() => game.buildRoad("blue", "1", 2), /already has a road/);
  assert.throws(() => game.removeShip("blue", 1, 2), /no ship/);
  for (const corner of [undefined, 1.5, [], [1, "2"], 2 ** 53])
    assert.throws(() => game.buildRoad("blue", 9, untyped(corner)), TypeError);
  assert.deepEqual([game.lengths(), game.holder], [{ red: 5 }, "red"]);
  game.undo();
  assert.deepEqual([game.lengths(), game.holder], [{ red: 4 }, null]);
});

test("each game has its own minimum, and player 0 can hold the card", () => {
  const quick = new road.Game({ minimum: 1 });
  const usual = new road.Game();
  for (const game of [quick, usual]) game.buildRoad(0, 0, 1);
  assert.deepEqual([quick.holder, usual.holder, quick.copy().holder], [0, null, 0]);
});

test("a holder keeps the card when a ship sails", () => {
  const sides = (from: number) => [0, 1, 2, 3, 4].map((at) => [from + at, from + at + 1]);
  const game = road.Game.fromPosition(
    { ships: { red: sides(0) }, roads: { blue: sides(10) } },
    { holder: "red" },
  );
  game.moveShip("red", [4, 5], [4, 6]);
  assert.deepEqual([game.holder, game.moves()], ["red", [["moveShip", "red", [4, 5], [4, 6]]]]);
  assert.deepEqual([game.undo(), game.undo(), game.holder], [true, false, "red"]);
  assert.equal(road.Game.fromPosition(game.position()).holder, "red");
});

test("several changes are one move, all or none", () => {
  const game = line(5);
  game.placeKnight("blue", 2);
  assert.throws(
    () =>
      game.play([
        ["removeRoad", "red", 0, 1],
        ["placeKnight", "red", 2],
      ]),
    /one knight/,
  );
  assert.throws(() => game.play(untyped([["buildRoad", "red", 9]])), /no move/);
  assert.deepEqual(game.position().roads?.red?.length, 5);
  game.play([
    ["removeKnight", "blue", 2],
    ["placeKnight", "red", 2],
  ]);
  assert.deepEqual([game.holder, game.undo(), game.holder], ["red", true, null]);
});

test("the player 0 is found again after a position has been through JSON", () => {
  const game = new road.Game({ minimum: 1 });
  game.buildRoad(0, 1, 2);
  game.buildRoad(1, 7, 8);
  const saved = JSON.stringify(game.position());
  for (const position of [saved, JSON.parse(saved), { ...JSON.parse(saved), integer_players: [0, 1] }]) {
    const loaded = road.Game.fromPosition(position, { minimum: 1 });
    assert.deepEqual([loaded.holder, loaded.length(0)], ["0", 1]);
    loaded.buildRoad(0, 2, 3);
    assert.deepEqual(loaded.lengths(), { 0: 2, 1: 1 });
  }
  assert.equal(road.Game.fromJSON(JSON.stringify(game)).holder, 0);
});

test("a game survives JSON with its names, its start and its history", () => {
  const start = { roads: { red: [[[0, 0], 2n ** 70n]] }, holder: "red" };
  const game = road.Game.fromPosition(start, { minimum: 1 });
  game.buildShip(7n, "[0,0]", [0, 0]);
  game.moveShip(7, ["[0,0]", [0, 0]], [1n, 2]);
  game.play([
    ["buildSettlement", [1, 2], 1],
    ["placeKnight", 7, "x"],
  ]);
  game.play([]);
  for (const saved of [JSON.stringify(game), JSON.parse(JSON.stringify(game))]) {
    const twin = road.Game.fromJSON(saved);
    assert.deepEqual(
      [twin.moves(), twin.position(), twin.lengths()],
      [game.moves(), game.position(), game.lengths()],
    );
    while (twin.undo());
    assert.deepEqual([twin.holder, new Set(twin.path("red"))], ["red", new Set(start.roads.red[0])]);
  }
  assert.throws(() => road.Game.fromJSON(untyped({ ...game.toJSON(), version: 2 })), /newer niblick/);
  assert.throws(() => road.Game.fromJSON("{}"), /no saved game/);
});

test("a game that was saved as version 1 opens", () => {
  const moves = '[["buildShip","red",[1,0],{"bigint":"5"}],["play",[["placeKnight",0,5]]]]';
  const saved = `{"version":1,"minimum":1,"pieces":[["buildRoad",0,1,2]],"holder":0,"moves":${moves}}`;
  const game = road.Game.fromJSON(saved);
  assert.deepEqual([game.lengths(), game.holder], [{ 0: 1, red: 1 }, 0]);
});
