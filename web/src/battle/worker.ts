// Answers one long question away from the page, which stops it by ending the worker.

import { battle } from "niblick";

/** Enough for shares within a quarter of a point. */
const ODDS_BUDGET = 200_000;

export interface Question {
  walls: [string, string];
  toml: string;
  /** The side to arrange. Without one, the question is the odds. */
  side?: string;
}

export type Reply = { progress: number } | { best: battle.Arrangement } | { odds: battle.Odds };

const reply = (message: Reply): void => postMessage(message);

addEventListener("message", ({ data: { walls, toml, side } }: MessageEvent<Question>) => {
  const options = {
    rules: battle.Rules.fromToml(toml),
    onProgress: (done: number, total: number) => reply({ progress: done / total }),
  };
  if (side === undefined) reply({ odds: battle.odds(...walls, { ...options, budget: ODDS_BUDGET }) });
  else reply({ best: battle.arrange(...walls, { ...options, side }) });
});
