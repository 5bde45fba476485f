// JSON with integers of any size. `JSON.parse` would round them, and `JSON.stringify` refuses a bigint.

/** A bigint, as plain JSON can hold it. */
export interface Boxed {
  bigint: string;
}

/** Each string is matched whole, so that no digits within one are taken for a number. */
const LONG_INTEGER = /"(?:[^"\\]|\\.)*"|(-?\d{16,})/g;
const BOXED = /\{"\\u0000":"(-?\d+)"\}/g;

export function box<T>(value: T): Exclude<T, bigint> | Boxed {
  return typeof value === "bigint" ? { bigint: String(value) } : (value as Exclude<T, bigint>);
}

export function unbox(value: unknown): unknown {
  const digits = (value as Partial<Boxed> | null | undefined)?.bigint;
  return typeof digits === "string" ? BigInt(digits) : value;
}

/** Reads the engine's JSON. An integer that a number cannot hold exactly becomes a bigint. */
export function parse<T>(text: string): T {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const boxed = text.replace(LONG_INTEGER, (token, digits?: string) =>
    digits && !Number.isSafeInteger(Number(digits)) ? JSON.stringify(box(BigInt(digits))) : token,
  );
  return JSON.parse(boxed, (_, value) => unbox(value));
}

/** Writes JSON in which a bigint is an integer. `check` sees every value, and may throw. */
export function stringify(value: unknown, check: (key: string, value: unknown) => void): string {
  const replace = (key: string, item: unknown): unknown => {
    check(key, item);
    return typeof item === "bigint" ? { "\0": String(item) } : item;
  };
  return JSON.stringify(value, replace).replace(BOXED, "$1");
}
