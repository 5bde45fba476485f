import type { Battle } from "../generated/glue.js";
import { type Effort, spend } from "./effort.js";
import { lend, wasm } from "./engine.js";
import * as expect from "./expect.js";
import { chosen, load, type Rules, type Wall, wallText } from "./rules.js";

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
  /** The damage that he dealt, `bonus` included, after the target's armor. */
  damage: number;
  /** What auras add to his blow, which may be negative. */
  bonus: number;
  /** What auras take off the blows at him, which may be negative. */
  shield: number;
  /** The health that he lost. */
  lost: number;
  /** What the target's armor took off his blow, if anything. */
  blocked?: number;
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

export interface OddsOptions extends Options, Effort {
  /** The name of a side that is not shuffled. */
  keep?: string;
}

export interface ArrangeOptions extends Options, Effort {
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
  return spend(options, (...effort) =>
    lend(muster(first, second, options.rules), (battle) => battle.arrange(side, ...effort)),
  );
}

/** Each outcome's share when both walls are shuffled, or only the one that `keep` does not name. */
export function odds(first: Wall, second: Wall, options: OddsOptions = {}): Odds {
  expect.options(options, "keep", "rules", "budget", "seed", "onProgress");
  const keep = expect.optional(expect.string, options.keep, "keep");
  return spend(options, (...effort) =>
    lend(muster(first, second, options.rules), (battle) => battle.odds(keep, ...effort)),
  );
}

function muster(first: Wall, second: Wall, given: unknown): Battle {
  const rules = chosen(given);
  const walls = [wallText(first, "first"), wallText(second, "second")] as const;
  return new wasm.Battle(load(rules.toToml()), ...walls);
}
