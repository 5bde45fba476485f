// The quick way to a board's lengths: the text is written straight into the WebAssembly's memory, and the
// answer read from the same place.

import { memory, wasm } from "./engine.js";

const slate = new wasm.Slate();
const encoder = new TextEncoder();
let bytes = new Uint8Array(0);

/** The lengths, or nothing for text that is not a short, good board. */
export function quickLengths(text: string): Record<string, number> | undefined {
  const { read, written } = encoder.encodeInto(text, view());
  const size = read === text.length ? slate.lengths(written) : -1;
  if (size < 0) return undefined;
  const answer = view();
  const lengths: Record<string, number> = {};
  for (let at = 0; at < size; at += 2) {
    lengths[String.fromCharCode(answer[at] as number)] = answer[at + 1] as number;
  }
  return lengths;
}

/** A view is emptied whenever the memory grows. */
function view(): Uint8Array {
  if (bytes.length === 0) bytes = new Uint8Array(memory.buffer, slate.address() >>> 0, slate.size());
  return bytes;
}
