// Reads an object of pieces directly, without JSON. Unusual or invalid input is left to the JSON reader, which gives
// the same error messages and positions as the command line.

import { Names } from "./names.js";
import { isOnSide, Kind, PIECES } from "./records.js";

const KEYS = new Set(["map", "holder", ...PIECES.map(([key]) => key)]);

/** Shared by all readings, since making a typed array costs as much as filling it. */
let spare: Uint32Array | undefined;

export class Pieces {
  readonly players = new Map<string, number>();
  readonly corners = new Names("corner");
  #records: Uint32Array;
  #size = 0;
  #hasInteger = false;

  /** The records are good until the next reading. */
  static read(position: unknown): Pieces | undefined {
    if (!isPlain(position)) return undefined;
    for (const key in position) if (!KEYS.has(key)) return undefined;
    const pieces = new Pieces();
    try {
      return pieces.#read(position) ? pieces : undefined;
    } catch {
      return undefined;
    } finally {
      spare = pieces.#records;
    }
  }

  private constructor() {
    this.#records = spare ?? new Uint32Array(1024);
    spare = undefined;
  }

  get records(): Uint32Array {
    return this.#records.subarray(0, this.#size);
  }

  #read(position: Record<string, unknown>): boolean {
    const { map, holder } = position;
    if (typeof holder === "object" ? holder !== null : typeof holder === "boolean") return false;
    if (map !== undefined && map !== null) {
      this.#write(Kind.map, 0, 0, 0);
      if (!Array.isArray(map) || !this.#sides(Kind.mapSide, 0, map)) return false;
    }
    for (const [key, kind] of PIECES) {
      const byPlayer = position[key];
      if (byPlayer === undefined || byPlayer === null) continue;
      if (!isPlain(byPlayer)) return false;
      for (const name of Object.keys(byPlayer)) {
        const places = byPlayer[name];
        if (!Array.isArray(places)) return false;
        if (places.length === 0) continue;
        const player = this.players.get(name) ?? this.players.set(name, this.players.size).size - 1;
        if (!isOnSide(kind)) for (const place of places) this.#write(kind, player, this.#corner(place), 0);
        else if (!this.#sides(kind, player, places)) return false;
      }
    }
    // One corner may be spelt both `2` and `"2"`.
    return !(this.#hasInteger && this.corners.hasSpeltInteger);
  }

  #sides(kind: number, player: number, sides: unknown[]): boolean {
    for (const side of sides) {
      if (!Array.isArray(side) || side.length !== 2) return false;
      this.#write(kind, player, this.#corner(side[0]), this.#corner(side[1]));
    }
    return true;
  }

  #corner(name: unknown): number {
    if (typeof name === "number" || typeof name === "bigint") this.#hasInteger = true;
    return this.corners.number(name);
  }

  #write(kind: number, player: number, a: number, b: number): void {
    const at = this.#size;
    if (at === this.#records.length) {
      const larger = new Uint32Array(2 * at);
      larger.set(this.#records);
      this.#records = larger;
    }
    const records = this.#records;
    records[at] = kind;
    records[at + 1] = player;
    records[at + 2] = a;
    records[at + 3] = b;
    this.#size = at + 4;
  }
}

function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
