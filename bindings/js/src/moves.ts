// Moves under the caller's own names, to the engine's numbers and back.

import * as expect from "./expect.js";
import { type AnyName, Names } from "./names.js";
import { type Entry, isOnSide, Kind, METHODS } from "./records.js";

/** A side, as its two corners. */
type Pair<Corner> = readonly [Corner, Corner];

/** A change, as a method's name and its arguments. */
export type Change<Player = AnyName, Corner = AnyName> =
  | readonly ["buildRoad" | "buildShip" | "removeRoad" | "removeShip", Player, Corner, Corner]
  | readonly ["buildSettlement" | "placeKnight" | "removeKnight", Player, Corner]
  | readonly ["moveShip", Player, Pair<Corner>, Pair<Corner>];

/** A move: one change, or several. */
export type Move<Player = AnyName, Corner = AnyName> =
  Change<Player, Corner> | readonly ["play", readonly Change<Player, Corner>[]];

/** The players and the corners of a game and its copies. */
export class Cast {
  readonly players = new Names("player");
  readonly corners = new Names("corner");

  /** The records of some moves. `read` gives the name that a value stands for. */
  records(moves: unknown, read = (value: unknown) => value): Uint32Array {
    const changes = list(moves, "changes").flatMap((move) => {
      const [method, parts] = list(move, "change");
      return method === "play" ? list(parts, "changes") : [move];
    });
    return Uint32Array.from(changes.flatMap((change) => this.#record(list(change, "change"), read)));
  }

  #record([method, player, ...places]: unknown[], read: (value: unknown) => unknown): number[] {
    const record = (kind: number, ends: unknown[]): Entry => {
      const [a, b] = [ends[0], ends.at(-1)];
      return [
        kind,
        this.players.number(read(player)),
        this.corners.number(read(a)),
        this.corners.number(read(b)),
      ];
    };
    if (method === "moveShip" && places.length === 2) {
      const [from, to] = [expect.pair(places[0], "from"), expect.pair(places[1], "to")];
      return [...record(Kind.removeShip, from), ...record(Kind.buildShip, to)];
    }
    const kind = (METHODS as readonly unknown[]).indexOf(method);
    if (kind < 0 || places.length !== (isOnSide(kind) ? 2 : 1)) {
      const example = `a method's name and its arguments, as in ["buildRoad", "red", 1, 2]`;
      throw new TypeError(`${String(method)} with ${places.length} places is no move: expected ${example}`);
    }
    return record(kind, places);
  }

  /** The changes of one move, as the call that plays it. `write` gives the value that stands for a name. */
  spellMove<T>(entries: Entry[], write: (name: AnyName) => T): Move<T, T> {
    const changes = entries.map((entry) => this.spell(entry, write));
    const [first, second] = changes;
    if (first && !second) return first;
    const sails = changes.length === 2 && entries[0]?.[1] === entries[1]?.[1];
    if (sails && first?.[0] === "removeShip" && second?.[0] === "buildShip") {
      return ["moveShip", first[1], [first[2], first[3]], [second[2], second[3]]];
    }
    return ["play", changes];
  }

  spell<T>([kind, player, a, b]: Entry, write: (name: AnyName) => T): Change<T, T> {
    const corners = (isOnSide(kind) ? [a, b] : [a]).map((corner) => this.corners.name(corner));
    return [METHODS[kind], ...[this.players.name(player), ...corners].map(write)] as unknown as Change<T, T>;
  }
}

export function list(value: unknown, name: string): unknown[] {
  if (!Array.isArray(value)) throw expect.wrongType(name, "an array", value);
  return value;
}
