// The state of a puzzle as a link: `#v1/road?board=…&player=R`. A fragment never reaches the server.
// Links are kept for years, so a change to what a field means needs a new version beside this one.

import { quote } from "./words.js";

const VERSION = "v1";

export type Fields = Record<string, string | undefined>;

/** One puzzle's part of the page. */
export interface View {
  /** Its state, for the link. */
  fields(): Fields;
  /** Takes the state from a link, with the example's for what it leaves out, or throws and changes nothing. */
  open(fields: Fields): void;
  /** Hears that the view was shown or hidden. */
  show?(shown: boolean): void;
}

export function writeLink(puzzle: string, fields: Fields): string {
  const pairs = Object.entries(fields).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return `#${VERSION}/${puzzle}?${new URLSearchParams(pairs)}`;
}

export function readLink(hash: string): { puzzle: string; fields: Fields } {
  const [, version, puzzle = "", query] = /^#(v\d{1,9})\/([^?]*)\??(.*)$/s.exec(hash) ?? [];
  if (!version) throw new Error(`expected it to start with #${VERSION}/ and a puzzle, found ${quote(hash)}`);
  if (version !== VERSION) throw new Error(`it has version ${version}, and this page reads ${VERSION}`);
  return { puzzle, fields: Object.fromEntries(new URLSearchParams(query)) };
}

/** Safari refuses more than 100 changes of address in 10 seconds. */
const PAUSE_MS = 110;
const FRAME_MS = 17;

let written = -PAUSE_MS;
let waiting: ReturnType<typeof setTimeout> | undefined;

/** Puts a link in the address bar. That is slow, so it waits until the change itself has been drawn. */
export function showLink(link: string): void {
  cancelLink();
  const write = () => {
    written = performance.now();
    history.replaceState(null, "", link);
  };
  waiting = setTimeout(write, Math.max(FRAME_MS, written + PAUSE_MS - performance.now()));
}

export function cancelLink(): void {
  clearTimeout(waiting);
}
