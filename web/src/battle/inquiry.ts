// A long question, asked of a worker so that the page never waits: its progress, its Stop button and its finding.

import { button, byId, html, prose } from "../dom.js";
import type { Fault } from "../fields.js";
import type { Setup } from "./setup.js";
import type { Answers, Question, Reply, Request } from "./worker.js";

const LOST = "A file of the page did not load. Check the connection, and ask again.";

export class Inquiry {
  #worker: Worker | undefined;
  readonly #progress = html("progress", { "aria-label": "Battles fought" });
  readonly #working: HTMLElement;
  readonly #finding: HTMLElement;

  /** `id` names the place for the finding. After Stop, the keyboard goes to the first button of its section. */
  constructor(id: string) {
    this.#finding = byId(id);
    const stop = () => {
      this.#end();
      const kept = this.#finding.children.length
        ? "Stopped, so this is only what was found so far."
        : "Stopped.";
      this.#finding.append(html("p", { class: "note" }, kept));
      this.#finding.closest("section")?.querySelector("button")?.focus();
    };
    this.#working = html(
      "div",
      { class: "working", hidden: "" },
      this.#progress,
      button({ class: "quiet" }, stop, "Stop"),
    );
    this.#finding.before(this.#working);
  }

  /** Ends the question, and drops its finding. */
  clear(): void {
    this.#end();
    this.#finding.replaceChildren();
  }

  /** `draw` shows each answer, the rough ones too. `refuse` shows a fault in the question's text. */
  ask<Q extends Question>(
    { rules, walls }: Pick<Setup, "rules" | "walls">,
    question: Q,
    draw: (answer: Answers[Q["kind"]]) => Node[],
    refuse = ({ message }: Fault) => this.#finding.append(html("p", { class: "error" }, ...prose(message))),
  ): void {
    this.clear();
    this.#progress.value = 0;
    this.#working.hidden = false;
    this.#finding.setAttribute("aria-busy", "true");
    const worker = new Worker("worker.js", { type: "module" });
    this.#worker = worker;
    const lose = () => {
      this.clear();
      this.#finding.append(html("p", { class: "error" }, LOST));
    };
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) {
        this.#progress.value = data.progress;
      } else if ("answer" in data) {
        if (data.isFinal) this.#end();
        this.#redraw(draw(data.answer as Answers[Q["kind"]]));
      } else if ("isLost" in data) {
        lose();
      } else {
        this.clear();
        refuse(data.fault);
      }
    });
    worker.addEventListener("error", lose);
    worker.postMessage({ ...question, walls, toml: rules.toToml() } satisfies Request);
  }

  /** Shows a finer answer. What the visitor has opened stays open, with the keyboard's focus. */
  #redraw(nodes: Node[]): void {
    const before = this.#finding.querySelector("details");
    const hadFocus = before?.contains(document.activeElement);
    this.#finding.replaceChildren(...nodes);
    const after = this.#finding.querySelector("details");
    after?.toggleAttribute("open", before?.open ?? false);
    if (hadFocus) after?.querySelector("summary")?.focus();
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#working.hidden = true;
    this.#finding.removeAttribute("aria-busy");
  }
}
