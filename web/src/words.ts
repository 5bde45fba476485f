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

/** Someone's text for a message, cut short if it is long. */
export function quote(text: string): string {
  return `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;
}

export function wholeNumber(text: string, what: string, least: number, most: number | bigint): bigint {
  const number = /^\s*\d{1,30}\s*$/.test(text) ? BigInt(text) : undefined;
  if (number === undefined || number < least || number > most) {
    const range = `from ${least} to ${most.toLocaleString("en")}`;
    throw new Error(`expected a ${what} ${range}, found ${text.trim() ? quote(text) : "nothing"}`);
  }
  return number;
}
