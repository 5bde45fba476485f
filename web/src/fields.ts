// Fields that are typed in. Bad text stays as it is, with the reason beside it.

import { byId, html, showError } from "./dom.js";

type Field = HTMLInputElement | HTMLTextAreaElement;

/** More lines than this get no numbers, which would slow the typing. */
const MAX_NUMBERED = 2000;

/** Why a text is refused. The engines also give the line. */
export interface Fault {
  message: string;
  line?: number;
}

/** Reads a field. If its text is bad, this shows why and gives nothing. */
export function readField<T>(field: Field, read: (text: string) => T): T | undefined {
  try {
    const value = read(field.value);
    complain(field);
    return value;
  } catch (error) {
    complain(field, error as Fault);
    return undefined;
  }
}

/** Shows what is wrong with a field, or that nothing is. */
export function complain(field: Field, fault?: Fault): void {
  field.setAttribute("aria-invalid", String(fault !== undefined));
  showError(`${field.id}-error`, fault?.message ?? "");
  if (field.parentElement?.classList.contains("numbered")) number(field, fault?.line);
}

/** Puts an unseen copy of a box's lines behind it. That wraps as the box does, sets its height and has the numbers. */
function number(field: Field, faulty: number | undefined): void {
  const texts = field.value.split("\n");
  const line = (text: string, index: number) =>
    html("div", index + 1 === faulty ? { class: "faulty" } : {}, text);
  byId(`${field.id}-lines`).replaceChildren(
    ...(texts.length > MAX_NUMBERED ? [field.value] : texts.map(line)),
  );
}
