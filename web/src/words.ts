export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

const lists = new Intl.ListFormat("en-GB");

export function list(items: string[]): string {
  return lists.format(items);
}

export function capital(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

export function clip(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

/** Someone's text for a message, cut short if it is long. */
export function quote(text: string): string {
  return `“${clip(text, 30)}”`;
}

export function wholeNumber(text: string, what: string, least: number, most: number | bigint): bigint {
  // The thousands may be set apart, as the message below has them.
  const isNumber = /^(\d{1,30}|\d{1,3}([,_\s]\d{3}){1,9})$/.test(text.trim());
  const number = isNumber ? BigInt(text.replace(/\D/g, "")) : undefined;
  if (number === undefined || number < least || number > most) {
    const range = `from ${least} to ${most.toLocaleString("en")}`;
    throw new Error(`expected a ${what} ${range}, found ${text.trim() ? quote(text) : "nothing"}`);
  }
  return number;
}

export const readSeed = (text: string): bigint => wholeNumber(text, "seed", 0, 2n ** 64n - 1n);

export const newSeed = (): string => String(Math.floor(Math.random() * 1e9));

/** Never rounds a rare outcome to none, or a likely one to a certainty. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}
