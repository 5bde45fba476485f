// A game is only its last move, in a tree of moves that its copies share, and one engine walks that tree to
// whichever game is asked. So a copy costs one small object, and the garbage collector frees it. Were each game
// an object in the WebAssembly's memory, a tree search would fill that memory before any finalizer ran.

import type { Action, Game as Engine } from "../generated/glue.js";
import { wasm } from "./engine.js";
import * as expect from "./expect.js";

/** A player or a corner. As with the keys of an object, `2` and `"2"` are the same. */
export type Name = string | number;

interface Move {
  readonly previous: Move | undefined;
  readonly count: number;
  readonly action: Action;
  readonly player: number;
  readonly a: number;
  readonly b: number;
}

/** Numbers the caller's names for the engine. */
class Names<T extends Name> {
  readonly #names: T[] = [];
  readonly #numbers = new Map<Name, number>();

  constructor(readonly what: string) {}

  number(name: T): number {
    return this.#numbers.get(name) ?? this.#add(name);
  }

  name(number: number): T {
    return this.#names[number] as T;
  }

  #add(name: T): number {
    if (typeof name !== "string" && !Number.isSafeInteger(name)) {
      throw expect.wrongType(this.what, "a string or an integer", name);
    }
    const number = this.#numbers.get(String(name)) ?? this.#names.push(name) - 1;
    this.#numbers.set(name, number).set(String(name), number);
    return number;
  }
}

/** What a game and its copies have in common. */
interface Table<Player extends Name, Corner extends Name> {
  readonly minimum: number | undefined;
  readonly players: Names<Player>;
  readonly corners: Names<Corner>;
}

let engine: Engine | undefined;
let engineTable: object | undefined;
let engineMove: Move | undefined;

/** Undoes the engine's moves back to where they part from a game's, and plays the rest of that game's. */
function walk(table: Table<Name, Name>, last: Move | undefined): Engine {
  if (engine === undefined || table !== engineTable) {
    engine?.free();
    [engine, engineTable, engineMove] = [new wasm.Game(table.minimum), table, undefined];
  }
  const ahead: Move[] = [];
  for (let move = last; move !== engineMove; ) {
    if (move && move.count > (engineMove?.count ?? 0)) {
      ahead.push(move);
      move = move.previous;
    } else {
      engine.undo();
      engineMove = engineMove?.previous;
    }
  }
  for (const { action, player, a, b } of ahead.reverse()) engine.play(action, player, a, b);
  engineMove = last;
  return engine;
}

/**
 * The lengths and the card of a game in progress, on any map. A refused move throws and changes nothing.
 * Where pieces may be built is the caller's business.
 */
export class Game<Player extends Name = Name, Corner extends Name = Name> {
  #table: Table<Player, Corner>;
  #last: Move | undefined;

  /** A game without pieces. `minimum` is the length that the card needs: 5 by default. */
  constructor(options?: { minimum?: number });
  constructor(options: { minimum?: number } | Game<Player, Corner> = {}) {
    if (options instanceof Game) {
      this.#table = options.#table;
      this.#last = options.#last;
    } else {
      const minimum = expect.optional(expect.whole, expect.options(options, "minimum").minimum, "minimum");
      this.#table = { minimum, players: new Names("player"), corners: new Names("corner") };
    }
  }

  /** Builds a road between two corners. */
  buildRoad(player: Player, a: Corner, b: Corner): void {
    this.#play(wasm.Action.BuildRoad, player, a, b);
  }

  /** Builds a ship between two corners. A trail changes between road and ship only at its own building. */
  buildShip(player: Player, a: Corner, b: Corner): void {
    this.#play(wasm.Action.BuildShip, player, a, b);
  }

  /** Takes one of the player's ships off the map. This is a move of its own, after which the card may pass. */
  removeShip(player: Player, a: Corner, b: Corner): void {
    this.#play(wasm.Action.RemoveShip, player, a, b);
  }

  /** Builds on a corner that is empty or, for a city, the player's own. */
  buildSettlement(player: Player, corner: Corner): void {
    this.#play(wasm.Action.BuildSettlement, player, corner, corner);
  }

  /** Takes back the last move, with the card. It gives `false` if there is none. */
  undo(): boolean {
    const last = this.#last;
    this.#last = last?.previous;
    return last !== undefined;
  }

  /** An independent game with the same moves, in constant time. */
  copy(): Game<Player, Corner> {
    return new Game(this as object);
  }

  /** A player's length, which is 0 for anyone without a road. */
  length(player: Player): number {
    return this.#engine().length(this.#table.players.number(player));
  }

  /** The length of each player who has moved. */
  lengths(): Record<string, number> {
    const engine = this.#engine();
    const entry = (player: number) => [this.#table.players.name(player), engine.length(player)];
    return Object.fromEntries(Array.from(engine.players(), entry));
  }

  /** Who has the card. */
  get holder(): Player | null {
    const holder = this.#engine().holder();
    return holder === undefined ? null : this.#table.players.name(holder);
  }

  /** What the player's length would be with one more road. It changes nothing. */
  lengthWithRoad(player: Player, a: Corner, b: Corner): number {
    const { players, corners } = this.#table;
    return this.#engine().lengthWithRoad(players.number(player), corners.number(a), corners.number(b));
  }

  /** The corners of one of the player's longest trails, in order. */
  path(player: Player): Corner[] {
    const { players, corners } = this.#table;
    return Array.from(this.#engine().path(players.number(player)), (corner) => corners.name(corner));
  }

  #engine(): Engine {
    return engine && this.#table === engineTable && this.#last === engineMove
      ? engine
      : walk(this.#table, this.#last);
  }

  #play(action: Action, player: Player, a: Corner, b: Corner): void {
    const { players, corners } = this.#table;
    const move: Move = {
      previous: this.#last,
      count: (this.#last?.count ?? 0) + 1,
      action,
      player: players.number(player),
      a: corners.number(a),
      b: corners.number(b),
    };
    this.#engine().play(action, move.player, move.a, move.b);
    this.#last = move;
    engineMove = move;
  }
}
