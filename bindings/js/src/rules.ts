import type { Rules as Parsed } from "../generated/glue.js";
import { wasm } from "./engine.js";
import * as expect from "./expect.js";

/** A wall as text (`MMMJB`, `3MJB`, `Jarl, 2 Skald`) or as an array of letters or names. */
export type Wall = string | readonly string[];

/** A side's name, units and auras, with the keys of a rules file. */
export interface Roster {
  readonly name: string;
  readonly adjective: string;
  readonly units: readonly Readonly<{
    letter: string;
    name: string | null;
    health: number;
    damage: number;
    cost: number;
    armor: number;
    /** Its own reach, in place of that of the rules. */
    reach: number | null;
  }>[];
  readonly auras: readonly Readonly<{
    from: string;
    to: string;
    damage: number;
    shield: number;
    radius: number;
  }>[];
}

let classic: Rules | undefined;
let last: { toml: string; parsed: Parsed } | undefined;

/** @internal The engine's form of some rules. Only the last are kept, so that no `Rules` needs freeing. */
export function load(toml: string): Parsed {
  if (last?.toml !== toml) {
    const parsed = new wasm.Rules(toml);
    last?.parsed.free();
    last = { toml, parsed };
  }
  return last.parsed;
}

export function wallText(wall: unknown, name: string): string {
  if (typeof wall === "string") return wall;
  if (Array.isArray(wall) && wall.every((letter) => typeof letter === "string")) return JSON.stringify(wall);
  throw expect.wrongType(name, "a string or an array of strings", wall);
}

/** @internal The rules that an option gives, or else the classic ones. */
export function chosen(given: unknown): Rules {
  const rules = given ?? Rules.classic();
  if (!(rules instanceof Rules)) throw expect.wrongType("rules", "`battle.Rules`", rules);
  return rules;
}

/** @internal The index of the side that an option names, if it is given. */
export function sideIndex(rules: Rules, given: unknown, option: string): number | undefined {
  const name = expect.optional(expect.string, given, option);
  return name === undefined ? undefined : load(rules.toToml()).side(name);
}

/** The rules of a battle. They never change, and as JSON they have the keys of a rules file. */
export class Rules {
  /** How far sideways a warrior finds a target. */
  readonly reach: number;
  /** Whether the dead leave and the walls are centred again after each round. */
  readonly close_ranks: boolean;
  readonly sides: readonly [Roster, Roster];
  readonly #toml: string;

  private constructor(toml: string) {
    const fields = JSON.parse(load(expect.string(toml, "text")).json(), (_, value) => Object.freeze(value));
    this.reach = fields.reach;
    this.close_ranks = fields.close_ranks;
    this.sides = fields.sides;
    this.#toml = toml;
    Object.freeze(this);
  }

  /** The challenge's Vikings and Saxons. */
  static classic(): Rules {
    classic ??= new Rules(wasm.Rules.classicToml());
    return classic;
  }

  /** Reads a rules file. A top-level key that is left out keeps its classic value. */
  static fromToml(text: string): Rules {
    return new Rules(text);
  }

  /** These rules as a file. The classic ones have comments that explain the format. */
  toToml(): string {
    return this.#toml;
  }

  /** New rules with some figures changed, as by `--set`: `rules.withChanges("J.health=14", "reach=0")`. */
  withChanges(...changes: string[]): Rules {
    return new Rules(load(this.#toml).tomlWith(changes.map((change) => expect.string(change, "changes"))));
  }

  /** Checks the wall of the side with this name, and gives it as one capital letter for each warrior. */
  wall(side: string, wall: Wall): string {
    return load(this.#toml).wall(expect.string(side, "side"), wallText(wall, "wall"));
  }

  /** An outcome as a sentence: `Viking victory.` for `vikings`. */
  verdict(outcome: string): string {
    return load(this.#toml).verdict(expect.string(outcome, "outcome"));
  }
}
