import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { road } from "niblick";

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

export const BINARY = process.env.NIBLICK ?? join(ROOT, "target/debug/niblick");

/** What the binary prints, whatever its status. */
export function niblick(args: string, input = ""): string {
  try {
    return execFileSync(BINARY, args.split(" "), { cwd: ROOT, input, encoding: "utf8", stdio: "pipe" });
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

export const ISLAND = road.island().cells;

/** The end of a game as an object of pieces, under some names for the corners. */
export function asObject(
  moves: RealGame["moves"],
  corner: (cell: road.Cell) => road.AnyName,
): road.FreePosition<road.AnyName> {
  const roads: Record<string, road.AnyName[][]> = {};
  const buildings: Record<string, road.AnyName[]> = {};
  for (const [player, ...place] of moves) {
    const ends = ISLAND.find(({ cell }) => cell[0] === place[0] && cell[1] === place[1])?.ends;
    if (ends) roads[player] = [...(roads[player] ?? []), ends.map(corner)];
    else buildings[player] = [...(buildings[player] ?? []), corner(place)];
  }
  return { roads, buildings };
}
