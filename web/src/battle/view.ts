import { battle } from "niblick";
import SIEGE from "../../../examples/siege.toml";
import { button, byId, html, readField, writeField } from "../dom.js";
import { type Fields, type View, writeLink } from "../link.js";
import { wholeNumber } from "../words.js";
import { Field, MAX_ROUNDS } from "./field.js";
import { Questions } from "./questions.js";
import { PLACES, readWall, result, type Setup, SIDES, type Side, sideName } from "./setup.js";

const CLASSIC = battle.Rules.classic().toToml();
/** The challenge's worked example. */
const EXAMPLE = { first: "MMMBBCJCBBMMM", second: "FFFWWKEKWWFFF", round: "3" };

export class BattleView implements View {
  /** The last good battle, which stays on the field while a text is being mended. */
  #setup!: Setup;
  readonly #rules = byId<HTMLTextAreaElement>("rules");
  readonly #walls = [byId<HTMLInputElement>("first"), byId<HTMLInputElement>("second")] as const;
  readonly #field: Field;
  readonly #questions = new Questions((side, wall) => {
    this.#walls[side].value = wall;
    this.#edit();
    byId("play").focus();
  });

  constructor(private readonly changed: () => void) {
    this.#field = new Field(changed);
    for (const field of [this.#rules, ...this.#walls]) field.addEventListener("input", () => this.#edit());
    // As links, the presets leave the user's own rules one step back in the history.
    const siege = { first: "RRLHTLRR", second: "ASCSOA", round: "1", rules: SIEGE };
    byId<HTMLAnchorElement>("siege-rules").href = writeLink("battle", siege);
    byId<HTMLAnchorElement>("classic-rules").href = writeLink("battle", EXAMPLE);
    this.open({});
  }

  fields(): Fields {
    const [toml, [first, second]] = [this.#setup.rules.toToml(), this.#setup.walls];
    return { first, second, round: String(this.#field.round), rules: toml === CLASSIC ? undefined : toml };
  }

  open(fields: Fields): void {
    const {
      first = "",
      second = "",
      round = "0",
    } = (fields.first ?? fields.second) ? fields : { ...EXAMPLE, ...fields };
    const rules = battle.Rules.fromToml(fields.rules ?? CLASSIC);
    const walls: Setup["walls"] = [readWall(rules, 0, first), readWall(rules, 1, second)];
    this.#stage({ rules, walls }, Number(wholeNumber(round, "round", 0, MAX_ROUNDS)));
    writeField(this.#rules, rules.toToml());
    writeField(this.#walls[0], first);
    writeField(this.#walls[1], second);
    for (const side of SIDES) this.#showRoster(rules, side);
  }

  show(shown: boolean): void {
    if (shown) this.#field.centre();
    else this.#field.pause();
  }

  #edit(): void {
    const edited = readField(this.#rules, (text) => battle.Rules.fromToml(text));
    const rules = edited ?? this.#setup.rules;
    const [first, second] = SIDES.map((side) => {
      this.#showRoster(rules, side);
      return readField(this.#walls[side], (text) => readWall(rules, side, text));
    });
    if (edited && first && second) {
      this.#stage({ rules, walls: [first, second] }, 0);
      this.changed();
    } else {
      this.#field.pause();
      this.#questions.offer(undefined);
      byId("battle").classList.add("stale");
    }
  }

  #stage(setup: Setup, round: number): void {
    this.#setup = setup;
    byId("battle").classList.remove("stale");
    const answer = `${result(setup.rules, this.#field.stage(setup, round))}.`;
    for (const id of ["battle-answer", "rules-answer"]) byId(id).textContent = answer;
    this.#questions.offer(setup);
  }

  /** The side's name, and a button for each unit that adds it to the wall. */
  #showRoster(rules: battle.Rules, side: Side): void {
    const [roster, units] = [rules.sides[side], byId(`${PLACES[side]}-units`)];
    // Buttons that stay keep the keyboard's focus.
    if (units.dataset.roster === JSON.stringify(roster)) return;
    units.dataset.roster = JSON.stringify(roster);
    byId(`${PLACES[side]}-name`).textContent = sideName(rules, side);
    const recruit = ({ letter, name, health, damage }: battle.Roster["units"][number]) => {
      const add = () => {
        this.#walls[side].value = this.#walls[side].value.replace(/\s*\]?\s*$/, (end) => letter + end);
        this.#edit();
      };
      return button(
        { title: `Add to the wall: ${health} health, ${damage} damage` },
        add,
        html("span", { class: "shield" }, letter),
        html("span", {}, name ?? "", " ", html("small", {}, `${health} hp,\n${damage} dmg`)),
      );
    };
    units.replaceChildren(...roster.units.map(recruit));
  }
}
