// A verdict, and a shorter answer, in words and pictures.

import { battle, road } from "niblick";
import { html, picture, prose } from "../dom.js";
import { capital, clip, count, list } from "../words.js";
import type { Challenge, Counterexample, Judgement, Report, Shortened } from "./job.js";

/** The most characters of a text that are shown. */
const MAX_SHOWN = 20_000;
const MAX_HEADLINE_INPUT = 40;

const FAILURES: Record<string, string> = {
  wrong: "Wrong",
  biased: "Legal bolts, but biased",
  flaky: "Flaky",
  crash: "A crash",
  timeout: "A timeout",
  "output-limit": "Too much output",
};

export const note = (text: string): HTMLElement => html("p", { class: "note" }, ...prose(text));

export function headline(report: Report): string {
  const { verdict, cases, law, failed, dropped, counterexample } = report;
  const failure = FAILURES[verdict] ?? capital(verdict);
  if (failed) return `${failure}: ${failed.toLocaleString("en")} of ${count(cases, "test")} failed.`;
  if (dropped !== undefined && verdict === "pass") {
    const inputs = count(cases, "input");
    return report.outputs_checked
      ? `It agrees with the reference on ${inputs}.`
      : `No crash or timeout on ${inputs}.`;
  }
  if (failed === 0 && verdict === "pass")
    return cases === 1 ? "Right on the one test." : `Right on all ${count(cases, "test")}.`;
  if (verdict === "biased") return `${failure}.`;
  if (dropped !== undefined && counterexample) {
    const input = clip(counterexample.input.trim().replace(/\s*\n/g, " "), MAX_HEADLINE_INPUT);
    return report.lead
      ? `${failure} on ${input}, if the question allows that input.`
      : `${failure} on the input ${input}.`;
  }
  if (verdict !== "pass") return `${failure}, on case ${cases.toLocaleString("en")}.`;
  if (law)
    return `Right: ${count(cases, "bolt")} ${law === "any" ? "are legal, and vary" : `fit the ${law} law`}.`;
  return `Right on all ${count(cases, "case")}.`;
}

/** `reading` is the note on how the tests were read, which has a place of its own. */
export function details(challenge: Challenge, { report, why }: Judgement, reading?: string): Node[] {
  const { counterexample, shrinking } = report;
  const reason = report.failed ? why : report.reason;
  const parts: Node[] = reason ? [html("p", {}, ...prose(capital(reason).replace(/(?<!\.`?)$/, ".")))] : [];
  if (counterexample)
    parts.push(comparison(challenge, counterexample), ...drawing(challenge, counterexample.input));
  const notes = [
    shrinking === "finished" ? "The input is shrunk as far as it goes." : null,
    shrinking && shrinking !== "finished"
      ? "Shrinking was cut short, so a smaller input may fail too."
      : null,
    report.hint,
    ...(report.notes ?? []).filter((text) => text !== reading),
  ];
  return [...parts, ...notes.flatMap((text) => (text ? note(text) : [])), ...stressDetails(report)];
}

/** Where a stress run's inputs came from, and how far they can be trusted. */
function stressDetails(report: Report): Node[] {
  const { dropped, shape, beyond = [], unread = [], guesses = [] } = report;
  const notes = [
    report.outputs_checked === false && "Without a reference, only the tests’ outputs are checked.",
    dropped && `Dropped, since they had no right output to compare with: ${count(dropped, "input")}.`,
    report.checked === false &&
      report.counterexample &&
      "The input is a guess, so check that the question allows it.",
    beyond.length && `It goes beyond the tests: ${beyond.join("; ")}.`,
    guesses.length && `The statement does not give ${list(guesses)}, so the tests did.`,
    ...unread.map((sentence) => `The inputs may not obey this sentence of the statement: “${sentence}”`),
    shape && `The inputs were made by this shape${report.learned ? ", learned from the tests" : ""}:`,
  ];
  return [...notes.flatMap((text) => (text ? note(text) : [])), ...(shape ? [box(shape.trimEnd())] : [])];
}

export function shortening({ before, after, steps, checks, shape }: Shortened): Node[] {
  if (after >= before) return [note(`Nothing shorter than ${count(before, "byte")} was found.`)];
  const step = ({ name, saved }: Shortened["steps"][number]) =>
    html("li", {}, html("code", {}, saved > 0 ? `−${saved}` : `+${-saved}`), ` ${name}`);
  const doubt = " It may be wrong on inputs unlike these, which were made by this shape:";
  return [
    html("p", {}, `From ${before} to ${count(after, "byte")}. Undo brings the longer code back.`),
    html("ul", { class: "steps" }, ...steps.map(step)),
    note(checks + (shape ? doubt : "")),
    ...(shape ? [box(shape.trimEnd())] : []),
  ];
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
