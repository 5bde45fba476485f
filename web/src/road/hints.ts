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
  /** Whether the card can be won at all, if need be by building on those roads. */
  isWinnable: boolean;
}

/** A player's roads that lead to none of their settlements. A player without a settlement has none. */
function straysOf(board: string, player: string): road.Cell[] {
  const own = ISLANDS[islandOf(board)].cells.filter(({ cell }) => pieceAt(board, cell) === player);
  const reached = new Set(own.flatMap(({ cell, ends }) => (ends ? [] : String(cell))));
  const sides = own.filter(({ ends }) => ends);
  // A set's loop also visits what is added during it.
  for (const corner of reached) {
    for (const ends of sides.map((side) => side.ends?.map(String) ?? [])) {
      if (ends.includes(corner)) for (const end of ends) reached.add(end);
    }
  }
  return sides.flatMap(({ cell, ends }) => (reached.size && !reached.has(String(ends?.[0])) ? [cell] : []));
}

/** The advice for the board without a player's stray roads. */
function joinedAdvice({ board, holder }: road.BoardPosition, player: string): road.Advice {
  const joined = straysOf(board, player).reduce((board, cell) => withPiece(board, cell, EMPTY), board);
  return road.advise({ board: joined, holder }, player);
}

/** Some sides in an order in which each is legal without the stray roads, if there is one. */
function buildable(
  position: road.BoardPosition,
  player: string,
  sides: road.Cell[],
): road.Cell[] | undefined {
  if (sides.length === 0) return [];
  const legal = new Set(joinedAdvice(position, player).builds.map(({ side }) => String(side)));
  const next = sides.find((side) => legal.has(String(side)));
  if (!next) return undefined;
  const built = { ...position, board: withPiece(position.board, next, player) };
  const rest = buildable(
    built,
    player,
    sides.filter((side) => side !== next),
  );
  return rest && [next, ...rest];
}

/**
 * A road that is clicked ahead of its turn joins nothing, and the engine would build on from it. So the engine's way to
 * the card is shown if it can be built from the settlements. Otherwise the way is found without the stray roads.
 */
export function hintsFor(position: road.BoardPosition, player: string): Hints {
  const { board } = position;
  const own = ISLANDS[islandOf(board)].cells.filter(({ cell }) => pieceAt(board, cell) === player);
  const roads = own.filter(({ ends }) => ends).length;
  const advice = road.advise(position, player);
  const strays = straysOf(board, player).length;
  const hints = {
    ...advice,
    roads,
    settlements: own.length - roads,
    strays,
    isWinnable: advice.to_award !== null,
  };
  if (strays === 0) return hints;

  const { builds, cuts, to_award } = joinedAdvice(position, player);
  const legal = new Set(builds.map(({ side }) => String(side)));
  const shortest = advice.to_award && buildable(position, player, advice.to_award.sides);
  const detour = to_award?.sides.filter((side) => pieceAt(board, side) === EMPTY) ?? [];
  const run = shortest ?? (detour.length > 0 && roads + detour.length <= ROADS_IN_BOX ? detour : undefined);
  return {
    ...hints,
    builds: advice.builds.filter(({ side }) => legal.has(String(side))),
    cuts,
    to_award: run ? { roads: run.length, sides: run } : null,
  };
}
