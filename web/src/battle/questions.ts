// The best order and the odds, asked of a worker so that the page never waits.

import type { battle } from "niblick";
import { button, byId, html, onClick } from "../dom.js";
import { count } from "../words.js";
import { outcomeName, PLACES, result, type Setup, SIDES, type Side, sideName } from "./setup.js";
import type { Question, Reply } from "./worker.js";

export class Questions {
  #worker: Worker | undefined;

  constructor(private readonly adopt: (side: Side, wall: string) => void) {
    onClick("stop", () => {
      this.#finish(html("p", { class: "note" }, "Stopped."));
      byId("questions").querySelector("button")?.focus();
    });
  }

  /** Offers the questions about a battle, or none while there is no good one, and drops the old answers. */
  offer(setup: Setup | undefined): void {
    this.#finish();
    if (!setup) {
      for (const question of byId("questions").querySelectorAll("button")) question.disabled = true;
      return;
    }
    const arrange = (side: Side) =>
      button({}, () => this.#ask(setup, side), `Best order for ${sideName(setup.rules, side)}`);
    const odds = button({}, () => this.#ask(setup), "Odds if both are shuffled");
    byId("questions").replaceChildren(...SIDES.map(arrange), odds);
  }

  #ask({ rules, walls }: Setup, side?: Side): void {
    this.#finish();
    const progress = byId<HTMLProgressElement>("progress");
    progress.value = 0;
    byId("working").hidden = false;
    const worker = new Worker("worker.js", { type: "module" });
    this.#worker = worker;
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) progress.value = data.progress;
      else if ("odds" in data) this.#finish(...oddsFinding(rules, data.odds));
      else this.#finish(...this.#bestFinding(rules, side ?? 0, data.best));
    });
    worker.addEventListener("error", () => {
      this.#finish(html("p", { class: "error" }, "The search could not run. Reload the page and try again."));
    });
    const name = side === undefined ? undefined : rules.sides[side].name;
    worker.postMessage({ walls, toml: rules.toToml(), side: name } satisfies Question);
  }

  #finish(...finding: HTMLElement[]): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    byId("working").hidden = true;
    byId("finding").replaceChildren(...finding);
  }

  #bestFinding(rules: battle.Rules, side: Side, best: battle.Arrangement): HTMLElement[] {
    const proof = best.proven
      ? `Proven best of ${count(best.tried, "order")}.`
      : `The best of a search of ${count(best.tried, "battle")}, not proven.`;
    const use = button({ class: "quiet" }, () => this.adopt(side, best.wall), "Use this order");
    return [
      html("div", { class: "heading" }, html("code", { class: `order ${PLACES[side]}` }, best.wall), use),
      html("p", {}, `${result(rules, best)}, with a margin of ${best.margin}.`),
      html("p", { class: "note" }, proof),
    ];
  }
}

function oddsFinding(rules: battle.Rules, { shares, intervals, battles }: battle.Odds): HTMLElement[] {
  const outcomes = [...rules.sides.map((side) => side.name), "draw", "stalemate"];
  const rows = outcomes.map((outcome, index) => {
    const share = shares[outcome] ?? 0;
    const bar = html("span", { class: `bar ${PLACES[index] ?? ""}`, style: `--share: ${share}` });
    return html(
      "li",
      {},
      html("span", {}, outcomeName(rules, outcome)),
      bar,
      html("span", {}, percent(share)),
    );
  });
  const widths = Object.values(intervals ?? {}).map(([low, high]) => high - low);
  const basis = intervals
    ? `Sampled: ${count(battles, "battle")}, ±${(50 * Math.max(...widths)).toFixed(2)} at 95% confidence.`
    : `Exact: ${count(battles, "battle")}, one for each pair of orders.`;
  return [html("ul", { class: "odds" }, ...rows), html("p", { class: "note" }, basis)];
}

/** Never rounds a rare outcome to none, or a likely one to a certainty. */
function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}
