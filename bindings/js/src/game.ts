import type { Game as EngineGame } from "../generated/glue.js";
import { type Boxed, box, unbox } from "./bigints.js";
import * as engines from "./engines.js";
import * as expect from "./expect.js";
import { Cast, type Change, list, type Move } from "./moves.js";
import type { AnyName, Name } from "./names.js";
import { type AnyOptions, type AnyPosition, asPieces, type FreePosition } from "./position.js";
import { type Entry, entries, isOnSide, Kind, METHODS, PIECES } from "./records.js";

const VERSION = 1;
const NO_PIECES = new Uint32Array();

type SavedName = Exclude<AnyName, bigint> | Boxed;

/** A game as plain JSON: how it began, and its moves. */
export interface SavedGame {
  version: number;
  minimum: number;
  pieces: Change<SavedName, SavedName>[];
  holder: SavedName | null;
  moves: Move<SavedName, SavedName>[];
}

/** A game whose types of name are not stated takes any name. */
type Given<T> = Name extends T ? AnyName : T;

/**
 * The lengths and the card of a game in progress, on any map. A refused move throws and changes nothing.
 * Where pieces may be built is the caller's business.
 */
export class Game<Player extends AnyName = Name, Corner extends AnyName = Name> {
  #cast: Cast;
  #start: engines.Start;
  #last: engines.Move | undefined;
  #engine: engines.Engine | undefined;

  /** A game without pieces. `minimum` is the length that the card needs: 5 by default. */
  constructor(options?: { minimum?: number });
  constructor(options: { minimum?: number } | Game<Player, Corner> = {}) {
    if (options instanceof Game) {
      this.#cast = options.#cast;
      this.#start = options.#start;
      this.#last = options.#last;
      this.#engine = options.#engine;
    } else {
      const minimum = expect.optional(expect.whole, expect.options(options, "minimum").minimum, "minimum");
      this.#cast = new Cast();
      this.#start = { pieces: NO_PIECES, holder: undefined, minimum };
    }
  }

  /** A game that starts from a position, which cannot be undone. Its holder keeps the card while a leader. */
  static fromPosition<Corner extends AnyName = Name>(
    position: AnyPosition,
    options: AnyOptions = {},
  ): Game<Name, Corner> {
    const saved = asPieces(position, options);
    const pieces = PIECES.flatMap(([key, kind]) =>
      Object.entries(saved[key] ?? {}).flatMap(([player, places]: [string, readonly unknown[]]) =>
        places.map((place) => [
          METHODS[kind],
          player,
          ...((isOnSide(kind) ? place : [place]) as AnyName[]).map(saved.name),
        ]),
      ),
    );
    return Game.#starting(pieces, saved.holder, options.minimum);
  }

  /** The game that `JSON.stringify` saved, from that text or from its parsed value. */
  static fromJSON<Player extends AnyName = Name, Corner extends AnyName = Name>(
    json: string | SavedGame,
  ): Game<Player, Corner> {
    const saved: SavedGame | null = typeof json === "string" ? JSON.parse(json) : json;
    if (saved?.version !== VERSION) {
      throw new Error(`this is no saved game of version ${VERSION}, so it may need a newer niblick`);
    }
    const game = Game.#starting<Player, Corner>(saved.pieces, saved.holder, saved.minimum);
    for (const move of list(saved.moves, "moves")) game.#playAll(game.#cast.records([move], unbox));
    return game;
  }

  static #starting<Player extends AnyName, Corner extends AnyName>(
    pieces: unknown,
    holder: unknown,
    minimum: number | undefined,
  ): Game<Player, Corner> {
    const game = new Game<Player, Corner>({ minimum });
    const number = (player: unknown): number => game.#cast.players.number(unbox(player));
    game.#start = {
      ...game.#start,
      pieces: game.#cast.records(pieces, unbox),
      holder: expect.optional(number, holder, "holder"),
    };
    game.#reach();
    return game;
  }

  /** Builds a road between two corners. */
  buildRoad(player: Given<Player>, a: Given<Corner>, b: Given<Corner>): void {
    this.#play(Kind.buildRoad, player, a, b);
  }

  /** Builds a ship between two corners. A trail changes between road and ship only at its own building. */
  buildShip(player: Given<Player>, a: Given<Corner>, b: Given<Corner>): void {
    this.#play(Kind.buildShip, player, a, b);
  }

  /** Takes one of the player's roads off the map. */
  removeRoad(player: Given<Player>, a: Given<Corner>, b: Given<Corner>): void {
    this.#play(Kind.removeRoad, player, a, b);
  }

  /** Takes one of the player's ships off the map. The card may pass: a ship that sails is {@link moveShip}. */
  removeShip(player: Given<Player>, a: Given<Corner>, b: Given<Corner>): void {
    this.#play(Kind.removeShip, player, a, b);
  }

  /** Moves a ship from one side to another, as one move. A side is a pair of corners. */
  moveShip(player: Given<Player>, from: readonly Given<Corner>[], to: readonly Given<Corner>[]): void {
    this.#playAll(this.#cast.records([["moveShip", player, from, to]]));
  }

  /** Builds on a corner that is empty or, for a city, has the player's own building. */
  buildSettlement(player: Given<Player>, corner: Given<Corner>): void {
    this.#play(Kind.buildSettlement, player, corner, corner);
  }

  /** Puts a knight on an empty corner. It stops opponents' trails, but not the player's own. */
  placeKnight(player: Given<Player>, corner: Given<Corner>): void {
    this.#play(Kind.placeKnight, player, corner, corner);
  }

  /** Takes the player's knight off a corner. */
  removeKnight(player: Given<Player>, corner: Given<Corner>): void {
    this.#play(Kind.removeKnight, player, corner, corner);
  }

  /** Plays several changes as one move, all or none. The card is decided after the last. */
  play(changes: readonly Move<Given<Player>, Given<Corner>>[]): void {
    this.#playAll(this.#cast.records(changes));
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
  length(player: Given<Player>): number {
    return this.#game().length(this.#cast.players.number(player));
  }

  /** The length of each player who has had a piece. */
  lengths(): Record<string, number> {
    const game = this.#game();
    const entry = (player: number) => [this.#cast.players.name(player), game.length(player)];
    return Object.fromEntries(Array.from(game.players(), entry));
  }

  /** Who has the card. */
  get holder(): Player | null {
    const holder = this.#game().holder();
    return holder === undefined ? null : (this.#cast.players.name(holder) as Player);
  }

  /** What the player's length would be with one more road. It changes nothing. */
  lengthWithRoad(player: Given<Player>, a: Given<Corner>, b: Given<Corner>): number {
    const { players, corners } = this.#cast;
    return this.#game().lengthWithRoad(players.number(player), corners.number(a), corners.number(b));
  }

  /** The corners of one of the player's longest trails, in order. */
  path(player: Given<Player>): Corner[] {
    const { players, corners } = this.#cast;
    return Array.from(this.#game().path(players.number(player)), (corner) => corners.name(corner) as Corner);
  }

  /** The moves so far, each as a method's name and its arguments: `["buildRoad", "red", 1, 2]`. */
  moves(): Move<Player, Corner>[] {
    return this.#moves((name) => name) as Move<Player, Corner>[];
  }

  /** The pieces and the holder, which {@link fromPosition} and `solve` take. */
  position(): FreePosition<Corner> {
    const { players, corners } = this.#cast;
    const pieces = entries(this.#game().pieces());
    const byPlayer = (wanted: number): object => {
      const places = new Map<AnyName, unknown[]>();
      for (const [kind, number, a, b] of pieces.filter(([kind]) => kind === wanted)) {
        const player = String(players.name(number));
        const place = isOnSide(kind) ? [corners.name(a), corners.name(b)] : corners.name(a);
        places.set(player, [...(places.get(player) ?? []), place]);
      }
      return Object.fromEntries(places);
    };
    const holder = this.holder === null ? null : String(this.holder);
    return { ...Object.fromEntries(PIECES.map(([key, kind]) => [key, byPlayer(kind)])), holder };
  }

  /** What `JSON.stringify` writes: the whole game, with its history. {@link fromJSON} reads it. */
  toJSON(): SavedGame {
    const { pieces, holder } = this.#start;
    return {
      version: VERSION,
      minimum: this.#game().minimum(),
      pieces: entries(pieces).map((entry) => this.#cast.spell(entry, box)),
      holder: holder === undefined ? null : box(this.#cast.players.name(holder)),
      moves: this.#moves(box),
    };
  }

  #moves<T>(write: (name: AnyName) => T): Move<T, T>[] {
    const moves: Move<T, T>[] = [];
    for (let move = this.#last; move; move = move.previous) {
      const changes: Entry[] = move.records
        ? entries(move.records)
        : [[move.kind, move.player, move.a, move.b]];
      moves.push(this.#cast.spellMove(changes, write));
    }
    return moves.reverse();
  }

  #reach(): engines.Engine {
    const engine = this.#engine;
    if (engine?.start === this.#start && engine.move === this.#last) return engine;
    this.#engine = engines.reach(this, this.#start, this.#last, engine);
    return this.#engine;
  }

  #game(): EngineGame {
    return this.#reach().game;
  }

  #play(kind: number, player: unknown, a: unknown, b: unknown): void {
    const { players, corners } = this.#cast;
    this.#add(kind, players.number(player), corners.number(a), corners.number(b), undefined);
  }

  #playAll(records: Uint32Array): void {
    this.#add(0, 0, 0, 0, records);
  }

  #add(kind: number, player: number, a: number, b: number, records: Uint32Array | undefined): void {
    const move = { previous: this.#last, count: (this.#last?.count ?? 0) + 1, kind, player, a, b, records };
    engines.play(this.#reach(), move);
    this.#last = move;
  }
}
