// The best order and the odds.

import type { battle } from "niblick";
import { button, byId, html } from "../dom.js";
import { count, percent } from "../words.js";
import { Inquiry } from "./inquiry.js";
import { outcomeName, PLACES, result, type Setup, SIDES, type Side, sideName } from "./setup.js";

export class Questions {
  readonly #inquiry = new Inquiry("finding");

  constructor(private readonly adopt: (side: Side, wall: string) => void) {}

  /** Offers the questions about a battle, or none while there is no good one, and drops the old answers. */
  offer(setup: Setup | undefined): void {
    this.#inquiry.clear();
    if (!setup) {
      for (const question of byId("questions").querySelectorAll("button")) question.disabled = true;
      return;
    }
    const { rules } = setup;
    const arrange = (side: Side) => {
      const question = { kind: "best", side: rules.sides[side].name } as const;
      const ask = () => this.#inquiry.ask(setup, question, (best) => this.#bestFinding(rules, side, best));
      return button({}, ask, `Best order for ${sideName(rules, side)}`);
    };
    const odds = () => this.#inquiry.ask(setup, { kind: "odds" }, (odds) => oddsFinding(rules, odds));
    byId("questions").replaceChildren(...SIDES.map(arrange), button({}, odds, "Odds if both are shuffled"));
  }

  #bestFinding(rules: battle.Rules, side: Side, best: battle.Arrangement): HTMLElement[] {
    const proof = best.proven
      ? `Proven best of ${count(best.tried, "order")}.`
      : `The best of a search of ${count(best.tried, "battle")}, not proven.`;
    const ahead = best.margin > 0 === (side === 0) ? 0 : 1;
    const margin = best.margin
      ? `with ${Math.abs(best.margin)} more health left for ${sideName(rules, ahead)}`
      : "with equal health left";
    const use = button({ class: "quiet" }, () => this.adopt(side, best.wall), "Use this order");
    return [
      html("div", { class: "heading" }, html("code", { class: `order ${PLACES[side]}` }, best.wall), use),
      html("p", {}, `${result(rules, best)}, ${margin}.`),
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
