// Starts the WebAssembly as the package is imported. It is inline, so no bundler needs a plug-in and no
// caller an `await`.

import { decode } from "../generated/binary.js";
import * as glue from "../generated/glue.js";

export const { memory } = glue.initSync({ module: decode() });

/** The engines, started. */
export const wasm = glue;

/** Uses an object in the WebAssembly's memory and frees it, since finalizers never run inside a long loop. */
export function lend<T extends { free(): void }, R>(object: T, use: (object: T) => R): R {
  try {
    return use(object);
  } finally {
    object.free();
  }
}
