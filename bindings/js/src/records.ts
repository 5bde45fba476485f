// Pieces and changes cross to the WebAssembly as records of four numbers: a kind, a player and two corners.

/** The kinds of change, in the engine's order. Those before `buildSettlement` are on a side. */
export const METHODS = [
  "buildRoad",
  "buildShip",
  "removeRoad",
  "removeShip",
  "buildSettlement",
  "placeKnight",
  "removeKnight",
] as const;

export const Kind = {
  buildRoad: 0,
  buildShip: 1,
  removeRoad: 2,
  removeShip: 3,
  buildSettlement: 4,
  placeKnight: 5,
  removeKnight: 6,
  /** There is a map. */
  map: 7,
  mapSide: 8,
} as const;

/** The keys of a position that hold pieces, and the kind of change that places each. */
export const PIECES = [
  ["roads", Kind.buildRoad],
  ["ships", Kind.buildShip],
  ["buildings", Kind.buildSettlement],
  ["knights", Kind.placeKnight],
] as const;

export type Entry = [kind: number, player: number, a: number, b: number];

export function isOnSide(kind: number): boolean {
  return kind < Kind.buildSettlement;
}

export function entries(records: Uint32Array): Entry[] {
  return Array.from(
    { length: records.length / 4 },
    (_, at) => [...records.subarray(4 * at, 4 * at + 4)] as Entry,
  );
}
