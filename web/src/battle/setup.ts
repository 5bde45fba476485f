import type { battle } from "niblick";
import { capital, count } from "../words.js";

/** The page fights as you type, so it takes shorter walls than the engine does. */
const MAX_WARRIORS = 500;

export const SIDES = [0, 1] as const;
export type Side = 0 | 1;

/** What the link, the ids and the styles call each side. */
export const PLACES = ["first", "second"] as const;

/** A battle whose walls are known to be good. */
export interface Setup {
  rules: battle.Rules;
  walls: [string, string];
}

export function readWall(rules: battle.Rules, side: Side, text: string): string {
  const wall = rules.wall(rules.sides[side].name, text);
  if (wall.length <= MAX_WARRIORS) return wall;
  throw new Error(`this page takes ${MAX_WARRIORS} warriors in a wall; the command line takes 100,000`);
}

export function sideName(rules: battle.Rules, side: Side): string {
  return capital(rules.sides[side].name);
}

export function outcomeName(rules: battle.Rules, outcome: string): string {
  return capital(rules.verdict(outcome).replace(/\.$/, ""));
}

export function result(
  rules: battle.Rules,
  { outcome, rounds }: { outcome: string; rounds: number },
): string {
  return `${outcomeName(rules, outcome)} after ${count(rounds, "round")}`;
}
