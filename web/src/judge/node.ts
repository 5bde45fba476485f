// Makes a worker's globals as like those of Node.js as a browser allows.

import { Buffer } from "buffer";
import { format, inspect } from "node-inspect-extracted";

export type Write = (stream: "stdout" | "stderr", text: string) => void;

/** The globals in lower case that Node.js has too. A worker's others, such as `name`, would take a variable's place. */
const SHARED =
  /^(eval|globalThis|undefined|is(NaN|Finite)|parse\w+|(en|de)codeURI\w*|(un)?escape|atob|btoa|(set|clear)(Timeout|Interval)|queueMicrotask|structuredClone|performance|crypto|fetch|navigator|constructor)$/;

function table(data: unknown): string {
  if (typeof data !== "object" || data === null) return format(data);
  const cells = (row: unknown): [string, unknown][] =>
    typeof row === "object" && row !== null ? Object.entries(row) : [["Values", row]];
  const rows = Object.entries(data).map(([index, row]) => {
    const texts = cells(row).map(
      ([name, value]) => [name, inspect(value, { breakLength: Infinity })] as const,
    );
    return new Map([["(index)", index], ...texts]);
  });
  const names = [...new Set(["(index)", ...rows.flatMap((row) => [...row.keys()])])];
  names.sort((a, b) => Number(a === "Values") - Number(b === "Values"));
  const grid = [names, ...rows.map((row) => names.map((name) => row.get(name) ?? ""))];
  const widths = names.map((_, at) => grid.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const rule = ([left, middle, right]: string) =>
    left + widths.map((it) => "─".repeat(it + 2)).join(middle) + right;
  const [head, ...body] = grid.map(
    (row) => `│ ${row.map((text, at) => text.padEnd(widths[at] ?? 0)).join(" │ ")} │`,
  );
  return [rule("┌┬┐"), head, rule("├┼┤"), ...body, rule("└┴┘")].join("\n");
}

function nodeConsole(write: Write): object {
  let indent = "";
  const counts = new Map<string, number>();
  const printer =
    (stream: "stdout" | "stderr") =>
    (...values: unknown[]) =>
      write(stream, `${format(...values).replace(/^/gm, indent)}\n`);
  const [log, warn] = [printer("stdout"), printer("stderr")];
  const group = (...label: unknown[]) => {
    if (label.length) log(...label);
    indent += "  ";
  };
  const groupEnd = () => {
    indent = indent.slice(2);
  };
  return {
    // The browser's own methods, such as `time`, do no harm.
    ...console,
    ...{ log, info: log, debug: log, warn, error: warn, trace: warn, group, groupCollapsed: group, groupEnd },
    dir: (value: unknown) => log(inspect(value)),
    table: (data: unknown) => log("%s", table(data)),
    assert: (holds: unknown, ...why: unknown[]) => void (holds || warn("Assertion failed", ...why)),
    count: (label = "default") =>
      log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
  };
}

export function imitateNode(write: Write) {
  const stream = (name: "stdout" | "stderr") => ({
    write(data: unknown) {
      write(name, String(data));
      return true;
    },
  });
  const globals = {
    Buffer,
    console: nodeConsole(write),
    global: globalThis,
    process: { stdout: stream("stdout"), stderr: stream("stderr"), argv: [], env: {} },
    require(module: string) {
      throw new Error(`the page has no module ${module}; the command line runs Node.js, which may`);
    },
  };
  for (let scope: object = globalThis; scope !== Object.prototype; scope = Object.getPrototypeOf(scope)) {
    const names = Object.getOwnPropertyNames(scope).filter(
      (name) => /^[a-z]/.test(name) && !SHARED.test(name),
    );
    for (const name of names) Reflect.deleteProperty(scope, name);
  }
  Object.assign(globalThis, globals);
  return globals;
}
