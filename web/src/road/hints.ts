// The engine's advice, kept to what a player could really build.

import { road } from "niblick";
import { EMPTY, ISLANDS, islandOf, pieceAt, withPiece } from "./board.js";

/** The roads of one colour in the box. */
export const ROADS_IN_BOX = 15;

export interface Hints extends road.Advice {
  /** How many roads the player has built. */
  roads: number;
  settlements: number;
  /** How many of those roads lead to none of the settlements, if there is any. */
  strays: number;
}

/**
 * A road that is clicked ahead of its turn joins nothing, and the engine would build on from it. So the way to the
 * card is found without such roads, and then those that are there already are left out of it.
 */
export function hintsFor(position: road.BoardPosition, player: string): Hints {
  const { board, holder } = position;
  const own = ISLANDS[islandOf(board)].cells.filter(({ cell }) => pieceAt(board, cell) === player);
  const reached = new Set(own.flatMap(({ cell, ends }) => (ends ? [] : String(cell))));
  const settlements = reached.size;
  const sides = own.filter(({ ends }) => ends);
  // A set's loop also visits what is added during it.
  for (const corner of reached) {
    for (const ends of sides.map((side) => side.ends?.map(String) ?? [])) {
      if (ends.includes(corner)) for (const end of ends) reached.add(end);
    }
  }
  const strays = settlements ? sides.filter(({ ends }) => !reached.has(String(ends?.[0]))) : [];
  const advice = road.advise(position, player);
  const hints = { ...advice, roads: sides.length, settlements, strays: strays.length };
  if (strays.length === 0) return hints;

  const joined = strays.reduce((board, { cell }) => withPiece(board, cell, EMPTY), board);
  const { builds, cuts, to_award } = road.advise({ board: joined, holder }, player);
  const legal = new Set(builds.map(({ side }) => String(side)));
  const run = to_award?.sides.filter((side) => pieceAt(board, side) === EMPTY) ?? [];
  const wins = run.length > 0 && sides.length + run.length <= ROADS_IN_BOX;
  return {
    ...hints,
    builds: advice.builds.filter(({ side }) => legal.has(String(side))),
    cuts,
    to_award:
      advice.to_award?.roads === 0 ? advice.to_award : wins ? { roads: run.length, sides: run } : null,
  };
}
