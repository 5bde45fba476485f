// Tidy board text, in which a cell is a line and a column.

import { road } from "niblick";

export const ISLANDS = { base: road.island("base"), extended: road.island("extended") };
export type IslandName = keyof typeof ISLANDS;

export const EMPTY = "_";

export function islandOf(board: string): IslandName {
  return board.length === ISLANDS.base.board.length ? "base" : "extended";
}

export function pieceAt(board: string, [line, column]: road.Cell): string {
  return board.split("\n")[line - 1]?.[column - 1] ?? EMPTY;
}

export function withPiece(board: string, [line, column]: road.Cell, piece: string): string {
  const change = (text: string) => text.slice(0, column - 1) + piece + text.slice(column);
  return board
    .split("\n")
    .map((text, index) => (index === line - 1 ? change(text) : text))
    .join("\n");
}

/** A board for a link: `-` ends a line, and a number counts empty cells, as in chess's FEN. */
export function pack(board: string): string {
  return board.replace(/_+/g, (run) => String(run.length)).replaceAll("\n", "-");
}

export function unpack(packed: string): string {
  return packed.replace(/\d\d?/g, (run) => EMPTY.repeat(Number(run))).replaceAll("-", "\n");
}
