export * as balance from "./balance.js";
export * as battle from "./battle.js";
export * as lightning from "./lightning.js";
export * as road from "./road.js";

/** What bad text throws: an `Error` that also has the place, from 1, which its message names. */
export interface TextError extends Error {
  line: number;
  column: number;
}
