import type { Battle } from "../generated/glue.js";
import { lend, wasm } from "./engine.js";
import * as expect from "./expect.js";
import { load, Rules, type Wall, wallText } from "./rules.js";

export { type Roster, Rules, type Wall } from "./rules.js";

export interface Warrior {
  unit: string;
  health: number;
}

/** A warrior's part in a round, taken after the blows and before the dead leave. */
export interface Fighter extends Warrior {
  /** His place on the field. The longer wall starts at 0. */
  place: number;
  /** Whom he struck, as an index into the other wall. */
  target: number | null;
  /** The damage that he dealt, `bonus` included. */
  damage: number;
  /** What auras add to his blow. */
  bonus: number;
  /** What auras take off the blows at him. */
  shield: number;
  /** The health that he lost. */
  lost: number;
}

/** Both walls in one round, by the sides' names. */
export type Round = Record<string, Fighter[]>;

export interface Report {
  /** The winner's name, `draw` or `stalemate`. */
  outcome: string;
  rounds: number;
  survivors: Record<string, Warrior[]>;
  trace?: Round[];
}

export interface Arrangement {
  wall: string;
  outcome: string;
  /** The arranged side's health left, minus its enemy's. */
  margin: number;
  rounds: number;
  tried: number;
  /** Whether every distinct order was tried. */
  proven: boolean;
  /** The seed of a search. */
  seed?: expect.Seed;
}

export interface Odds {
  /** Whether every pair of distinct orders was fought. Otherwise the battles are a sample. */
  exact: boolean;
  battles: number;
  shares: Record<string, number>;
  /** A sample's 95% Wilson intervals. */
  intervals?: Record<string, [low: number, high: number]>;
  /** A sample's seed. */
  seed?: expect.Seed;
}

export interface Options {
  /** The classic rules by default. */
  rules?: Rules | null;
}

export interface FightOptions extends Options {
  /** Add every round to the report. */
  trace?: boolean;
}

export interface SvgOptions extends Options {
  /** Draw this round alone: 0 is the line-up, and any round after the last shows the survivors. */
  round?: number;
}

export interface OddsOptions extends Options {
  /** The most battles to fight: 5,000,000 by default, or less for long walls. */
  budget?: number;
  /** Gives the same result on every run, where the budget does not cover every order. */
  seed?: expect.Seed | null;
  /** Hears every few milliseconds how many battles are done, and may return `false` to stop early. */
  onProgress?: (done: number, total: number) => unknown;
}

export interface ArrangeOptions extends OddsOptions {
  /** The name of the side to arrange: the first by default. */
  side?: string;
}

/** Fights one battle to its end. */
export function fight(first: Wall, second: Wall, options: FightOptions & { trace: true }): Required<Report>;
export function fight(first: Wall, second: Wall, options?: FightOptions): Report;
export function fight(first: Wall, second: Wall, options: FightOptions = {}): Report {
  const { rules, trace } = expect.options(options, "rules", "trace");
  const traced = expect.optional(expect.boolean, trace, "trace") ?? false;
  return JSON.parse(lend(muster(first, second, rules), (battle) => battle.fight(traced)));
}

/** The battle as SVG, with a card for each round. */
export function svg(first: Wall, second: Wall, options: SvgOptions = {}): string {
  const { rules, round } = expect.options(options, "rules", "round");
  const number = expect.optional(expect.whole, round, "round");
  return lend(muster(first, second, rules), (battle) => battle.svg(number));
}

/** The best order for one side's wall, against the other as it stands. */
export function arrange(first: Wall, second: Wall, options: ArrangeOptions = {}): Arrangement {
  expect.options(options, "side", "rules", "budget", "seed", "onProgress");
  const side = expect.optional(expect.string, options.side, "side");
  return many(first, second, options, (battle, ...effort) => battle.arrange(side, ...effort));
}

/** Each outcome's share when both walls are shuffled. */
export function odds(first: Wall, second: Wall, options: OddsOptions = {}): Odds {
  expect.options(options, "rules", "budget", "seed", "onProgress");
  return many(first, second, options, (battle, ...effort) => battle.odds(...effort));
}

function muster(first: Wall, second: Wall, given: unknown): Battle {
  const rules = given ?? Rules.classic();
  if (!(rules instanceof Rules)) throw expect.wrongType("rules", "`battle.Rules`", rules);
  const walls = [wallText(first, "first"), wallText(second, "second")] as const;
  return new wasm.Battle(load(rules.toToml()), ...walls);
}

function many<T extends { seed?: expect.Seed }>(
  first: Wall,
  second: Wall,
  { rules, budget, seed, onProgress }: OddsOptions,
  run: (battle: Battle, budget: bigint | undefined, seed: bigint, watcher: object) => string,
): T {
  const most =
    budget == null ? undefined : BigInt(expect.whole(budget, "budget", 1, Number.MAX_SAFE_INTEGER));
  if (onProgress != null && typeof onProgress !== "function") {
    throw expect.wrongType("onProgress", "a function", onProgress);
  }
  // An exception must not unwind through the engine, so it waits until that has stopped.
  const thrown: unknown[] = [];
  const hear = (done: number, total: number): boolean => {
    try {
      return onProgress?.(done, total) !== false;
    } catch (error) {
      thrown.push(error);
      return false;
    }
  };
  let json = "";
  try {
    json = lend(muster(first, second, rules), (battle) => run(battle, most, expect.seed(seed), { hear }));
  } catch (error) {
    thrown.push(error);
  }
  if (thrown.length > 0) throw thrown[0];
  const result: T = JSON.parse(json);
  // JSON rounds a large seed.
  return result.seed === undefined ? result : { ...result, seed: seed ?? result.seed };
}
