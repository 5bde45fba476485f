// Calls the visitor's function, in a worker of the sandbox. It is to caller.cjs what driver.cjs is in Node.js.

import { Buffer } from "buffer";
import { format } from "node-inspect-extracted";
import caller from "../../../crates/judge/src/processes/drivers/caller.cjs";
import type { Reply } from "./job.js";

/** The most that a call may write to one stream, as on the command line. */
const OUTPUT_LIMIT = 16 << 20;
/** How much of standard error is shown. */
const ERRORS_KEPT = 4000;

// biome-ignore lint/security/noGlobalEval: running the visitor's code is this worker's job
const evaluate = eval;

/** Runs a script, or looks up a name of the last. `eval` hides a script's `let` and `const`, so it gets a door. */
function scripts(name: string): (code: string) => unknown {
  const scope = { look: undefined as typeof evaluate | undefined };
  Object.defineProperty(globalThis, "niblick$scope", { value: scope });
  // A declaration leaves the script's value alone.
  const door = "let niblick$look = niblick$scope.look = function () { return eval(arguments[0]) }";
  return (code) => {
    if (/^[\w$]+$/.test(code) && scope.look) return scope.look(code);
    // The script is parsed alone first, so that a syntax error does not speak of what follows it.
    try {
      evaluate(`throw 0;${code}`);
    } catch (error) {
      if (error !== 0) throw error;
    }
    return evaluate(`${code}\n;${door}\n//# sourceURL=${name}`);
  };
}

function complaint(error: unknown, name: string): string {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const places = stack.split("\n").flatMap((line) => new RegExp(`${name}:\\d+:\\d+`).exec(line) ?? []);
  return `${[String(error), ...places.slice(0, 5).map((place) => `    at ${place}`)].join("\n")}\n`;
}

function serve({ name, text }: { name: string; text: string }, port: MessagePort): void {
  const reply = (message: Reply | "ready") => port.postMessage(message);
  const written = { stdout: "", stderr: "" };
  let isFlooded = false;
  const write = (stream: keyof typeof written, data: unknown) => {
    if (isFlooded) return;
    written[stream] += String(data);
    isFlooded = written[stream].length > OUTPUT_LIMIT;
    if (isFlooded) reply({ end: "flood", limit: OUTPUT_LIMIT });
  };
  const stream = (name: keyof typeof written) => ({
    write(data: unknown) {
      write(name, data);
      return true;
    },
  });
  const log = (...values: unknown[]) => write("stdout", `${format(...values)}\n`);
  const warn = (...values: unknown[]) => write("stderr", `${format(...values)}\n`);
  Object.assign(globalThis, {
    Buffer,
    console: { log, info: log, debug: log, warn, error: warn },
    global: globalThis,
    process: { stdout: stream("stdout"), stderr: stream("stderr"), argv: [], env: {} },
    require(module: string) {
      throw new Error(`the page has no module ${module}; the command line runs Node.js, which may`);
    },
  });

  let respond: ReturnType<typeof caller> | undefined;
  port.onmessage = ({ data: request }: MessageEvent<string>) => {
    const print = (text: string) => write("stdout", text);
    respond ??= caller(text, { run: scripts(name), print, complaint: (error) => complaint(error, name) });
    const { value, message, status } = respond(request);
    write("stdout", value);
    const stderr = written.stderr.slice(-ERRORS_KEPT) + message.slice(0, ERRORS_KEPT);
    if (!isFlooded) reply({ end: "exit", status, stdout: written.stdout, stderr });
    written.stdout = written.stderr = "";
  };
  reply("ready");
}

addEventListener("message", ({ data, ports: [port] }) => port && serve(data, port), { once: true });
