import { battle } from "niblick";
import { button, byId, html, setText } from "../dom.js";
import { readField } from "../fields.js";
import { writeLink } from "../link.js";
import type { Changed, Fields, View } from "../view.js";
import { clip, list, wholeNumber } from "../words.js";
import { Balance } from "./balance.js";
import { Field, MAX_ROUNDS } from "./field.js";
import { CLASSIC, EXAMPLE, PRESETS } from "./presets.js";
import { Questions } from "./questions.js";
import { PLACES, readWall, result, type Setup, SIDES, type Side, sideName } from "./setup.js";

export class BattleView implements View {
  /** The last good rules, whose units stay on the buttons while the rules have an error. */
  #good = battle.Rules.classic();
  readonly #rules = byId<HTMLTextAreaElement>("rules");
  readonly #walls = [byId<HTMLInputElement>("first"), byId<HTMLInputElement>("second")] as const;
  readonly #field: Field;
  readonly #balance: Balance;
  readonly #questions = new Questions((side, wall) => {
    this.#walls[side].value = wall;
    this.#read(0);
    this.changed({ replaces: true });
    byId("play").focus();
  });

  constructor(private readonly changed: Changed) {
    this.#field = new Field(() => changed());
    this.#balance = new Balance(() => changed());
    for (const field of [this.#rules, ...this.#walls]) field.addEventListener("input", () => this.#edit());
    // As links, the presets start drafts of their own.
    for (const [name, fields] of Object.entries(PRESETS)) {
      byId<HTMLAnchorElement>(`${name}-rules`).href = writeLink("battle", fields) ?? "";
    }
    this.open({}, {});
  }

  fields(): Fields {
    const [first, second] = this.#walls.map((wall) => wall.value);
    const { armies, range } = this.#balance;
    const rules = this.#rules.value === CLASSIC ? undefined : this.#rules.value;
    return {
      first,
      second,
      round: String(this.#field.round),
      rules,
      armies: armies.value,
      range: range.value,
    };
  }

  extras(): Fields {
    return { good: this.#good.toToml() === this.#rules.value ? undefined : this.#good.toToml() };
  }

  title(): string {
    const walls = this.#walls.map((wall) => clip(wall.value, 20)).join(" against ");
    if (this.#rules.value === CLASSIC) return walls;
    const figures = (rules: string): string[] => rules.match(/\w+ = [^\s,}]+/g) ?? [];
    const [own, classic] = [figures(this.#rules.value), figures(CLASSIC)];
    const changes = own.filter((figure, at) => figure !== classic[at]);
    return `${walls}, ${changes.length === 1 ? `with ${clip(changes.join(), 40)}` : "by other rules"}`;
  }

  open(fields: Fields, { good = CLASSIC }: Fields): void {
    const hasWalls = (fields.first ?? fields.second) !== undefined;
    const { first = "", second = "", round = "0" } = hasWalls ? fields : { ...EXAMPLE, ...fields };
    const number = Number(wholeNumber(round, "round", 0, MAX_ROUNDS));
    this.#good = battle.Rules.fromToml(good);
    this.#rules.value = fields.rules ?? CLASSIC;
    this.#walls[0].value = first;
    this.#walls[1].value = second;
    const { armies, range } =
      fields.rules === undefined ? EXAMPLE : { armies: `${first}\n${second}\n`, range: "reach=0..3" };
    this.#balance.open(fields.armies ?? armies, fields.range ?? range);
    // A battle that is still to be fixed has no picture, and another draft's would mislead.
    byId("field").hidden = true;
    this.#read(number);
  }

  show(shown: boolean): void {
    if (shown) this.#field.centre();
    else this.#field.pause();
  }

  #edit(): void {
    this.#read(0);
    this.changed();
  }

  /** Fights the battle if all its texts are good. Otherwise the last good one stays on the field. */
  #read(round: number): void {
    const rules = readField(this.#rules, (text) => battle.Rules.fromToml(text));
    this.#good = rules ?? this.#good;
    const walls = SIDES.map((side) => {
      this.#showRoster(this.#good, side);
      // A wall cannot be checked without its rules.
      return readField(this.#walls[side], (text) => rules && readWall(rules, side, text));
    });
    const [first, second] = walls;
    const setup: Setup | undefined = rules && first && second ? { rules, walls: [first, second] } : undefined;
    let answer = "The rules have an error, below.";
    if (setup) {
      byId("field").hidden = false;
      answer = `${result(setup.rules, this.#field.stage(setup, round))}.`;
    } else {
      this.#field.pause();
      this.#field.round = round;
      const bad = SIDES.filter((side) => !walls[side]).map((side) => sideName(this.#good, side));
      if (rules) answer = `Mend the ${bad.length > 1 ? "walls" : "wall"} of ${list(bad)}.`;
    }
    setText("battle-answer", answer);
    setText("rules-answer", rules ? answer : "");
    byId("battle").classList.toggle("stale", !setup);
    byId("field").inert = !setup;
    this.#questions.offer(setup);
    this.#balance.offer(rules, setup);
  }

  /** The side's name, and a button for each unit that adds it to the wall. */
  #showRoster(rules: battle.Rules, side: Side): void {
    const roster = rules.sides[side];
    const units = byId(`${PLACES[side]}-units`);
    // Buttons that stay keep the keyboard's focus.
    if (units.dataset.roster === JSON.stringify(roster)) return;
    units.dataset.roster = JSON.stringify(roster);
    byId(`${PLACES[side]}-name`).textContent = sideName(rules, side);
    const hasCosts = roster.units.some(({ cost }) => cost !== 1);
    const recruit = ({
      letter,
      name,
      health,
      damage,
      armor,
      reach,
      cost,
    }: battle.Roster["units"][number]) => {
      const figures = [`${health} hp`, `${damage} dmg`];
      if (armor) figures.push(`armor ${armor}`);
      if (reach !== null) figures.push(`reach ${reach}`);
      if (hasCosts) figures.push(`cost ${cost}`);
      return button(
        { title: "Add to the wall" },
        () => this.#recruit(side, letter, name),
        html("span", { class: "shield" }, letter),
        html("span", {}, name ?? "", " ", html("small", {}, figures.join(",\n").replaceAll(" ", "\u00a0"))),
      );
    };
    units.replaceChildren(...roster.units.map(recruit));
  }

  /** Adds a warrior in the way that the wall is written: by his letter, or else by his name. */
  #recruit(side: Side, letter: string, name: string | null): void {
    const field = this.#walls[side];
    const longer = (addition: string) => field.value.replace(/\s*\]?\s*$/, (end) => addition + end);
    const reads = (text: string) => {
      try {
        return readWall(this.#good, side, text).endsWith(letter);
      } catch {
        return false;
      }
    };
    field.value = [letter, `, ${name}`, `, ${letter}`].map(longer).find(reads) ?? longer(letter);
    this.#edit();
  }
}
