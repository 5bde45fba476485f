// Balancing a game of Shield Wall. This has WebAssembly of its own, which starts at the first call, so that a
// bundle that does not import `balance` leaves it out.

import { decode } from "../generated/balance/binary.js";
import { initSync, Question } from "../generated/balance/glue.js";
import type { Odds, Options } from "./battle.js";
import { type Effort, spend } from "./effort.js";
import { lend } from "./engine.js";
import * as expect from "./expect.js";
import { chosen, sideIndex, type Wall, wallText } from "./rules.js";

export interface BalanceOptions extends Options, Effort {
  /** Add the result's picture. */
  svg?: boolean;
}

export interface SideOptions extends BalanceOptions {
  /** The name of the side to arrange or draft for: the first by default. */
  side?: string;
}

export interface SweepOptions extends BalanceOptions {
  /** The name of a side that is not shuffled. */
  keep?: string;
}

export interface Drawn {
  /** The result as a chart, if it was asked for. */
  svg?: string;
}

export interface Table extends Drawn {
  /** The first side's armies. */
  rows: string[];
  /** The second side's armies. */
  columns: string[];
  /** For each row, its share of wins plus half that of draws and stalemates against each column. */
  scores: number[][];
  exact: boolean;
  battles: number;
  /** The furthest that a sampled score's 95% interval reaches from it. */
  margin_of_error?: number;
  seed?: expect.Seed;
}

export interface SweepRow extends Odds {
  /** The range's value, or both in a grid. */
  value: number | [number, number];
  /** Each value under its key. */
  set: Record<string, number>;
  /** The first side's score, and in a sample its 95% interval. */
  score: number;
  interval?: [low: number, high: number];
}

export interface Sweep extends Drawn {
  rows: SweepRow[];
  /** Each is the last value at which one side is ahead, and the next at which the other is. */
  tipping_points: [from: number, to: number][];
}

export interface Contender {
  wall: string;
  cost: number;
  score: number;
  /** A sampled score's 95% interval. */
  interval?: [low: number, high: number];
}

/** The best wall, and up to four more. */
export interface Ranking extends Contender, Drawn {
  tried: number;
  /** Whether every wall fought every battle that it could have. */
  proven: boolean;
  exact: boolean;
  battles: number;
  runners_up: Contender[];
  seed?: expect.Seed;
}

export interface Equilibrium extends Drawn {
  /** The first side's score. */
  value: number;
  /** The most that any army was found to gain against the other side's mix. */
  gap: number;
  /** For each side, the armies to pick from at random. */
  mix: Record<string, { wall: string; share: number }[]>;
  /** For each side, each letter's share of the points that the mix spends. */
  units: Record<string, Record<string, number>>;
  /** For each side, each letter with no share: its best army, and how far that falls short of the mix's score. */
  unused: Record<string, Record<string, { wall: string; score: number; shortfall: number }>>;
  /** The gap with an allowance for chance, and whether that came down to 0.005. */
  gap_bound: number;
  converged: boolean;
  exact: boolean;
  /** How many armies each side can buy. */
  armies: Record<string, number>;
  battles: number;
  seed?: expect.Seed;
}

export interface DraftSweep extends Drawn {
  rows: (Equilibrium & { set: Record<string, number> })[];
}

/** The text of a file with a `WALL` or `name: WALL` a line, or walls, or walls by their names. */
export type Armies = string | readonly Wall[] | Readonly<Record<string, Wall>> | ReadonlyMap<string, Wall>;

/** One range, such as `K.health=10..30` or in steps `K.health=10..30:5`, or two for a grid. */
export type Ranges = string | readonly string[];

const COMMON = ["rules", "budget", "seed", "onProgress", "svg"] as const;

/** Scores each of the first side's armies against each of the second's, with both walls shuffled. */
export function table(armies: Armies, options: BalanceOptions = {}): Table {
  expect.options(options, ...COMMON);
  if (typeof armies === "string") return ask(options, (question) => question.table(armies, [], []));
  const named = entries(armies);
  const walls = named.map(([, wall]) => wallText(wall, "armies"));
  const names = named.map(([name]) => String(name));
  return ask(options, (question) => question.table("", names, walls));
}

/** The odds for each value of a range, or of two as a grid. */
export function sweep(first: Wall, second: Wall, ranges: Ranges, options: SweepOptions = {}): Sweep {
  const rules = chosen(expect.options(options, "keep", ...COMMON).rules);
  const keep = sideIndex(rules, options.keep, "keep");
  return ask(options, (question) => question.sweep(...walls(first, second), list(ranges), keep));
}

/** The order for one side that scores best when the other's order is unknown. */
export function arrangeShuffled(first: Wall, second: Wall, options: SideOptions = {}): Ranking {
  const rules = chosen(expect.options(options, "side", ...COMMON).rules);
  const side = sideIndex(rules, options.side, "side") ?? 0;
  return ask(options, (question) => question.arrangeShuffled(...walls(first, second), side));
}

/** The best army for the points against a known one. */
export function draft(points: number, options: SideOptions & { against: Wall }): Ranking;
/** How both sides best draft for the points when neither knows the other's army. */
export function draft(points: number, options?: BalanceOptions): Equilibrium;
export function draft(points: number, options: SideOptions & { against?: Wall } = {}): Ranking | Equilibrium {
  const rules = chosen(expect.options(options, "against", "side", ...COMMON).rules);
  const side = sideIndex(rules, options.side, "side");
  expect.whole(points, "points");
  if (options.against == null) {
    if (side !== undefined) throw new TypeError("`side` needs `against`: in a blind draft both sides draft");
    return ask<Equilibrium>(options, (question) => question.draft(points));
  }
  const wall = wallText(options.against, "against");
  // This throws for a bad wall, with the line and the column.
  rules.wall(rules.sides[side === 1 ? 0 : 1].name, wall);
  return ask<Ranking>(options, (question) => question.draftAgainst(points, wall, side ?? 0));
}

/** The blind draft for each value of one range, such as a unit's cost. */
export function sweepDraft(points: number, ranges: Ranges, options: BalanceOptions = {}): DraftSweep {
  expect.options(options, ...COMMON);
  return ask(options, (question) => question.sweepDraft(expect.whole(points, "points"), list(ranges)));
}

function entries(armies: unknown): [name: unknown, wall: unknown][] {
  if (Array.isArray(armies)) return armies.map((wall) => [wall, wall]);
  if (armies instanceof Map) return [...armies];
  if (typeof armies === "object" && armies !== null) return Object.entries(armies);
  throw expect.wrongType("armies", "a string, an array or an object", armies);
}

function walls(first: Wall, second: Wall): [string, string] {
  return [wallText(first, "first"), wallText(second, "second")];
}

function list(ranges: Ranges): string[] {
  return [ranges].flat().map((range) => expect.string(range, "ranges"));
}

let started = false;

function ask<T extends Drawn>(options: BalanceOptions, run: (question: Question) => string[]): T {
  const toml = chosen(options.rules).toToml();
  const isDrawn = expect.optional(expect.boolean, options.svg, "svg") ?? false;
  if (!started) initSync({ module: decode() });
  started = true;
  let answer: string[] = [];
  const result = spend<T>(options, (...effort) => {
    try {
      answer = lend(new Question(toml, isDrawn, ...effort), run);
    } catch (failure) {
      if (typeof failure !== "string") throw failure;
      const { message, ...place } = JSON.parse(failure);
      throw Object.assign(new Error(message), place);
    }
    return answer[0] ?? "";
  });
  return isDrawn ? { ...result, svg: answer[1] } : result;
}
