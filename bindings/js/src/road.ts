import type { Position as Parsed } from "../generated/glue.js";
import { lend, wasm } from "./engine.js";
import * as expect from "./expect.js";
import type { Name } from "./game.js";
import { quickLengths } from "./slate.js";

export { Game, type Name } from "./game.js";

/** A corner or a side of board text, counted from 1. */
export type Cell = [line: number, column: number];

/** A corner, as the position names it. */
export type Corner = Cell | Name;

/** A side: a cell of board text, or the two nodes of a Catanatron edge. */
export type Side = [number, number];

/** Each player's length. */
export type Lengths = Record<string, number>;

/** Pieces on a map of your own. A road or a ship is its two corners. */
export interface FreePosition {
  roads?: Record<string, readonly (readonly Name[])[]>;
  ships?: Record<string, readonly (readonly Name[])[]>;
  buildings?: Record<string, readonly Name[]>;
  holder?: string | null;
}

/** Board text, with who had the card before. */
export interface BoardPosition {
  board: string;
  holder?: string | null;
}

/** A game as Catanatron's `GameEncoder` exports it. */
export interface CatanatronExport {
  nodes: object;
  edges: readonly object[];
}

/** Board text, or any of the JSON forms as an object or as text. */
export type Position = string | FreePosition | BoardPosition | CatanatronExport;

export interface Options {
  /** Who had the card before, unless the position says so itself. */
  holder?: string | null;
  /** The length that the card needs: 5 by default. */
  minimum?: number;
  /** Refuse a position that breaks the challenge's promises about pieces. */
  strict?: boolean;
}

export interface Solution {
  longest: number;
  /** The players with the greatest length, sorted. There are none at length 0. */
  leaders: string[];
  /** Who has the card. */
  award: string | null;
  /** Everyone with a piece, and the corners along one of their longest trails. */
  players: Record<string, { length: number; path: Corner[] }>;
}

export interface Advice {
  player: string;
  length: number;
  /** Every legal road with the player's length after it, the best first. */
  builds: { side: Side; length: number }[];
  /** A shortest run of roads that wins the card: empty for its holder, and `null` if there is none. */
  to_award: { roads: number; sides: Side[] } | null;
  /** Every legal settlement that shortens an opponent, with all lengths after it. */
  cuts: { corner: Corner; lengths: Lengths }[];
}

export interface Island {
  /** The board text without pieces. */
  board: string;
  /** In reading order: each cell, its middle in the coordinates of {@link svg}, and a side's two corners. */
  cells: { cell: Cell; point: [x: number, y: number]; ends: [Cell, Cell] | null }[];
}

/** Each player's length. This is the quickest call. */
export function lengths(position: Position): Lengths {
  const quick = typeof position === "string" ? quickLengths(position) : undefined;
  return quick ?? JSON.parse(lend(read(position), (parsed) => parsed.lengths()));
}

/** Each player's length with a trail that proves it, and who has the card. */
export function solve(position: Position, options: Options = {}): Solution {
  return JSON.parse(lend(read(position, options), (parsed) => parsed.solve()));
}

/** What a player can build, on board text or on a Catanatron export of the standard map. */
export function advise(position: Position, player: string, options: Options = {}): Advice {
  expect.string(player, "player");
  return JSON.parse(lend(read(position, options), (parsed) => parsed.advise(player)));
}

/** The island as SVG, with the longest trails marked and a legend. */
export function svg(position: Position, options: Options = {}): string {
  return lend(read(position, options), (parsed) => parsed.svg());
}

/** Board text as it was pasted, made tidy: capitals and `_` alone, so that a cell is its line and column. */
export function board(position: string | BoardPosition): string {
  return lend(read(position), (parsed) => parsed.board());
}

/** The shape of an island, for a page that lets people click on it. */
export function island(name: "base" | "extended" = "base"): Island {
  return JSON.parse(wasm.island(expect.string(name, "name")));
}

function read(position: Position, options: Options = {}): Parsed {
  const { holder, minimum, strict } = expect.options(options, "holder", "minimum", "strict");
  return new wasm.Position(
    text(position),
    expect.optional(expect.string, holder, "holder"),
    expect.optional(expect.whole, minimum, "minimum"),
    expect.optional(expect.boolean, strict, "strict") ?? false,
  );
}

function text(position: unknown): string {
  if (typeof position === "string") return position;
  // JSON would write a `Map`, a `Set` or a `Promise` as `{}`, which is a position without pieces.
  const refuseOpaque = (key: string, value: unknown): unknown => {
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (typeof value !== "object" || ["Object", "Array", "Null"].includes(kind)) return value;
    throw new TypeError(`expected a plain object or an array for \`${key || "position"}\`, found ${kind}`);
  };
  if (typeof position !== "object" || position === null || Array.isArray(position)) {
    throw expect.wrongType("position", "a string or an object", position);
  }
  return JSON.stringify(position, refuseOpaque);
}
