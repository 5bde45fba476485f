// The settings of a run, each under the name of its flag on the command line.

import { byId, html } from "../dom.js";
import { readField } from "../fields.js";
import type { Fields } from "../view.js";
import { quote, readSeed, wholeNumber } from "../words.js";
import type { Challenge } from "./job.js";

/** A challenge, or a stress run on inputs that are learned from the tests, or described by a statement or a shape. */
export type Kind = Challenge | "learned" | "described";

interface Setting<T> {
  label: string;
  kinds: Kind[];
  /** Its text at first. A switch has none, and reads `on` or nothing. */
  usual?: string;
  read(text: string): T;
}

function decimal(text: string, what: string, least: number, most: number): number {
  const number = /^\s*[\d.]+(e-?\d+)?\s*$/i.test(text) ? Number(text) : Number.NaN;
  if (number >= least && number <= most) return number;
  throw new Error(
    `expected ${what} from ${least} to ${most}, found ${text.trim() ? quote(text) : "nothing"}`,
  );
}

function readVerdicts(text: string): [string, string] {
  const [vikings, saxons, more] = text.split(",").map((word) => word.trim());
  if (vikings && saxons && more === undefined) return [vikings, saxons];
  throw new Error(`expected two words with a comma between them, found ${quote(text)}`);
}

function readFreedoms(text: string): string[] {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const unknown = words.find((word) => !["index", "swap", "sequence"].includes(word));
  if (unknown === undefined) return words;
  throw new Error(`expected index, swap or sequence, found ${quote(unknown)}`);
}

/** Settings that the command line refuses together. */
const CONFLICTS = [
  ["exact", "unordered"],
  ["exact", "ignore-case"],
  ["exact", "tolerance"],
  ["convention", "allow"],
];

const unlessEmpty =
  <T>(read: (text: string) => T) =>
  (text: string): T | undefined =>
    text.trim() ? read(text.trim()) : undefined;

const MADE: Kind[] = ["road", "battle", "lightning", "learned", "described"];
const PASTED: Kind[] = ["tests", "learned", "described"];

const SETTINGS = {
  seed: { label: "Seed", kinds: MADE, usual: "1", read: (text) => String(readSeed(text)) },
  cases: {
    label: "Cases",
    kinds: MADE,
    usual: "1000",
    read: (text) => Number(wholeNumber(text, "number of cases", 1, 1_000_000)),
  },
  timeout: {
    label: "Seconds for a call",
    kinds: [...MADE, "tests"],
    usual: "2",
    read: (text) => decimal(text, "seconds", 0.05, 600),
  },
  beyond: { label: "Cases beyond the challenge’s promises", kinds: ["road", "battle"], read: Boolean },
  verdicts: {
    label: "Other words for the victories",
    kinds: ["battle"],
    usual: "",
    read: unlessEmpty(readVerdicts),
  },
  law: { label: "The one law to fit, or any", kinds: ["lightning"], usual: "", read: unlessEmpty(String) },
  separator: {
    label: "Between input and output",
    kinds: PASTED,
    usual: "",
    read: (text) => text || undefined,
  },
  text: { label: "Inputs are bare text", kinds: PASTED, read: Boolean },
  exact: { label: "Compare the exact text", kinds: PASTED, read: Boolean },
  unordered: { label: "Items in any order", kinds: PASTED, read: Boolean },
  "ignore-case": { label: "Letters in either case", kinds: PASTED, read: Boolean },
  tolerance: {
    label: "Error allowed in a number",
    kinds: PASTED,
    usual: "",
    read: unlessEmpty((text) => decimal(text, "a tolerance", 0, 0.999)),
  },
  allow: {
    label: "The question allows: index, swap, sequence",
    kinds: PASTED,
    usual: "",
    read: unlessEmpty(readFreedoms),
  },
  convention: {
    label: "How it is called, such as order=2,1",
    kinds: PASTED,
    usual: "",
    read: unlessEmpty(String),
  },
  "within-samples": { label: "No value above the tests’", kinds: ["learned"], read: Boolean },
} satisfies Record<string, Setting<unknown>>;

export type Values = { [Name in keyof typeof SETTINGS]: ReturnType<(typeof SETTINGS)[Name]["read"]> };

interface Row extends Setting<unknown> {
  name: string;
  input: HTMLInputElement;
  element: HTMLElement;
}

export class Settings {
  readonly #rows: Row[];

  constructor(edited: () => void) {
    this.#rows = Object.entries<Setting<unknown>>(SETTINGS).map(([name, setting]) => {
      const id = `judge-${name}`;
      const input = html("input", {
        id,
        autocomplete: "off",
        autocapitalize: "off",
        "aria-describedby": `${id}-error`,
      });
      if (setting.usual === undefined) input.type = "checkbox";
      input.addEventListener("input", edited);
      const label = html(
        "label",
        {},
        html("span", {}, setting.label, " ", html("code", {}, `--${name}`)),
        input,
      );
      const element = html("div", {}, label, html("p", { id: `${id}-error`, class: "error", role: "alert" }));
      return { ...setting, name, input, element };
    });
    byId("settings").append(...this.#rows.map(({ element }) => element));
  }

  /** The seed, the count and the time are always there, so that a link does not hang on today's usual values. */
  fields(): Fields {
    return Object.fromEntries(
      this.#rows.map((row) => [row.name, textOf(row) || (row.usual ? "" : undefined)]),
    );
  }

  open(fields: Fields): void {
    for (const { name, usual, input } of this.#rows) {
      if (usual === undefined) input.checked = fields[name] === "on";
      else input.value = fields[name] ?? usual;
    }
  }

  /** Shows the settings that this kind of run has. Unless one is bad, it gives their values and their flags. */
  read(kind: Kind): { values: Values; flags: string[] } | undefined {
    const values: Record<string, unknown> = {};
    const flags = new Map<string, string>();
    let isGood = true;
    for (const row of this.#rows) {
      row.element.hidden = !row.kinds.includes(kind);
      const text = row.element.hidden ? (row.usual ?? "") : textOf(row);
      const good = readField(row.input, () => {
        const value = row.read(text);
        const isSet = !row.element.hidden && value !== undefined && value !== false;
        const rival = CONFLICTS.find(
          ([first = "", second]) => isSet && second === row.name && flags.has(first),
        );
        if (rival) throw new Error(`this cannot go with \`--${rival[0]}\``);
        if (isSet)
          flags.set(row.name, value === true ? `--${row.name}` : `--${row.name} ${shellWord(String(value))}`);
        return { value };
      });
      isGood &&= good !== undefined;
      values[row.name] = good?.value;
    }
    return isGood ? { values: values as Values, flags: [...flags.values()] } : undefined;
  }
}

function textOf({ usual, input }: Row): string {
  return usual !== undefined ? input.value : input.checked ? "on" : "";
}

function shellWord(text: string): string {
  return /^[\w.,][\w.,-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
