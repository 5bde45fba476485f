// The baseline: a depth-first search from every corner, with the island's shape worked out beforehand.

import { road } from "niblick";

const WIDTHS = road
  .island()
  .board.split("\n")
  .map((line) => line.length + 1);
const offset = ([line, column]: road.Cell): number =>
  WIDTHS.slice(0, line - 1).reduce((sum, width) => sum + width, column - 1);

/** For each corner's offset in the text, its sides and the corners at their far ends. */
const AROUND: { side: number; far: number }[][] = [];
for (const { cell, ends } of road.island().cells) {
  if (!ends) continue;
  for (const [near, far] of [ends, ends.toReversed()] as [road.Cell, road.Cell][]) {
    AROUND[offset(near)] = [...(AROUND[offset(near)] ?? []), { side: offset(cell), far: offset(far) }];
  }
}
const CORNERS = Object.keys(AROUND).map(Number);
const used = new Uint8Array(256);
const EMPTY = "_".charCodeAt(0);

function longestFrom(board: string, player: number, corner: number): number {
  let best = 0;
  for (const { side, far } of AROUND[corner] ?? []) {
    if (used[side] || board.charCodeAt(side) !== player) continue;
    const building = board.charCodeAt(far);
    used[side] = 1;
    best = Math.max(
      best,
      1 + (building === EMPTY || building === player ? longestFrom(board, player, far) : 0),
    );
    used[side] = 0;
  }
  return best;
}

export function textbookLengths(board: string): road.Lengths {
  const lengths: road.Lengths = {};
  for (const player of board) {
    if (player === "_" || player === "\n" || player in lengths) continue;
    let best = 0;
    for (const corner of CORNERS) best = Math.max(best, longestFrom(board, player.charCodeAt(0), corner));
    lengths[player] = best;
  }
  return lengths;
}

/** The same search on an object of pieces, after listing the roads at each corner. */
export function textbookLengthsOfObject({
  roads = {},
  buildings = {},
}: road.FreePosition<road.AnyName>): road.Lengths {
  const key = (corner: road.AnyName | undefined): unknown =>
    typeof corner === "object" ? corner.join() : corner;
  const owners = new Map<unknown, string>();
  const lengths = {} as road.Lengths;
  for (const [player, corners] of Object.entries(buildings)) {
    for (const corner of corners) owners.set(key(corner), player);
    lengths[player] = 0;
  }
  for (const [player, sides] of Object.entries(roads)) {
    const around = new Map<unknown, { side: number; far: unknown }[]>();
    const link = (side: number, near: unknown, far: unknown): void => {
      if (!around.get(near)?.push({ side, far })) around.set(near, [{ side, far }]);
    };
    sides.forEach((ends, side) => {
      const [a, b] = [key(ends[0]), key(ends[1])];
      link(side, a, b);
      link(side, b, a);
    });
    const walk = (corner: unknown): number => {
      let best = 0;
      for (const { side, far } of around.get(corner) ?? []) {
        if (used[side]) continue;
        used[side] = 1;
        best = Math.max(best, 1 + ((owners.get(far) ?? player) === player ? walk(far) : 0));
        used[side] = 0;
      }
      return best;
    };
    lengths[player] = 0;
    for (const corner of around.keys()) lengths[player] = Math.max(lengths[player], walk(corner));
  }
  return lengths;
}
