// A game is only its last move, in a tree of moves that its copies share, and an engine walks that tree to the game
// that is asked. So a copy costs one small object, and the garbage collector frees it. Were each game an object in
// the WebAssembly's memory, a tree search would fill that memory before any finalizer ran. Instead a fixed number
// of engines serve all games, and a game that has lost its engine replays its moves on another.

import type { Game } from "../generated/glue.js";
import { wasm } from "./engine.js";

const ENGINES = 256;
/** An engine that is more moves than this from a game is copied, so that the game which uses it can keep it. */
const NEAR = 4;

/** How a game and its copies began. */
export interface Start {
  readonly pieces: Uint32Array;
  readonly holder: number | undefined;
  readonly minimum: number | undefined;
}

/** A move of one change, or else of the changes in `records`. */
export interface Move {
  readonly previous: Move | undefined;
  readonly count: number;
  readonly kind: number;
  readonly player: number;
  readonly a: number;
  readonly b: number;
  readonly records: Uint32Array | undefined;
}

/** The engine's game, and where in which tree it stands. */
export interface Engine {
  readonly game: Game;
  start: Start | undefined;
  move: Move | undefined;
  /** The game that used it last. */
  user?: object;
}

const engines: Engine[] = [];
let turn = 0;

export function play(engine: Engine, move: Move): void {
  if (move.records) engine.game.playAll(move.records);
  else engine.game.play(move.kind, move.player, move.a, move.b);
  engine.move = move;
}

/** Returns an engine at a game's last move. The argument is the engine that the game used before. */
export function reach(user: object, start: Start, last: Move | undefined, had: Engine | undefined): Engine {
  let engine = had?.start === start ? had : restarted(start);
  const ahead: Move[] = [];
  let [common, undos] = [engine.move, 0];
  for (let move = last; move !== common; ) {
    if (move && move.count > (common?.count ?? 0)) {
      ahead.push(move);
      move = move.previous;
    } else {
      common = common?.previous;
      undos++;
    }
  }
  if (engine === had && engine.user !== user && undos + ahead.length > NEAR) engine = copied(engine);
  for (; undos > 0; undos--) engine.game.undo();
  engine.move = common;
  engine.user = user;
  for (const move of ahead.reverse()) play(engine, move);
  return engine;
}

function next(): Engine {
  turn = (turn + 1) % ENGINES;
  const engine = engines[turn] ?? { game: new wasm.Game(), start: undefined, move: undefined };
  engines[turn] = engine;
  return engine;
}

function restarted(start: Start): Engine {
  const engine = next();
  engine.game.restart(start.pieces, start.holder, start.minimum);
  return Object.assign(engine, { start, move: undefined });
}

function copied(original: Engine): Engine {
  const engine = next();
  if (engine !== original) engine.game.copyFrom(original.game);
  return Object.assign(engine, { start: original.start, move: original.move });
}
