// Tables that may be too long to draw at once.

import { button, html } from "./dom.js";

/** Something that scrolls, and so must be in the keyboard's reach. */
export function scroller(label: string, content: Element): HTMLElement {
  return html("section", { class: "scroller", tabindex: 0, "aria-label": label }, content);
}

export function tableWithHeads(className: string, heads: string[]): HTMLElement {
  const head = html("tr", {}, ...heads.map((name) => html("th", { scope: "col" }, name)));
  return html("table", { class: className }, head);
}

/** Adds the first `size` rows to a table, and gives a note with a button for the next. It is hidden once all are there. */
export function fillInPages<T>(
  table: HTMLElement,
  items: T[],
  size: number,
  row: (item: T) => Element,
): HTMLElement {
  let shown = 0;
  const count = html("span");
  const more = () => {
    table.append(...items.slice(shown, shown + size).map(row));
    shown += size;
    count.textContent = `These are ${shown.toLocaleString("en")} of ${items.length.toLocaleString("en")} rows. `;
    if (shown >= items.length && note.contains(document.activeElement))
      table.closest<HTMLElement>("[tabindex]")?.focus();
    note.hidden = shown >= items.length;
  };
  const note = html("p", { class: "note" }, count, button({ class: "quiet" }, more, "Show more"));
  more();
  return note;
}
