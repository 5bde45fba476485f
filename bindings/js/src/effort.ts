// The options and the progress callback of the calls that fight many battles.

import * as expect from "./expect.js";

export interface Effort {
  /** The most battles to fight, and in a table or a sweep for each entry. By default it takes seconds. */
  budget?: number;
  /** Gives the same result on every run, where the budget does not cover every order. */
  seed?: expect.Seed | null;
  /** Called every few milliseconds with the number of battles done. Return `false` to stop early. */
  onProgress?: (done: number, total: number) => unknown;
}

/** @internal An effort as the engine takes it. */
export type Checked = [budget: bigint | undefined, seed: bigint, watcher: object];

/** @internal Checks an effort, and reads the JSON that `run` gives for it. */
export function spend<T>({ budget, seed, onProgress }: Effort, run: (...effort: Checked) => string): T {
  const most =
    budget == null ? undefined : BigInt(expect.whole(budget, "budget", 1, Number.MAX_SAFE_INTEGER));
  if (onProgress != null && typeof onProgress !== "function") {
    throw expect.wrongType("onProgress", "a function", onProgress);
  }
  // An exception must not unwind through the engine, so it waits until that has stopped.
  const thrown: unknown[] = [];
  const report = (done: number, total: number): boolean => {
    try {
      return onProgress?.(done, total) !== false;
    } catch (error) {
      thrown.push(error);
      return false;
    }
  };
  let json = "";
  try {
    json = run(most, expect.seed(seed), { report });
  } catch (error) {
    thrown.push(error);
  }
  if (thrown.length > 0) throw thrown[0];
  // JSON rounds a large seed. A side may be named `seed` too, but none of its figures is as large as that.
  const isLarge = (value: unknown) => typeof value === "number" && value > Number.MAX_SAFE_INTEGER;
  return JSON.parse(json, (key, value) => (key === "seed" && isLarge(value) ? seed : value));
}
