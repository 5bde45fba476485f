// Numbers from 0 for the caller's players and corners.

import * as expect from "./expect.js";

/** A player or a corner. As with the keys of an object, `2` and `"2"` are the same. */
export type Name = string | number;

/** A {@link Name}, a bigint, or an array of integers such as hex coordinates. */
export type AnyName = Name | bigint | readonly number[];

type Key = string | number | bigint;

const INTEGER = /^(?:0|-?[1-9]\d*)$/;

export class Names {
  readonly names: AnyName[] = [];
  /** Whether one of them is a string that spells an integer. */
  hasSpeltInteger = false;
  readonly #numbers = new Map<Key, number>();
  #lists: Map<Key, number> | undefined;

  constructor(readonly what: "player" | "corner") {}

  number(name: unknown): number {
    if (Array.isArray(name)) return this.#numberOfList(name);
    return this.#numbers.get(name as Key) ?? this.#add(name);
  }

  /** An array comes as a copy, so that nobody can change a name. */
  name(number: number): AnyName {
    const name = this.names[number] as AnyName;
    return typeof name === "object" ? name.slice() : name;
  }

  #add(name: unknown): number {
    if (typeof name !== "string" && typeof name !== "bigint") {
      this.#numbers.set(this.#integer(name), this.names.length);
      return this.names.push(name as number) - 1;
    }
    const number = this.#numberOfInteger(name) ?? this.names.length;
    this.#numbers.set(name, number);
    if (number === this.names.length) this.names.push(name);
    return number;
  }

  /** A bigint, or a string of digits, is also stored under its integer value. */
  #numberOfInteger(name: string | bigint): number | undefined {
    if (typeof name === "string") {
      if (!INTEGER.test(name)) return undefined;
      this.hasSpeltInteger = true;
    }
    const key = Number.isSafeInteger(Number(name)) ? Number(name) : BigInt(name);
    const number = this.#numbers.get(key) ?? this.names.length;
    this.#numbers.set(key, number);
    return number;
  }

  #numberOfList(list: unknown[]): number {
    if (list.length === 0) throw this.#refusal(list);
    // Short lists of small integers, as coordinates are, fit in one number, which is a quicker key than a string.
    let packed = 1;
    let fits = list.length <= 3;
    for (let at = 0; at < list.length; at++) {
      const item = this.#integer(list[at]);
      fits &&= item >= -256 && item < 256;
      packed = (packed << 9) | (item & 511);
    }
    // A player is also the key of an object, and so the same as their string.
    if (this.what === "player") return this.#numberUnder(this.#numbers, list.join(), list);
    this.#lists ??= new Map();
    return this.#numberUnder(this.#lists, fits ? packed : list.join(), list);
  }

  #numberUnder(numbers: Map<Key, number>, key: Key, list: unknown[]): number {
    const known = numbers.get(key);
    if (known !== undefined) return known;
    numbers.set(key, this.names.length);
    return this.names.push(list.slice() as number[]) - 1;
  }

  #integer(value: unknown): number {
    if (!Number.isSafeInteger(value)) throw Number.isInteger(value) ? inexact(value) : this.#refusal(value);
    return value as number;
  }

  #refusal(value: unknown): TypeError {
    return expect.wrongType(this.what, "a string, an integer or an array of integers", value);
  }
}

export function inexact(value: unknown): TypeError {
  return new TypeError(`the number ${value} is too large to be exact: use a bigint or a string`);
}
