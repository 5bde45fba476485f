// The matchup table and the sweep.

import type { balance, battle } from "niblick";
import { byId, enable, html, onClick, picture } from "../dom.js";
import { complain } from "../fields.js";
import { fillInPages, scroller, tableWithHeads } from "../table.js";
import { count, list, percent } from "../words.js";
import { Inquiry } from "./inquiry.js";
import { type Setup, sideName } from "./setup.js";

/** The most scores that are written out at once. */
const MAX_SHOWN = 2500;

export class Balance {
  readonly armies = byId<HTMLTextAreaElement>("armies");
  readonly range = byId<HTMLInputElement>("range");
  readonly #table = new Inquiry("table");
  readonly #sweep = new Inquiry("sweep");
  #rules: battle.Rules | undefined;
  #setup: Setup | undefined;

  constructor(changed: () => void) {
    for (const [field, inquiry] of [
      [this.armies, this.#table],
      [this.range, this.#sweep],
    ] as const) {
      field.addEventListener("input", () => {
        inquiry.clear();
        complain(field);
        changed();
      });
    }
    onClick("ask-table", () => this.#askTable());
    onClick("ask-sweep", () => this.#askSweep());
    this.range.addEventListener("keydown", ({ key }) => key === "Enter" && this.#askSweep());
  }

  /** Drops the findings that a change has outdated. A table needs only good rules, and a sweep good walls too. */
  offer(rules: battle.Rules | undefined, setup: Setup | undefined): void {
    if (rules?.toToml() !== this.#rules?.toToml()) this.#clearTable();
    this.#sweep.clear();
    complain(this.range);
    this.#rules = rules;
    this.#setup = setup;
    enable("ask-table", rules !== undefined);
    enable("ask-sweep", setup !== undefined);
  }

  open(armies: string, range: string): void {
    this.armies.value = armies;
    this.range.value = range;
    this.#clearTable();
  }

  #clearTable(): void {
    this.#table.clear();
    complain(this.armies);
  }

  #askTable(): void {
    if (!this.#rules) return;
    const question = { kind: "table", armies: this.armies.value } as const;
    this.#table.ask({ rules: this.#rules, walls: ["", ""] }, question, tableFinding, (fault) =>
      complain(this.armies, fault),
    );
  }

  #askSweep(): void {
    if (!this.#setup) return;
    const { rules } = this.#setup;
    const ranges = this.range.value
      .trim()
      .replace(/\s*(=|\.\.|:)\s*/g, "$1")
      // A unit's name may have spaces, so a range ends only after its values.
      .split(/(?<==\S+?)[\s,;]+(?=[^\d\s,;][^=]*=)/);
    const draw = (sweep: balance.Sweep) => sweepFinding(rules, sweep);
    this.#sweep.ask(this.#setup, { kind: "sweep", ranges }, draw, (fault) => complain(this.range, fault));
  }
}

function scoreCell(score: number): HTMLElement {
  const style = `--lean: ${Math.abs(2 * score - 1)}`;
  return html("td", { class: score < 0.5 ? "second" : "first", style }, percent(score));
}

function tableFinding({ rows, columns, scores, exact, battles, margin_of_error }: balance.Table): Node[] {
  if (rows.length * columns.length > MAX_SHOWN) {
    return [
      html(
        "p",
        { class: "error" },
        `this page shows ${count(MAX_SHOWN, "score")}; the command line has no limit`,
      ),
    ];
  }
  const head = html("tr", {}, html("td"), ...columns.map((name) => html("th", { scope: "col" }, name)));
  const row = (name: string, index: number) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...(scores[index] ?? []).map(scoreCell));
  const basis = exact
    ? `Exact: ${count(battles, "battle")}.`
    : `Sampled: ${count(battles, "battle")}, ±${(100 * (margin_of_error ?? 0)).toFixed(1)} at 95% confidence.`;
  return [
    scroller("Scores", html("table", { class: "scores" }, head, ...rows.map(row))),
    html("p", { class: "note" }, `Each row’s score against each column. ${basis}`),
  ];
}

function sweepFinding(rules: battle.Rules, { rows, tipping_points, svg = "" }: balance.Sweep): Node[] {
  const keys = Object.keys(rows[0]?.set ?? {});
  const tips = tipping_points.map(([from, to]) => `between ${from} and ${to}`);
  let story = `The score for ${sideName(rules, 0)} at each pair of values.`;
  if (tips.length) story = `The balance tips where ${keys[0]} is ${list(tips)}.`;
  else if (keys.length === 1) story = "The balance does not tip in this range.";
  const row = ({ set, score }: balance.SweepRow) =>
    html("tr", {}, ...keys.map((key) => html("td", {}, String(set[key]))), scoreCell(score));
  const figures = tableWithHeads("scores", [...keys, `Score for ${sideName(rules, 0)}`]);
  const more = fillInPages(figures, rows, MAX_SHOWN, row);
  const battles = count(
    rows.reduce((sum, { battles }) => sum + battles, 0),
    "battle",
  );
  const width = rows.reduce((most, { interval: [low, high] = [0, 0] }) => Math.max(most, high - low), 0);
  const isExact = rows.every(({ exact }) => exact);
  const basis = isExact
    ? `Exact: ${battles}.`
    : `Sampled: ${battles}, each score within ±${(50 * width).toFixed(1)} at 95% confidence.`;
  return [
    html("p", {}, isExact ? story : `In a sample, ${story.replace("The", "the")}`),
    scroller("The chart", picture(svg)),
    html("p", { class: "note" }, basis),
    html("details", {}, html("summary", {}, "The figures"), scroller("The figures", figures), more),
  ];
}
