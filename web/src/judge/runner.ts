// Calls the visitor's function, in a worker of the sandbox. It is to caller.cjs what driver.cjs is in Node.js.

import { format } from "node-inspect-extracted";
import caller from "../../../crates/judge/src/processes/drivers/caller.cjs";
import screen from "../../../crates/judge/src/processes/drivers/screen.cjs";
import type { BadSyntax, Reply, Source } from "./job.js";
import { imitateNode } from "./node.js";

/** The most that a call may write to one stream, as on the command line. */
const OUTPUT_LIMIT = 16 << 20;
/** How much of standard error is shown. */
const ERRORS_KEPT = 4000;
/** How many turns of a loop pass between two looks at the clock. */
const TICKS_PER_LOOK = 256;

// biome-ignore lint/security/noGlobalEval: running the visitor's code is this worker's job
const evaluate = eval;

const report = reportError.bind(globalThis);
let reported = { lineno: 0, colno: 0 };
addEventListener("error", (event) => {
  event.preventDefault();
  reported = event;
});

/** Parses a script, and runs none of it. Only an error's event has its place in every browser. */
function syntaxError(code: string): { error: unknown; line: number; column: number } | undefined {
  try {
    evaluate(`throw 0;\n${code}`);
  } catch (error) {
    if (error === 0) return undefined;
    report(error);
    return { error, line: reported.lineno - 1, column: reported.colno };
  }
  return undefined;
}

/** Runs a script, or looks up a name of the last. `eval` hides a script's `let` and `const`, so it gets a door. */
function scripts(
  file: string,
  text: string,
  onBadSyntax: (syntax: BadSyntax) => void,
): (code: string) => unknown {
  const scope = { look: undefined as typeof evaluate | undefined };
  Object.defineProperty(globalThis, "niblick$scope", { value: scope });
  // A declaration leaves the script's value alone.
  const door = "let niblick$look = niblick$scope.look = function () { return eval(arguments[0]) }";
  return (code) => {
    if (/^[\w$]+$/.test(code) && scope.look) return scope.look(code);
    // The script is parsed alone first, so that a syntax error does not speak of what follows it.
    const fault = syntaxError(code);
    if (!fault) return evaluate(`${code}\n;${door}\n//# sourceURL=${file}`);
    // An anonymous `function` is run in brackets.
    const shift = Number(fault.line === 1 && !text.startsWith(code.slice(0, 2)));
    onBadSyntax({
      file,
      line: fault.line,
      column: fault.column - shift,
      message: (fault.error as Error).message,
    });
    throw fault.error;
  };
}

function complaint(error: unknown, name: string): string {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const places = stack.split("\n").flatMap((line) => new RegExp(`${name}:\\d+:\\d+`).exec(line) ?? []);
  return `${[String(error), ...places.slice(0, 5).map((place) => `    at ${place}`)].join("\n")}\n`;
}

function serveFunction(name: string, text: string, port: MessagePort): void {
  const reply = (message: Reply) => port.postMessage(message);
  const written = { stdout: "", stderr: "" };
  let isFlooded = false;
  const write = (stream: keyof typeof written, text: string) => {
    if (isFlooded) return;
    written[stream] += text;
    isFlooded = written[stream].length > OUTPUT_LIMIT;
    if (isFlooded) reply({ end: "flood", limit: OUTPUT_LIMIT });
  };
  imitateNode(write);

  let respond: ReturnType<typeof caller> | undefined;
  let syntax: BadSyntax | undefined;
  const run = scripts(name, text, (found) => {
    syntax = found;
  });
  port.onmessage = ({ data: request }: MessageEvent<string>) => {
    const print = (text: string) => write("stdout", text);
    respond ??= caller(text, { run, print, complaint: (error) => complaint(error, name) });
    const { value, message, status } = respond(request);
    write("stdout", value);
    const stderr = written.stderr.slice(-ERRORS_KEPT) + message.slice(0, ERRORS_KEPT);
    if (!isFlooded) reply({ end: "exit", status, stdout: written.stdout, stderr, syntax });
    written.stdout = written.stderr = "";
  };
}

/** Runs candidates for a shorter answer. Nothing can interrupt one here, so each of their loops calls a tick. */
function serveScreen(port: MessagePort): void {
  let [deadline, ticks] = [Infinity, 0];
  const tick = () => {
    if (++ticks % TICKS_PER_LOOK === 0 && performance.now() > deadline) throw new Error("too slow");
  };
  const within = (seconds: number, action: () => unknown) => {
    deadline = performance.now() + 1000 * seconds;
    try {
      const result = action();
      return performance.now() > deadline ? null : result;
    } catch {
      return null;
    }
  };
  const { require, process } = imitateNode(() => {});
  Object.assign(globalThis, { niblick_tick: tick });
  const respond = screen({ caller, within, format, require, process });
  port.onmessage = ({ data }: MessageEvent<string>) =>
    port.postMessage({ end: "exit", status: 0, stdout: respond(data), stderr: "" } satisfies Reply);
}

function serve({ data: source, ports: [port] }: MessageEvent<Source>): void {
  if (!port) return;
  if (source === "screen") serveScreen(port);
  else serveFunction(source.name, source.text, port);
  port.postMessage("ready");
}

addEventListener("message", serve, { once: true });
