import { byId, choose, copies, enable, html, onChoice, onClick, prose, setText, showError } from "../dom.js";
import { tell } from "../notice.js";
import type { Fields, View } from "../view.js";
import { clip, count, quote } from "../words.js";
import { Court } from "./court.js";
import { Editor } from "./editor.js";
import { BRIEFS, CODE, TESTS } from "./examples.js";
import {
  CHALLENGES,
  type Challenge,
  type Judgement,
  type Progress,
  type Reading,
  type Trial,
} from "./job.js";
import { details, headline, readingItems } from "./report.js";
import { Settings } from "./settings.js";

/** How long the typing must rest before the function runs. */
const REST_MS = 300;

const LINKED = "This code came with a link. Read it, and press Run.";
const KEPT = "Press Run, or go on typing.";

function readChallenge(text: string): Challenge {
  const challenge = CHALLENGES.find((name) => name === text);
  if (challenge) return challenge;
  throw new Error(`expected the challenge tests, road, battle or lightning, found ${quote(text)}`);
}

export class JudgeView implements View {
  #challenge: Challenge = "tests";
  /** The code for each challenge, so that looking at another loses nothing. */
  #codes = { ...CODE };
  /** Whether the code is the visitor's own, or they have asked to run it. No link can set this. */
  #isAllowed = false;
  /** Ends the work on what was there before the last change. */
  #work = new AbortController();
  #isShrinking = false;
  #post: string | undefined;
  readonly #court = new Court();
  readonly #settings = new Settings(() => this.#edit());
  readonly #code = this.#editor("code", true, "Such as a=>b=>a+b");
  readonly #tests = this.#editor("tests", false, "Such as [1, 2] -> 3");
  readonly #reference = this.#editor(
    "reference",
    true,
    "Optional: a right answer, however long. The two are then compared on new inputs like the tests.",
  );

  constructor(private readonly changed: () => void) {
    onChoice("challenges", (name) => {
      this.#codes[this.#challenge] = this.#code.text;
      this.#challenge = readChallenge(name);
      this.#code.text = this.#codes[this.#challenge];
      this.#conclude("Judging…");
      this.#edit();
    });
    onClick("run", () => this.#run());
    onClick("halt", () => (this.#isShrinking ? this.#court.stop() : this.#halt()));
    copies("copy-post", () => {
      if (byId("verdict").textContent !== "pass") tell("This answer has not passed, so do not post it yet.");
      return this.#post;
    });
  }

  fields(): Fields {
    const pasted = this.#challenge === "tests" && {
      tests: this.#tests.text,
      reference: this.#reference.text,
    };
    return { challenge: this.#challenge, code: this.#code.text, ...pasted, ...this.#settings.fields() };
  }

  extras(): Fields {
    const codes = CHALLENGES.filter((name) => name !== this.#challenge).map((name) => [
      name,
      this.#codes[name],
    ]);
    const pasted = this.#challenge !== "tests" && { block: this.#tests.text, trusted: this.#reference.text };
    return { ...Object.fromEntries(codes), ...pasted, allowed: this.#isAllowed ? "yes" : undefined };
  }

  title(): string {
    return clip(this.#code.text.trim().replace(/\s+/g, " "), 50) || "No code yet";
  }

  open(fields: Fields, extras: Fields): void {
    this.#challenge = readChallenge(fields.challenge ?? "tests");
    for (const name of CHALLENGES) this.#codes[name] = extras[name] ?? CODE[name];
    this.#code.text = fields.code ?? CODE[this.#challenge];
    this.#tests.text = fields.tests ?? extras.block ?? TESTS;
    this.#reference.text = fields.reference ?? extras.trusted ?? "";
    this.#settings.open(fields);
    const isExample = this.#code.text === CODE[this.#challenge] && this.#reference.text === "";
    this.#isAllowed = isExample || extras.allowed === "yes";
    this.#conclude("Judging…");
    // Even the visitor's own code waits, in case it is what brought the page down.
    void this.#update(isExample ? 0 : undefined);
  }

  show(shown: boolean): void {
    if (!shown && byId("halt").ariaDisabled === "false") this.#halt();
  }

  #editor(id: string, isCode: boolean, hint: string): Editor {
    return new Editor(id, { isCode, hint, edited: () => this.#edit(), run: () => this.#run() });
  }

  #edit(): void {
    this.changed();
    void this.#update(this.#isAllowed ? REST_MS : undefined);
  }

  #run(): void {
    this.#isAllowed = true;
    this.changed();
    void this.#update(0);
  }

  #halt(): void {
    this.#work.abort();
    this.#conclude("Stopped.");
  }

  /** Scores the code and reads the tests. Given a delay, it then judges. */
  async #update(delay: number | undefined): Promise<void> {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    const trial = this.#lay();
    byId("judge").classList.add("stale");
    enable("halt", delay !== undefined);

    const score = await this.#court.ask({ task: "score", code: this.#code.text }, signal);
    if (!score) return;
    this.#post = "error" in score ? undefined : score.post;
    enable("copy-post", this.#post !== undefined);
    setText("bytes", "error" in score ? "" : count(score.bytes, "byte"));
    if (!trial) return this.#conclude("A setting has an error, below.");

    let reading: Reading | undefined;
    if (trial.subject.challenge === "tests") {
      const read = await this.#court.ask({ task: "read", ...trial.subject.tests }, signal);
      if (!read) return;
      reading = "error" in read ? undefined : read;
      showError("tests-error", "error" in read ? read.error.message : "");
      byId("reading").replaceChildren(...(reading ? readingItems(reading) : []));
      if (!reading) return this.#conclude("The tests cannot be read yet.");
    }
    if (!trial.code.trim()) return this.#conclude("Write a function.");
    if (delay === undefined) return this.#conclude(this.#isAllowed ? KEPT : LINKED);
    await new Promise((resolve) => setTimeout(resolve, delay));

    // The tests come first, for a result beside each. A trusted function then takes the search further.
    let judgement = await this.#judge(
      { ...trial, subject: { ...trial.subject, reference: undefined } },
      signal,
    );
    if (judgement && reading) byId("reading").replaceChildren(...readingItems(reading, judgement.tests));
    if (judgement && trial.subject.reference) judgement = await this.#judge(trial, signal);
    if (!judgement) return;
    this.#conclude(
      headline(judgement.report),
      details(trial.subject.challenge, judgement),
      judgement.report.verdict,
    );
  }

  /** Lays the tab out for its challenge, and gives the run that it asks for, unless a setting is bad. */
  #lay(): Trial | undefined {
    const challenge = this.#challenge;
    const reference = challenge === "tests" && this.#reference.text.trim() ? this.#reference.text : undefined;
    choose("challenges", challenge);
    byId("brief").replaceChildren(...prose(BRIEFS[challenge]));
    for (const part of byId("judge").querySelectorAll<HTMLElement>("[data-for]")) {
      part.hidden = part.dataset.for !== challenge;
    }
    const values = this.#settings.read(reference ? "stress" : challenge);
    if (!values) return undefined;
    const { seed, cases, timeout, separator, text, ...rest } = values;
    const tests = { text: this.#tests.text, separator, bare: text };
    return {
      subject: { challenge, tests, reference, ...rest },
      code: this.#code.text,
      seed,
      cases,
      seconds: timeout,
    };
  }

  /** Gives nothing if the run is overtaken or refused. */
  async #judge(trial: Trial, signal: AbortSignal): Promise<Judgement | undefined> {
    const hear = ({ shrinking, done }: Progress) => {
      this.#isShrinking = shrinking;
      setText(
        "judging",
        shrinking ? `It fails. Shrinking: ${count(done, "call")}` : `Judging: ${count(done, "case")}`,
      );
    };
    if (!signal.aborted) hear({ shrinking: false, done: 0 });
    const result = await this.#court.ask({ task: "judge", ...trial }, signal, hear);
    if (!result || !("error" in result)) return result;
    if (result.error.message === "interrupted") this.#conclude("Stopped.");
    else
      this.#conclude("It cannot be judged.", [html("p", { class: "error" }, ...prose(result.error.message))]);
    return undefined;
  }

  #conclude(answer: string, parts: Node[] = [], verdict = ""): void {
    this.#isShrinking = false;
    setText("judge-answer", answer);
    setText("judging", answer === LINKED ? "Linked code waits for Run." : "");
    setText("verdict", verdict);
    byId("verdict").classList.toggle("pass", verdict === "pass");
    byId("report").replaceChildren(...parts);
    byId("judge").classList.remove("stale");
    enable("halt", false);
  }
}
