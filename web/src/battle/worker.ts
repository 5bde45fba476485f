// Answers one long question away from the page, which stops it by ending the worker. So that stopping loses little,
// a rough answer is sent first, and then better ones.

import { type balance, battle } from "niblick";
import type { Fault } from "../fields.js";

/** Enough for shares within a quarter of a point. */
const ODDS_BUDGET = 200_000;
/** For each entry of a table or a sweep, enough for a score within 0.7 of a point. */
const ENTRY_BUDGET = 20_000;
/** The share of the budget that each pass gets. */
const PASSES = [1 / 512, 1 / 64, 1 / 8, 1];

export type Question =
  | { kind: "best"; side: string }
  | { kind: "odds" }
  | { kind: "table"; armies: string }
  | { kind: "sweep"; ranges: string[] };

export interface Answers {
  best: battle.Arrangement;
  odds: battle.Odds;
  table: balance.Table;
  sweep: balance.Sweep;
}

export type Request = Question & { walls: [string, string]; toml: string };
export type Reply =
  | { progress: number }
  | { answer: Answers[keyof Answers]; isFinal: boolean }
  | { fault: Fault }
  | { isLost: true };

const reply = (message: Reply): void => postMessage(message);

type Effort = { budget: number; onProgress: (done: number, total: number) => void };

function refine<T extends Answers[keyof Answers]>(
  budget: number,
  find: (effort: Effort) => T,
  isExact: (answer: T) => boolean,
): void {
  let before = 0;
  for (const share of PASSES) {
    const onProgress = (done: number, total: number) =>
      reply({ progress: before + ((share - before) * done) / total });
    const answer = find({ budget: Math.ceil(budget * share), onProgress });
    const isFinal = share === 1 || isExact(answer);
    reply({ answer, isFinal });
    if (isFinal) return;
    before = share;
  }
}

function arrange(walls: [string, string], rules: battle.Rules, side: string): void {
  // The engine's own budget depends on the walls, and its first word of progress tells it.
  let budget = 1;
  const onProgress = (done: number, total: number) => {
    budget = total;
    return done === 0;
  };
  let best = battle.arrange(...walls, { rules, side, onProgress });
  reply({ answer: best, isFinal: best.proven });
  if (best.proven) return;
  const rank = ({ outcome }: battle.Arrangement) =>
    outcome === side ? 1 : -Number(rules.sides.some(({ name }) => name === outcome));
  const search = (effort: Effort) => {
    const found = battle.arrange(...walls, { rules, side, ...effort });
    const isWorse =
      (rank(found) - rank(best) || found.margin - best.margin || best.rounds - found.rounds) < 0;
    best = isWorse ? { ...best, tried: found.tried } : found;
    return best;
  };
  refine(budget, search, ({ proven }) => proven);
}

async function answer(request: Request): Promise<void> {
  const { walls } = request;
  const rules = battle.Rules.fromToml(request.toml);
  if (request.kind === "best") return arrange(walls, rules, request.side);
  const isExact = ({ exact }: { exact: boolean }) => exact;
  if (request.kind === "odds") {
    return refine<battle.Odds>(ODDS_BUDGET, (effort) => battle.odds(...walls, { rules, ...effort }), isExact);
  }
  const engine = await import("../../../bindings/js/dist/balance.js").catch(() => undefined);
  if (!engine) return reply({ isLost: true });
  const { sweep, table } = engine;
  if (request.kind === "table") {
    return refine<balance.Table>(
      ENTRY_BUDGET,
      (effort) => table(request.armies, { rules, ...effort }),
      isExact,
    );
  }
  const swept = (effort: Effort) => sweep(...walls, request.ranges, { rules, svg: true, ...effort });
  refine(ENTRY_BUDGET, swept, ({ rows }) => rows.every(isExact));
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  answer(data).catch(({ message, line }: Fault) => reply({ fault: { message, line } }));
});
