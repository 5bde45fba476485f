// A verdict and a block's reading, in words and pictures.

import { battle, road } from "niblick";
import { html, picture, prose } from "../dom.js";
import { capital, clip, count } from "../words.js";
import type { Challenge, Counterexample, Judgement, Reading, Report } from "./job.js";

/** The most characters of a text that are shown. */
const MAX_SHOWN = 20_000;

const FAILURES: Record<string, string> = {
  wrong: "Wrong",
  biased: "Legal bolts, but biased",
  flaky: "Flaky",
  crash: "A crash",
  timeout: "A timeout",
  "output-limit": "Too much output",
};

const note = (text: string): HTMLElement => html("p", { class: "note" }, ...prose(text));

export function headline({ verdict, cases, law, failed, dropped }: Report): string {
  const failure = FAILURES[verdict] ?? capital(verdict);
  if (failed) return `${failure}: ${failed.toLocaleString("en")} of ${count(cases, "test")} failed.`;
  if (failed === 0) return cases === 1 ? "Right on the one test." : `Right on all ${count(cases, "test")}.`;
  if (verdict === "biased") return `${failure}.`;
  if (verdict !== "pass")
    return `${failure}, on ${dropped === undefined ? "case" : "input"} ${cases.toLocaleString("en")}.`;
  if (dropped !== undefined) return `It agrees with the trusted function on ${count(cases, "input")}.`;
  if (law)
    return `Right: ${count(cases, "bolt")} ${law === "any" ? "are legal, and vary" : `fit the ${law} law`}.`;
  return `Right on all ${count(cases, "case")}.`;
}

export function details(challenge: Challenge, { report, why }: Judgement): Node[] {
  const { counterexample, shrinking, shape, dropped } = report;
  const reason = report.failed ? why : report.reason;
  const parts: Node[] = reason ? [html("p", {}, ...prose(capital(reason).replace(/(?<!\.`?)$/, ".")))] : [];
  if (counterexample)
    parts.push(comparison(challenge, counterexample), ...drawing(challenge, counterexample.input));
  if (shrinking)
    parts.push(
      note(
        shrinking === "finished"
          ? "The input is shrunk as far as it goes."
          : "Shrinking was cut short, so a smaller input may fail too.",
      ),
    );
  // The first note on listed tests is their reading, which has a place of its own.
  const notes = report.failed === undefined ? (report.notes ?? []) : [];
  parts.push(...[report.hint ?? [], notes].flat().map(note));
  if (dropped)
    parts.push(note(`Dropped, since the trusted function gave no answer: ${count(dropped, "input")}.`));
  if (report.checked === false && counterexample) {
    parts.push(note("The input is a guess from the tests, so check that the question allows it."));
  }
  if (shape)
    parts.push(note("The inputs were made by this shape, learned from the tests:"), box(shape.trimEnd()));
  return parts;
}

/** A text that may scroll, and so must be in the keyboard's reach. */
function box(...content: (Node | string)[]): HTMLElement {
  return html("pre", { class: "scroller", tabindex: 0 }, ...content);
}

function comparison(
  challenge: Challenge,
  { input, expected, actual, stderr, name }: Counterexample,
): HTMLElement {
  const [right, given] = [clip(expected, MAX_SHOWN), clip(actual, MAX_SHOWN)];
  const isDiffed = challenge === "tests" && given !== "";
  const rows: [string, (Node | string)[]][] = [
    [name ? capital(name) : "Input", [clip(input.trimEnd(), MAX_SHOWN)]],
    ["Expected", isDiffed ? marked(right, given, "ins") : [right]],
    ["It gave", isDiffed ? marked(given, right, "del") : [given || html("i", {}, "nothing")]],
  ];
  if (stderr) rows.push(["Errors", [stderr]]);
  return html(
    "dl",
    {},
    ...rows.flatMap(([term, text]) => [html("dt", {}, term), html("dd", {}, box(...text))]),
  );
}

/** A text in which is marked what differs from another: on each line, all but their common start and end. */
function marked(text: string, other: string, tag: "ins" | "del"): (Node | string)[] {
  const others = other.split("\n");
  return text.split("\n").flatMap((line, index) => {
    const [own, theirs] = [[...line], [...(others[index] ?? "")]];
    const most = Math.min(own.length, theirs.length);
    let [start, end] = [0, 0];
    while (start < most && own[start] === theirs[start]) start++;
    while (start + end < most && own.at(-1 - end) === theirs.at(-1 - end)) end++;
    const part = (from: number, to?: number) => own.slice(from, to).join("");
    const middle = part(start, own.length - end);
    return [index ? "\n" : "", part(0, start), middle && html(tag, {}, middle), part(own.length - end)];
  });
}

function drawing(challenge: Challenge, input: string): HTMLElement[] {
  const frame = (label: string, svg: string) => [
    html(
      "section",
      { class: `scroller drawing ${challenge}`, tabindex: 0, "aria-label": label },
      picture(svg),
    ),
  ];
  const [first = "", second = ""] = input.split("\n");
  if (challenge === "road") return frame("The board, with its longest trails", road.svg(input));
  return challenge === "battle" ? frame("The battle’s rounds", battle.svg(first, second)) : [];
}

/** `results` marks the tests that have run. */
export function readingItems(
  { summary, count: total, rows }: Reading,
  results: Judgement["tests"] = [],
): Node[] {
  const code = (text: string) => html("code", {}, clip(text, 200));
  const head = ["Line", "Arguments", "Expected", "Result"].map((name) => html("th", { scope: "col" }, name));
  const row = (test: Reading["rows"][number], index: number) => {
    const reason = results[index]?.reason;
    const result = reason
      ? html("td", { class: "failed" }, ...prose(reason))
      : html("td", { class: "right" }, reason === null ? "right" : "");
    const cells = [[String(test.line)], test.arguments.map(code), [code(test.expected)]];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, ...cell)), result);
  };
  const table = html("table", { class: "tests" }, html("tr", {}, ...head), ...rows.map(row));
  return [
    note(
      `${summary.replace(/^Tests/, count(total, "test"))}${total > rows.length ? ` These are the first ${rows.length}.` : ""}`,
    ),
    html("section", { class: "scroller", tabindex: 0, "aria-label": "The tests as they were read" }, table),
  ];
}
