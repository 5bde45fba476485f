// Checks of arguments. WebAssembly would quietly turn -1 into 4294967295, and "abc" into 0.

/** A seed: a whole number from 0 to 2^64 - 1, as a `bigint` where it is beyond `Number.MAX_SAFE_INTEGER`. */
export type Seed = number | bigint;

const MAX_U32 = 2 ** 32 - 1;
const MAX_U64 = 2n ** 64n - 1n;

export function wrongType(name: string, expected: string, value: unknown): TypeError {
  const found = value === null ? "null" : Array.isArray(value) ? "an array" : typeof value;
  return new TypeError(`expected ${expected} for \`${name}\`, found ${found}`);
}

export function string(value: unknown, name: string): string {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  return value;
}

export function boolean(value: unknown, name: string): boolean {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value;
}

/** A side, as its two corners. */
export function pair(value: unknown, name: string): unknown[] {
  if (!Array.isArray(value) || value.length !== 2) throw wrongType(name, "a pair of corners", value);
  return value;
}

export function whole(value: unknown, name: string, least = 0, most = MAX_U32): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  if (!Number.isInteger(value) || value < least || value > most) {
    const range = `from ${least} to ${most.toLocaleString("en")}`;
    throw new RangeError(`expected a whole number ${range} for \`${name}\`, found ${value}`);
  }
  return value;
}

export function u64(value: unknown, name: string): bigint {
  if (typeof value !== "number" && typeof value !== "bigint") {
    throw wrongType(name, "a number or a bigint", value);
  }
  if ((typeof value === "number" && !Number.isSafeInteger(value)) || value < 0 || value > MAX_U64) {
    const range = "from 0 to 2^64 - 1, as a bigint beyond 2^53 - 1,";
    throw new RangeError(`expected a whole number ${range} for \`${name}\`, found ${value}`);
  }
  return BigInt(value);
}

/** Checks an option, unless it is left out or `null`. */
export function optional<T>(
  check: (value: unknown, name: string) => T,
  value: unknown,
  name: string,
): T | undefined {
  return value === undefined || value === null ? undefined : check(value, name);
}

/** Refuses a misspelt option, which would otherwise change the answer in silence. */
export function options<T extends object>(given: T, ...known: (keyof T & string)[]): T {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw wrongType("options", "an object", given);
  }
  const unknown = Object.keys(given).find((key) => !(known as string[]).includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`unknown option ${JSON.stringify(unknown)}: expected ${known.join(", ")}`);
  }
  return given;
}

/** The caller's seed, or else a new one that is small enough for JSON. */
export function seed(value: unknown): bigint {
  return optional(u64, value, "seed") ?? (crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n) >> 16n;
}
