// The Judge tab's fields. `runs.ts` runs what is in them.

import type { EditorState } from "@codemirror/state";
import { byId, choose, onChoice, onClick, prose, setText } from "../dom.js";
import type { Changed, Fields, View } from "../view.js";
import { clip, quote } from "../words.js";
import { Editor } from "./editor.js";
import { BRIEFS, CODE, TESTS } from "./examples.js";
import { CHALLENGES, type Challenge, type Trial } from "./job.js";
import { Runs } from "./runs.js";
import { Settings } from "./settings.js";

/** How long the typing must rest before the function runs. */
const REST_MS = 300;

const LINKED = "This code came with a link. Read it, and press Run.";
const BOTH_LINKED = "This code came with a link. Read it and the reference, and press Run.";
const KEPT = "Press Run, or go on typing.";

function readChallenge(text: string): Challenge {
  const challenge = CHALLENGES.find((name) => name === text);
  if (challenge) return challenge;
  throw new Error(`expected the challenge tests, road, battle or lightning, found ${quote(text)}`);
}

export class JudgeView implements View {
  #challenge: Challenge = "tests";
  /** The code of each challenge that is not in view, with what it can undo. */
  readonly #codes = new Map<Challenge, EditorState>();
  /** What the box that describes the inputs holds. */
  #description: "statement" | "shape" = "statement";
  /** Whether the code is the visitor's own, or they have asked to run it. No link can set this. */
  #isAllowed = false;
  readonly #settings = new Settings(() => this.#edit());
  readonly #code = this.#editor("code", true, "Such as a=>b=>a+b");
  readonly #tests = this.#editor("tests", false, "Such as [1, 2] -> 3");
  readonly #reference = this.#editor(
    "reference",
    true,
    "Optional: a right answer, however long. The two are then compared on new inputs like the tests.",
  );
  readonly #inputs = this.#editor(
    "inputs",
    false,
    "Optional: the problem’s statement, or a shape such as [list(1..9, 0..99)]. New inputs then keep to it.",
  );
  readonly #runs = new Runs((code) => {
    this.#code.replace(code);
    this.changed({ replaces: true });
    this.#update(0);
  });

  constructor(private readonly changed: Changed) {
    onChoice("challenges", (name) => {
      this.#codes.set(this.#challenge, this.#code.state);
      this.#challenge = readChallenge(name);
      this.#code.state = this.#codes.get(this.#challenge) as EditorState;
      this.#edit();
    });
    onChoice("descriptions", (name) => {
      this.#description = name === "shape" ? name : "statement";
      this.#edit();
    });
    onClick("run", () => this.#run());
  }

  /** The texts that only pasted tests have. */
  #pasted(): Fields {
    return {
      tests: this.#tests.text,
      reference: this.#reference.text,
      [this.#description]: this.#inputs.text || undefined,
    };
  }

  fields(): Fields {
    const pasted = this.#challenge === "tests" && this.#pasted();
    return { challenge: this.#challenge, code: this.#code.text, ...pasted, ...this.#settings.fields() };
  }

  extras(): Fields {
    const others = [...this.#codes].filter(([name]) => name !== this.#challenge);
    const codes = Object.fromEntries(others.map(([name, state]) => [name, state.doc.toString()]));
    const { tests: block, reference: trusted, ...description } = this.#pasted();
    const pasted = this.#challenge !== "tests" && { block, trusted, ...description };
    return { ...codes, ...pasted, allowed: this.#isAllowed ? "yes" : undefined };
  }

  title(): string {
    return clip(this.#code.text.trim().replace(/\s+/g, " "), 50) || "No code yet";
  }

  open(fields: Fields, extras: Fields): void {
    this.#challenge = readChallenge(fields.challenge ?? "tests");
    for (const name of CHALLENGES) this.#codes.set(name, this.#code.newState(extras[name] ?? CODE[name]));
    this.#code.text = fields.code ?? CODE[this.#challenge];
    // A link sets only what its challenge shows, so that it can hide no code.
    const { tests, reference, statement, shape }: Fields =
      this.#challenge === "tests" ? fields : { ...extras, tests: extras.block, reference: extras.trusted };
    this.#tests.text = tests ?? (statement ? "" : TESTS);
    this.#reference.text = reference ?? "";
    this.#description = shape === undefined ? "statement" : "shape";
    this.#inputs.text = shape ?? statement ?? "";
    this.#settings.open(fields);
    const isExample = this.#code.text === CODE[this.#challenge] && this.#reference.text === "";
    this.#isAllowed = isExample || extras.allowed === "yes";
    // Even the visitor's own code waits, in case it is what brought the page down.
    this.#update(isExample ? 0 : undefined);
  }

  show(shown: boolean): void {
    if (!shown) this.#runs.halt();
  }

  #editor(id: string, isCode: boolean, hint: string): Editor {
    return new Editor(id, { isCode, hint, edited: () => this.#edit(), run: () => this.#run() });
  }

  #edit(): void {
    this.changed();
    this.#update(this.#isAllowed ? REST_MS : undefined);
  }

  #run(): void {
    this.#isAllowed = true;
    this.changed();
    this.#update(0);
  }

  /** Lays the tab out for its challenge. Given a delay, it then judges. */
  #update(delay: number | undefined): void {
    choose("challenges", this.#challenge);
    choose("descriptions", this.#description);
    byId("brief").replaceChildren(...prose(BRIEFS[this.#challenge]));
    for (const part of byId("judge").querySelectorAll<HTMLElement>("[data-for]")) {
      part.hidden = part.dataset.for !== this.#challenge;
    }
    const trial = this.#trial();
    const linked = trial?.subject.reference ? BOTH_LINKED : LINKED;
    this.#runs.run({ code: this.#code.text, trial, start: delay ?? (this.#isAllowed ? KEPT : linked) });
  }

  /** The run that the fields ask for, unless a setting is bad. It also shows the command for that run. */
  #trial(): Trial | undefined {
    const challenge = this.#challenge;
    const textOf = ({ text }: Editor) => (challenge === "tests" && text.trim() ? text : undefined);
    const [reference, description] = [textOf(this.#reference), textOf(this.#inputs)];
    const settings = this.#settings.read(description ? "described" : reference ? "learned" : challenge);
    byId("same-run").hidden = !settings;
    if (!settings) return undefined;

    const stress = (reference ?? description) !== undefined;
    const stressWords = [
      "stress answer.js",
      reference && "reference.js",
      textOf(this.#tests) && "--like tests.txt",
      description && `--${this.#description} ${this.#description}.txt`,
    ];
    const start = stress
      ? stressWords
      : [`judge ${challenge === "tests" ? "tests.txt" : challenge} answer.js`];
    setText("command", ["niblick", ...start, "--function", ...settings.flags].filter(Boolean).join(" "));

    const { seed, cases, timeout, separator, text, ...rest } = settings.values;
    const tests = { text: this.#tests.text, separator, bare: text, [this.#description]: description };
    const subject = { challenge, tests, stress, reference, ...rest };
    return { subject, code: this.#code.text, seed, cases, seconds: timeout };
  }
}
