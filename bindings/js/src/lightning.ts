import { wasm } from "./engine.js";
import * as expect from "./expect.js";

const MAX_DEPTH = 100_000;

/** How each row is chosen: tip by tip from the left, the same from the right, or all rows equally likely. */
export type Law = "classic" | "mirrored" | "uniform";

export interface BoltOptions {
  /** Gives the same bolt as the command line, in every release. Without it, every call differs. */
  seed?: expect.Seed | null;
  law?: Law;
  /** Which of the seed's bolts, from 0, in the order of the command line's `--count`. */
  index?: number | bigint;
}

/** The verdict on a bolt: how likely it is under each law, or the first character at fault. */
export type Report =
  | {
      valid: true;
      depth: number;
      /** Exact fractions such as `1/36`, or `null` beyond depth 1,000. */
      probability: Record<Law, string> | null;
      log2: Record<Law, number>;
      error?: undefined;
    }
  | {
      valid: false;
      error: { line: number; column: number; message: string };
      depth?: undefined;
      probability?: undefined;
      log2?: undefined;
    };

/** A random bolt of `depth` rows, as text without a final line end. */
export function bolt(depth: number, options: BoltOptions = {}): string {
  const { seed, law, index } = expect.options(options, "seed", "law", "index");
  return wasm.bolt(
    expect.whole(depth, "depth", 1, MAX_DEPTH),
    expect.optional(expect.string, law, "law"),
    expect.seed(seed),
    expect.optional(expect.u64, index, "index") ?? 0n,
  );
}

/** Whether a bolt is legal, and how likely it is. It throws unless the text holds one bolt, without tabs. */
export function check(text: string): Report {
  return JSON.parse(wasm.checkBolt(expect.string(text, "text")));
}

/** A legal bolt on a night sky, as SVG. If `animated`, it strikes once, unless motion is to be reduced. */
export function svg(text: string, options: { animated?: boolean } = {}): string {
  const animated = expect.optional(expect.boolean, expect.options(options, "animated").animated, "animated");
  return wasm.drawBolt(expect.string(text, "text"), animated ?? false);
}
