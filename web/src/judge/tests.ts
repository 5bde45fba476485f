// The table of the tests as they were read, with the result of each that has run.

import { byId, html, prose } from "../dom.js";
import { fillInPages, scroller, tableWithHeads } from "../table.js";
import { clip, count } from "../words.js";
import type { Reading } from "./job.js";
import { note } from "./report.js";

const PAGE = 200;
const REDRAW_MS = 100;

export class TestTable {
  #reading: Reading | undefined;
  /** By a test's index, why it failed, or null if it passed. */
  #reasons = new Map<number, string | null>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  get summary(): string | undefined {
    return this.#reading?.summary;
  }

  /** How far a run has come, unless no test has run. */
  get tally(): string | undefined {
    const failed = [...this.#reasons.values()].filter(Boolean).length;
    const total = count(this.#reading?.rows.length ?? 0, "test");
    return this.#reasons.size
      ? `${this.#reasons.size} of ${total} ran, and ${failed || "none"} failed`
      : undefined;
  }

  show(reading: Reading | undefined): void {
    this.#reading = reading;
    this.setResults([]);
  }

  setResults(reasons: (string | null)[]): void {
    this.#reasons = new Map(reasons.entries());
    this.#draw();
  }

  addResult(index: number, reason: string | null): void {
    this.#reasons.set(index, reason);
    this.#timer ??= setTimeout(() => this.#draw(), REDRAW_MS);
  }

  #draw(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    byId("reading").replaceChildren(...(this.#reading ? this.#items(this.#reading) : []));
  }

  #items({ summary, rows }: Reading): Node[] {
    const tests = rows.map((test, index) => ({ ...test, reason: this.#reasons.get(index) }));
    const code = (text: string) => html("code", {}, clip(text, 200));
    const row = ({ reason, ...test }: (typeof tests)[number]) => {
      const result = reason
        ? html("td", { class: "failed" }, ...prose(reason))
        : html("td", { class: "right" }, reason === null ? "right" : "");
      const cells = [[String(test.line)], test.arguments.map(code), [code(test.expected)]];
      return html("tr", {}, ...cells.map((cell) => html("td", {}, ...cell)), result);
    };
    const table = tableWithHeads("tests", ["Line", "Arguments", "Expected", "Result"]);
    const failuresFirst = tests.sort((a, b) => Number(!a.reason) - Number(!b.reason));
    return [
      note(summary.replace(/^Tests/, count(tests.length, "test"))),
      scroller("The tests as they were read", table),
      fillInPages(table, failuresFirst, PAGE, row),
    ];
  }
}
