// The field: one round at a time, and the controls that step and play through them.

import { battle } from "niblick";
import { byId, enable, html, onClick, picture } from "../dom.js";
import { count } from "../words.js";
import { PLACES, type Setup, SIDES, sideName } from "./setup.js";

/** A round is drawn by fighting up to it, which must stay quick. */
export const MAX_ROUNDS = 1000;
/** The most rounds that get a chart and a commentary. */
const MAX_TOLD = 100;
const BEAT_MS = 900;

const sum = (figures: number[]): number => figures.reduce((a, b) => a + b, 0);

export class Field {
  /** 0 is the line-up, and the one after the last round shows the survivors. */
  round = 0;
  #last = 0;
  #width = 1;
  #setup!: Setup;
  #report!: battle.Report;
  #timer: ReturnType<typeof setInterval> | undefined;
  readonly #slider = byId<HTMLInputElement>("round");

  constructor(private readonly changed: () => void) {
    const step = (round: number) => {
      this.pause();
      this.#go(round);
    };
    onClick("previous", () => step(this.round - 1));
    onClick("next", () => step(this.round + 1));
    onClick("play", () => (this.#timer ? this.pause() : this.#play()));
    this.#slider.addEventListener("input", () => step(this.#slider.valueAsNumber));
  }

  /** Fights a battle, and shows one of its rounds. */
  stage(setup: Setup, round: number): battle.Report {
    const { rules, walls } = setup;
    const report = battle.fight(...walls, { rules });
    this.pause();
    this.#setup = setup;
    this.#report = report.rounds > MAX_TOLD ? report : battle.fight(...walls, { rules, trace: true });
    this.#last = Math.min(report.rounds + 1, MAX_ROUNDS);
    this.#slider.max = String(this.#last);
    this.#width = this.#picture(0).viewBox.baseVal.width;
    this.round = Math.min(round, this.#last);
    this.#chart();
    this.#draw();
    return report;
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    byId("play").textContent = "Play";
  }

  #play(): void {
    byId("play").textContent = "Pause";
    this.#timer = setInterval(() => this.#go(this.round + 1), BEAT_MS);
    this.#go(this.round === this.#last ? 0 : this.round + 1);
  }

  #go(round: number): void {
    this.round = round;
    if (round === this.#last) this.pause();
    this.#draw();
    this.changed();
  }

  #picture(round: number): SVGSVGElement {
    return picture(battle.svg(...this.#setup.walls, { rules: this.#setup.rules, round }));
  }

  #draw(): void {
    const frame = byId("battle-picture");
    const drawn = this.#picture(this.round);
    // Every round has the line-up's scale, so that warriors keep their size as the walls shrink.
    drawn.style.setProperty("--width", String(drawn.viewBox.baseVal.width));
    drawn.style.setProperty("--widest", String(this.#width));
    frame.replaceChildren(drawn);
    requestAnimationFrame(() => this.centre());

    const [name, story] = this.#commentary();
    byId("round-name").textContent = name;
    byId("round-story").textContent = story;
    this.#slider.value = String(this.round);
    this.#slider.setAttribute("aria-valuetext", name);
    for (const [round, column] of [...byId("health").children].entries()) {
      column.classList.toggle("now", round === this.round);
    }
    enable("previous", this.round > 0);
    enable("next", this.round < this.#last);
  }

  /** Scrolls a long wall to its middle, where the fighting is. */
  centre(): void {
    const frame = byId("battle-picture");
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
  }

  #commentary(): [name: string, story: string] {
    const { rules, walls } = this.#setup;
    const { rounds, trace, outcome } = this.#report;
    if (this.round === 0)
      return ["Line-up", `${count(walls[0].length, "warrior")} against ${walls[1].length}.`];
    if (this.round > rounds) return ["Survivors", rules.verdict(outcome)];
    const name = `Round ${this.round} of ${rounds.toLocaleString("en")}`;
    if (this.round === MAX_ROUNDS) return [name, "The page steps no further."];
    const losses = SIDES.flatMap((side) => {
      const wall = trace?.[this.round - 1]?.[rules.sides[side].name];
      if (!wall) return [];
      const fallen = wall.filter(({ health, lost }) => health === 0 && lost > 0).length;
      const health = sum(wall.map(({ lost }) => lost));
      return `${sideName(rules, side)}: ${health} health lost${fallen ? `, ${fallen} fallen` : ""}.`;
    });
    return [name, losses.join(" ")];
  }

  /** Each side's health at every stop of the slider, the first side's above the line. */
  #chart(): void {
    const { trace = [] } = this.#report;
    const totals = (round: battle.Round | undefined, figure: (fighter: battle.Fighter) => number) =>
      this.#setup.rules.sides.map(({ name }) => sum(round?.[name]?.map(figure) ?? []));
    const start = totals(trace[0], ({ health, lost }) => health + lost);
    const later = [...trace, trace.at(-1)].map((round) => totals(round, ({ health }) => health));
    const bar = (health: number, side: number) =>
      html("span", { class: PLACES[side] ?? "", style: `--share: ${health / Math.max(...start)}` });
    const columns = trace.length ? [start, ...later] : [];
    byId("health").replaceChildren(...columns.map((healths) => html("div", {}, ...healths.map(bar))));
    byId("health").style.setProperty("--gaps", String(this.#last));
  }
}
