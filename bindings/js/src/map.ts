import type { RoadMap as Engine } from "../generated/glue.js";
import { wasm } from "./engine.js";
import * as expect from "./expect.js";
import { type AnyName, Names } from "./names.js";

/** Owners of sides or of corners: a player's number from 0, or -1 for empty. */
export type Owners =
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array
  | BigUint64Array;

/** About how many owners go to the engine at a time, since its memory never shrinks. */
const BLOCK = 1 << 16;
/** How many maps keep their engine. Finalizers never run inside a long loop, so the oldest is freed instead. */
const ENGINES = 64;
const engines = new Map<object, Engine>();

/**
 * Every side of your board, for the lengths of states that are held in typed arrays. A map that is one of the two
 * islands runs on their tuned path.
 */
class RoadMap<Corner extends AnyName = AnyName> {
  /** The sides as they were given, which is the order of a state's side owners. */
  readonly sides: readonly (readonly [Corner, Corner])[];
  /** The order of a state's corner owners: sorted if they are of one kind, and otherwise as first named. */
  readonly corners: readonly Corner[];
  readonly #ends: Uint32Array;

  /** Each side is listed once, as a pair of corners. */
  constructor(sides: Iterable<readonly Corner[]>) {
    if (typeof sides !== "object" || sides === null || !(Symbol.iterator in sides)) {
      throw expect.wrongType("sides", "an array of sides", sides);
    }
    const names = new Names("corner");
    const pairs = Array.from(sides, (side) => expect.pair(side, "side").map((end) => names.number(end)));
    const order = [...names.names.keys()];
    if (new Set(names.names.map(kindOf)).size === 1) {
      order.sort((a, b) => compare(names.names[a] as AnyName, names.names[b] as AnyName));
    }
    const ranks = new Map(order.map((number, rank) => [number, rank]));
    this.corners = Object.freeze(order.map((number) => names.name(number) as Corner));
    this.sides = Object.freeze(pairs.map((ends) => ends.map((end) => names.name(end)) as [Corner, Corner]));
    this.#ends = Uint32Array.from(pairs.flat(), (end) => ranks.get(end) as number);
    this.#engine();
  }

  /** Each player's length in each state. The states follow one another, in all three arrays. */
  lengths(sideOwners: Owners, cornerOwners: Owners, options: { players?: number } = {}): Int32Array {
    const players = expect.whole(expect.options(options, "players").players ?? 4, "players", 1, 127);
    const [sides, corners] = [this.sides.length, this.corners.length];
    const states = integers(sideOwners, "sideOwners").length / sides;
    if (!Number.isInteger(states) || integers(cornerOwners, "cornerOwners").length !== states * corners) {
      const found = `found ${sideOwners.length} and ${cornerOwners.length} in all`;
      throw new RangeError(
        `expected ${sides} side owners and ${corners} corner owners for each state, ${found}`,
      );
    }
    const engine = this.#engine();
    const step = Math.ceil(BLOCK / sides);
    const count = (first: number): Int32Array => {
      const a = sideOwners.subarray(first * sides, (first + step) * sides);
      const b = cornerOwners.subarray(first * corners, (first + step) * corners);
      return a instanceof Int8Array && b instanceof Int8Array
        ? engine.lengthsOfBytes(a, b, players, first)
        : engine.lengths(widened(a), widened(b), players, first);
    };
    if (states <= step) return count(0);
    const lengths = new Int32Array(states * players);
    for (let first = 0; first < states; first += step) lengths.set(count(first), first * players);
    return lengths;
  }

  #engine(): Engine {
    const known = engines.get(this);
    if (known) return known;
    const engine = new wasm.RoadMap(this.#ends);
    for (const [oldest, its] of engines.set(this, engine)) {
      if (engines.size <= ENGINES) break;
      engines.delete(oldest);
      its.free();
    }
    return engine;
  }
}

export { RoadMap as Map };

function kindOf(name: AnyName): string {
  return typeof name === "bigint" ? "number" : typeof name;
}

function compare(a: AnyName, b: AnyName): number {
  if (typeof a !== "object" || typeof b !== "object") return a < b ? -1 : 1;
  const at = a.findIndex((item, index) => item !== b[index]);
  return at < 0 ? -1 : (a[at] as number) - (b[at] ?? Number.NEGATIVE_INFINITY);
}

function integers(owners: Owners, name: string): Owners {
  const kind = ArrayBuffer.isView(owners) ? Object.prototype.toString.call(owners).slice(8, -1) : "";
  if (!/int/i.test(kind)) throw expect.wrongType(name, "a typed array of integers", owners);
  return owners;
}

/** Owners as `Int32Array`, in which a number that does not fit is still no player's. */
function widened(owners: Owners): Int32Array {
  if (owners instanceof Int32Array) return owners;
  if (owners.BYTES_PER_ELEMENT < 4) return new Int32Array(owners as Int16Array);
  const clamped = (owner: number | bigint): number =>
    Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, Number(owner)));
  return Int32Array.from(owners as ArrayLike<number | bigint>, clamped);
}
