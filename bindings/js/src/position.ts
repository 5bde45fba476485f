// Positions in every form, and their way into the engine.

import type { Position as Parsed } from "../generated/glue.js";
import { parse, stringify } from "./bigints.js";
import { lend, wasm } from "./engine.js";
import * as expect from "./expect.js";
import { type AnyName, inexact, type Name, Names } from "./names.js";
import { Pieces } from "./pieces.js";

/** Pieces on a map of your own. A road, a ship and a side of the map are each two corners. */
export interface FreePosition<Corner extends AnyName = Name> {
  roads?: Record<string, readonly (readonly Corner[])[]>;
  ships?: Record<string, readonly (readonly Corner[])[]>;
  buildings?: Record<string, readonly Corner[]>;
  knights?: Record<string, readonly Corner[]>;
  /** Every side of the board, built or not. */
  map?: readonly (readonly Corner[])[];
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

/** A {@link Position}, or one whose corners or holder are {@link AnyName}. */
export type AnyPosition = Position | (Omit<FreePosition<AnyName>, "holder"> & { holder?: AnyName | null });

export interface Options {
  /** Who had the card before, unless the position says so itself. */
  holder?: string | null;
  /** The length that the card needs: 5 by default. */
  minimum?: number;
  /** Refuse a position that breaks the challenge's promises about pieces. */
  strict?: boolean;
}

/** {@link Options} whose holder is {@link AnyName}. */
export type AnyOptions = Omit<Options, "holder"> & { holder?: AnyName | null };

/** A player as the key of an object. */
export function playerKey(player: unknown): string {
  new Names("player").number(player);
  return String(player);
}

/** Gives the caller's name for a corner in the engine's results. */
export type CornerName = (corner: AnyName) => AnyName;

/**
 * Lends the engine's position.
 * @internal
 */
export function ask<T>(
  position: unknown,
  options: AnyOptions,
  use: (parsed: Parsed, name: CornerName) => T,
): T {
  const checked = expect.options(options, "holder", "minimum", "strict");
  const given = expect.optional(playerKey, checked.holder, "holder");
  const minimum = expect.optional(expect.whole, checked.minimum, "minimum");
  const strict = expect.optional(expect.boolean, checked.strict, "strict") ?? false;

  const pieces = Pieces.read(position);
  if (pieces) {
    const { players, corners, records } = pieces;
    const own = (position as FreePosition).holder;
    const holder = own === undefined ? given : expect.optional(playerKey, own, "holder");
    const parsed = wasm.Position.ofRecords(
      records,
      [...players.keys()],
      corners.names.length,
      holder,
      minimum,
      strict,
    );
    if (parsed) return lend(parsed, () => use(parsed, (corner) => corners.name(corner as number)));
  }
  return lend(new wasm.Position(text(position), given, minimum, strict), (parsed) =>
    use(parsed, (corner) => corner),
  );
}

/** Any position as pieces under the caller's names. */
export function asPieces(
  position: unknown,
  options: AnyOptions,
): { name: CornerName } & FreePosition<AnyName> {
  return ask(position, options, (parsed, name) => ({ ...parse<FreePosition<AnyName>>(parsed.json()), name }));
}

function text(position: unknown): string {
  if (typeof position === "string") return position;
  if (typeof position !== "object" || position === null || Array.isArray(position)) {
    throw expect.wrongType("position", "a string or an object", position);
  }
  // Most of an export is never read, so its numbers may be of any size.
  const isExport = "nodes" in position;
  return stringify(position, (key, value) => {
    if (!isExport && Number.isInteger(value) && !Number.isSafeInteger(value)) throw inexact(value);
    // JSON would write a `Map`, a `Set` or a `Promise` as `{}`, which is a position without pieces.
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (typeof value === "object" && !["Object", "Array", "Null"].includes(kind)) {
      throw new TypeError(`expected a plain object or an array for \`${key || "position"}\`, found ${kind}`);
    }
  });
}
