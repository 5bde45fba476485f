import { parse } from "./bigints.js";
import { wasm } from "./engine.js";
import * as expect from "./expect.js";
import type { AnyName, Name } from "./names.js";
import { Pieces } from "./pieces.js";
import {
  type AnyOptions,
  type AnyPosition,
  ask,
  type BoardPosition,
  type Position,
  playerKey,
} from "./position.js";
import { quickLengths } from "./slate.js";

export { Game, type SavedGame } from "./game.js";
export { Map, type Owners } from "./map.js";
export type { Change, Move } from "./moves.js";
export type { AnyName, Name } from "./names.js";
export type {
  AnyOptions,
  AnyPosition,
  BoardPosition,
  CatanatronExport,
  FreePosition,
  Options,
  Position,
} from "./position.js";

/** A corner or a side of board text, counted from 1. */
export type Cell = [line: number, column: number];

/** A corner, as the position names it. */
export type Corner = Cell | Name;

/** A side: a cell of board text, or the two nodes of a Catanatron edge. */
export type Side = [number, number];

/** Each player's length. */
export type Lengths = Record<string, number>;

export interface Solution<C = Corner> {
  longest: number;
  /** The players with the greatest length, sorted. There are none at length 0. */
  leaders: string[];
  /** Who has the card. */
  award: string | null;
  /** Everyone with a piece, and the corners along one of their longest trails. */
  players: Record<string, { length: number; path: C[] }>;
}

export interface Advice<C = Corner, S = Side> {
  player: string;
  length: number;
  /** Every legal road with the player's length after it, the best first. */
  builds: { side: S; length: number }[];
  /** A shortest run of roads that wins the card: empty for its holder, and `null` if there is none. */
  to_award: { roads: number; sides: S[] } | null;
  /** Every legal settlement that shortens an opponent, with all lengths after it. */
  cuts: { corner: C; lengths: Lengths }[];
}

export interface Island {
  /** The board text without pieces. */
  board: string;
  /** In reading order: each cell, its middle in the coordinates of {@link svg}, and a side's two corners. */
  cells: { cell: Cell; point: [x: number, y: number]; ends: [Cell, Cell] | null }[];
}

/** Each player's length. This is the quickest call. */
export function lengths(position: AnyPosition): Lengths {
  const quick = typeof position === "string" ? quickLengths(position) : lengthsOfPieces(position);
  return quick ?? JSON.parse(ask(position, {}, (parsed) => parsed.lengths()));
}

function lengthsOfPieces(position: unknown): Lengths | undefined {
  const pieces = Pieces.read(position);
  const found = pieces && wasm.lengthsOfRecords(pieces.records);
  // An assignment to `__proto__` would make no key.
  if (!pieces || !found || pieces.players.has("__proto__")) return undefined;
  const lengths: Lengths = {};
  for (const player of [...pieces.players.keys()].sort()) {
    lengths[player] = found[pieces.players.get(player) as number] as number;
  }
  return lengths;
}

/** Each player's length with a trail that proves it, and who has the card. */
export function solve(position: Position, options?: AnyOptions): Solution;
export function solve(position: AnyPosition, options?: AnyOptions): Solution<AnyName>;
export function solve(position: AnyPosition, options: AnyOptions = {}): Solution<AnyName> {
  return ask(position, options, (parsed, name) => {
    const solution = parse<Solution<AnyName>>(parsed.solve());
    for (const trail of Object.values(solution.players)) trail.path = trail.path.map(name);
    return solution;
  });
}

/** What a player can build, on board text, a position with a `map`, or a Catanatron export of the standard map. */
export function advise(
  position: AnyPosition & { map: object },
  player: AnyName,
  options?: AnyOptions,
): Advice<AnyName, AnyName[]>;
export function advise(position: Position, player: AnyName, options?: AnyOptions): Advice;
export function advise(
  position: AnyPosition,
  player: AnyName,
  options: AnyOptions = {},
): Advice<AnyName, AnyName[]> {
  const key = playerKey(player);
  return ask(position, options, (parsed, name) => {
    const advice = parse<Advice<AnyName, AnyName[]>>(parsed.advise(key));
    for (const build of advice.builds) build.side = build.side.map(name);
    for (const cut of advice.cuts) cut.corner = name(cut.corner);
    if (advice.to_award) advice.to_award.sides = advice.to_award.sides.map((side) => side.map(name));
    return advice;
  });
}

/** The island as SVG, with the longest trails marked and a legend. */
export function svg(position: AnyPosition, options: AnyOptions = {}): string {
  return ask(position, options, (parsed) => parsed.svg());
}

/** Board text as it was pasted, made tidy: capitals and `_` alone, so that a cell is its line and column. */
export function board(position: string | BoardPosition): string {
  return ask(position, {}, (parsed) => parsed.board());
}

/** The shape of an island, for a page that lets people click on it. */
export function island(name: "base" | "extended" = "base"): Island {
  return JSON.parse(wasm.island(expect.string(name, "name")));
}
