// Runs what is in the Judge tab's fields, and shows the result. Each run first removes the result of the last.

import { byId, copies, enable, html, onClick, prose, setText, showError } from "../dom.js";
import { warn } from "../notice.js";
import { count } from "../words.js";
import { RefereeClient } from "./client.js";
import type { BadSyntax, Judgement, Progress, Result, Trial, Update } from "./job.js";
import { details, headline, shortening } from "./report.js";
import { TestTable } from "./tests.js";

const LOST = "A file of the page did not load.";

/** What the fields ask for. */
export interface Request {
  code: string;
  /** There is none if a setting is bad. */
  trial: Trial | undefined;
  /** The milliseconds to wait before the code runs, or the reason why it must not. */
  start: number | string;
}

const problem = (message: string): HTMLElement => html("p", { class: "error" }, ...prose(message));

export class Runs {
  readonly #client = new RefereeClient();
  readonly #table = new TestTable();
  /** Ends the work on what was there before the last change. */
  #work = new AbortController();
  #stage: Progress["stage"] | undefined;
  #post: string | undefined;
  /** The trial in the fields, if it has passed. */
  #passed: Trial | undefined;

  /** `adopt` puts a shorter answer in the place of the code. */
  constructor(private readonly adopt: (code: string) => void) {
    onClick("halt", () => (this.#stage && this.#stage !== "judging" ? this.#client.stop() : this.halt()));
    onClick("shorten", () => this.#start((signal) => this.#shorten(signal)));
    copies("copy-post", () => {
      if (!this.#passed) warn("This answer has not passed, so do not post it yet.");
      return this.#post;
    });
  }

  /** Scores the code and reads the tests, and then judges if it may. */
  run(request: Request): void {
    this.#post = undefined;
    this.#passed = undefined;
    this.#table.setResults([]);
    byId("shortened").replaceChildren();
    enable("copy-post", false);
    enable("run", request.trial !== undefined);
    this.#conclude(typeof request.start === "string" ? request.start : "Judging…");
    byId("judge").classList.add("stale");
    this.#start((signal) => this.#judge(request, signal));
    enable("halt", typeof request.start === "number");
  }

  /** Ends the work that is under way, if any. The results of the tests that have run stay. */
  halt(): void {
    if (byId("halt").ariaDisabled === "true") return;
    this.#work.abort();
    if (this.#passed) this.#rest();
    else this.#conclude(this.#table.tally ? `Stopped: ${this.#table.tally}.` : "Stopped before a verdict.");
  }

  #start(work: (signal: AbortSignal) => Promise<void>): void {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    enable("halt", true);
    enable("shorten", false);
    work(signal).catch(() => {
      if (signal.aborted) return;
      const advice = `Check the connection, and press ${this.#passed ? "Shorten" : "Run"}.`;
      if (this.#passed) this.#rest([problem(`${LOST} ${advice}`)]);
      else this.#conclude(LOST, [problem(advice)]);
    });
  }

  async #judge({ code, trial, start }: Request, signal: AbortSignal): Promise<void> {
    for (const id of ["tests-error", "inputs-error"]) showError(id, "");
    const score = await this.#client.ask({ task: "score", code }, signal);
    setText("bytes", "error" in score ? "" : count(score.bytes, "byte"));
    if (!trial) {
      this.#table.show(undefined);
      return this.#conclude("A setting has an error, below.");
    }
    this.#post = "error" in score ? undefined : score.post;
    enable("copy-post", this.#post !== undefined);

    const { subject } = trial;
    const read =
      subject.challenge === "tests"
        ? await this.#client.ask({ task: "read", ...subject.tests }, signal)
        : undefined;
    if (read && "error" in read) {
      const isInputs = read.error.field === "inputs";
      this.#table.show(undefined);
      showError(isInputs ? "inputs-error" : "tests-error", read.error.message);
      const name = isInputs ? (subject.tests.shape ? "shape" : "statement") : "tests";
      return this.#conclude(`The ${name} cannot be read yet.`);
    }
    this.#table.show(read);
    if (!code.trim()) return this.#conclude("Write a function.");
    if (typeof start === "string") return this.#conclude(start);
    await new Promise((resolve) => setTimeout(resolve, start));

    // The tests come first, for a result beside each. A stress run then takes the search further.
    let judgement = await this.#ask({ ...trial, subject: { ...subject, stress: false } }, signal);
    if (!("error" in judgement)) {
      this.#table.setResults(judgement.reasons);
      if (this.#post && judgement.sentence) this.#post += `\n${judgement.sentence}\n`;
      // A reference also lets a failing test shrink.
      if (subject.stress && (subject.reference || judgement.report.verdict === "pass"))
        judgement = await this.#ask(trial, signal);
    }
    if ("error" in judgement) {
      const { message } = judgement.error;
      return message === "interrupted"
        ? this.halt()
        : this.#conclude("It cannot be judged.", [problem(message)]);
    }
    const { report } = judgement;
    this.#passed = report.verdict === "pass" ? trial : undefined;
    const parts = details(subject.challenge, judgement, this.#table.summary);
    this.#conclude(headline(report), parts, report.lead ? "lead" : report.verdict);
  }

  #ask(trial: Trial, signal: AbortSignal): Promise<Result<Judgement>> {
    signal.throwIfAborted();
    this.#showProgress({ stage: "judging", done: 0, bytes: null });
    return this.#client.ask({ task: "judge", ...trial }, signal, (update: Update) => {
      if ("progress" in update) this.#showProgress(update.progress);
      else if ("syntax" in update) this.#showSyntaxError(update.syntax);
      else if (!trial.subject.stress) this.#table.addResult(update.tested.index, update.tested.reason);
    });
  }

  async #shorten(signal: AbortSignal): Promise<void> {
    if (!this.#passed) return;
    byId("shortened").replaceChildren();
    setText("judging", "Shortening…");
    const onUpdate = (update: Update) => "progress" in update && this.#showProgress(update.progress);
    const result = await this.#client.ask({ task: "golf", ...this.#passed }, signal, onUpdate);
    if ("error" in result) {
      const { message } = result.error;
      return this.#rest(message === "interrupted" ? [] : [problem(`It cannot be shortened: ${message}`)]);
    }
    if (result.after >= result.before) return this.#rest(shortening(result));
    this.adopt(result.code);
    byId("shortened").replaceChildren(...shortening(result));
  }

  #showProgress({ stage, done, bytes }: Progress): void {
    this.#stage = stage;
    const text = {
      judging: `Judging: ${count(done, "case")}`,
      shrinking: `It fails. Shrinking: ${count(done, "call")}`,
      shortening: `The shortest so far has ${count(bytes ?? 0, "byte")}`,
    };
    setText("judging", text[stage]);
  }

  #showSyntaxError({ file, line, column, message }: BadSyntax): void {
    this.#work.abort();
    const isAnswer = file === "answer.js";
    const answer = `${isAnswer ? "A" : "The reference has a"} syntax error at line ${line}, column ${column}.`;
    this.#conclude(answer, [problem(`SyntaxError: ${message}`)], isAnswer ? "syntax error" : "");
  }

  #conclude(answer: string, parts: Node[] = [], verdict = ""): void {
    setText("judge-answer", answer);
    setText("verdict", verdict);
    byId("verdict").classList.toggle("pass", verdict === "pass");
    byId("report").replaceChildren(...parts);
    byId("judge").classList.remove("stale");
    this.#rest();
  }

  /** Shows that nothing runs, and perhaps what a search for a shorter answer came to. */
  #rest(shortened?: Node[]): void {
    this.#stage = undefined;
    if (shortened) byId("shortened").replaceChildren(...shortened);
    setText("judging", "");
    enable("halt", false);
    enable("shorten", this.#passed !== undefined);
  }
}
