// The state of a tab as a link. A fragment never reaches the server.
//
// `#v1/road?board=…&player=R` spells its fields out. `#v2/road/…` is what the page writes: each field as its
// name, its length and its text, all deflated against dictionary.txt, after a checksum, in Base64.
// Links are kept for years, so a change to a field's meaning, or to one byte of the dictionary, needs a new version.

import { deflateSync, inflateSync } from "fflate";
import WORDS from "./dictionary.txt";
import type { Fields } from "./view.js";
import { quote } from "./words.js";

/** Browsers take several times as many characters, and most other places far fewer. */
const MAX_LINK = 200_000;
const MAX_BYTES = 2 << 20;
const CHECK_BYTES = 4;

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
// Git may have given the file the line ends of Windows.
const dictionary = encode(WORDS.replaceAll("\r\n", "\n"));

/** FNV-1a, of 32 bits. */
function checksum(bytes: Uint8Array): number[] {
  const hash = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return [24, 16, 8, 0].map((shift) => (hash >>> shift) & 255);
}

/** The link, unless the fields are too long for one. */
export function writeLink(tab: string, fields: Fields): string | undefined {
  const pairs = Object.entries(fields).filter(([, value]) => value !== undefined);
  const plain = encode(pairs.map(([name, value]) => `${name} ${value?.length} ${value}`).join(""));
  if (plain.length > MAX_BYTES) return undefined;
  const packed = deflateSync(plain, { dictionary, level: 9 });
  const binary = Array.from([...checksum(packed), ...packed], (byte) => String.fromCharCode(byte)).join("");
  const link = `#v2/${tab}/${btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return link.length > MAX_LINK ? undefined : link;
}

export function readLink(hash: string): { tab: string; fields: Fields } {
  const [, version, tab = "", rest = ""] = /^#(v\d{1,9})\/([^?/]*)[?/]?(.*)$/s.exec(hash) ?? [];
  if (version === "v1") return { tab, fields: Object.fromEntries(new URLSearchParams(rest)) };
  if (version === "v2") return { tab, fields: unpack(rest) };
  if (version) throw new Error(`it has version ${version}, and this page reads v1 and v2`);
  throw new Error(`expected it to start with #v1/ or #v2/ and a tab, found ${quote(hash)}`);
}

function unpack(text: string): Fields {
  const damaged = new Error("it was cut short or changed, so copy all of it again");
  // A link that ends a sentence often takes the punctuation with it.
  const letters = /^[\w-]*/.exec(text)?.[0] ?? "";
  if (letters.length % 4 === 1 || letters.length > MAX_LINK) throw damaged;
  const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  const packed = bytes.subarray(CHECK_BYTES);
  if (checksum(packed).some((byte, at) => byte !== bytes[at])) throw damaged;

  const plain = new TextDecoder().decode(inflateSync(packed, { dictionary, out: new Uint8Array(MAX_BYTES) }));
  const pairs: [string, string][] = [];
  for (const head = /([\w-]+) (\d+) /y; head.lastIndex < plain.length; ) {
    const [, name, length] = head.exec(plain) ?? [];
    const end = head.lastIndex + Number(length);
    if (!name || end > plain.length) throw damaged;
    pairs.push([name, plain.slice(head.lastIndex, end)]);
    head.lastIndex = end;
  }
  return Object.fromEntries(pairs);
}
