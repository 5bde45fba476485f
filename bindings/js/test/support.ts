import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { road } from "niblick";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export function read(path: string): string {
  return readFileSync(join(ROOT, path), "utf8");
}

/** One of an engine's files of known answers. */
export function cases<T>(engine: string, name: string): T[] {
  const lines = read(`crates/${engine}/tests/cases/${name}.jsonl`).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

export interface RealGame {
  moves: [player: string, line: number, column: number][];
  board: string;
  lengths: road.Lengths;
  holder: string | null;
}

/** What the binary prints, whatever its status. */
export function niblick(args: string, input = ""): string {
  const binary = process.env.NIBLICK ?? join(ROOT, "target/debug/niblick");
  try {
    return execFileSync(binary, args.split(" "), { cwd: ROOT, input, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    const { stdout } = error as { stdout?: string };
    if (!stdout) throw error;
    return stdout;
  }
}

export function niblickJson(args: string, input = ""): unknown {
  return JSON.parse(niblick(`${args} --json`, input));
}

/** The error that the package should throw, given the binary's report of the same bad text. */
export function sameError(args: string, input: string): object {
  const { error } = niblickJson(`${args} --keep-going`, input) as {
    error: { line: number; column: number; message: string };
  };
  return { ...error, name: "Error", message: `line ${error.line}, column ${error.column}: ${error.message}` };
}

/** Passes a value of the wrong type, as a caller without TypeScript can. */
export function untyped(value: unknown): never {
  return value as never;
}
