// The list of a tab's drafts.

import { button, byId, html, onClick } from "./dom.js";
import * as drafts from "./drafts.js";
import type { Tab } from "./tab.js";
import { clip } from "./words.js";

const MOST_COMPARED = 20;

const times = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** For a draft whose title others have too: the first of its lines that one of them lacks. */
function difference(draft: drafts.Draft, all: drafts.Draft[]): string {
  const others = all.filter((other) => other !== draft && other.title === draft.title);
  const lines = ({ fields }: drafts.Draft) =>
    Object.entries(fields).flatMap(
      ([name, text]) => text?.split("\n").map((line) => `${name}: ${line}`) ?? [],
    );
  const theirs = others.slice(0, MOST_COMPARED).map((other) => new Set(lines(other)));
  const sharers = (line: string) => theirs.filter((set) => set.has(line)).length;
  const rarest = lines(draft).reduce((best, line) => (sharers(line) < sharers(best) ? line : best));
  return sharers(rarest) < theirs.length ? clip(rarest.replace(/\s+/g, " "), 140) : "";
}

/** Calls `choose` with the draft to open, or with none for the example. */
export function shelf(
  current: () => Tab | undefined,
  choose: (tab: Tab, draft?: drafts.Draft) => void,
): void {
  const dialog = byId<HTMLDialogElement>("shelf");

  function fill(tab: Tab): void {
    const pick = (draft?: drafts.Draft) => () => {
      dialog.close();
      choose(tab, draft);
    };
    const listed = drafts.list(tab.name).filter((draft) => draft.edited);
    const row = (draft: drafts.Draft) => {
      const isOpen = draft.id === tab.draft?.id;
      const when = html("small", {}, isOpen ? "Open now" : times.format(draft.time));
      const remove = () => {
        if (!confirm(`Delete this draft for good?\n\n${draft.title}`)) return;
        drafts.remove(draft);
        fill(tab);
        byId("close-shelf").focus();
      };
      return html(
        "li",
        {},
        button(
          {},
          pick(draft),
          html("span", {}, draft.title),
          html("small", {}, difference(draft, listed)),
          when,
        ),
        isOpen ? "" : button({ class: "quiet", "aria-label": `Delete ${draft.title}` }, remove, "Delete"),
      );
    };
    byId("drafts").replaceChildren(
      ...listed.map(row),
      html("li", {}, button({}, pick(), "Start from the example")),
    );
  }

  onClick("open-shelf", () => {
    const tab = current();
    if (!tab) return;
    fill(tab);
    dialog.showModal();
  });
  onClick("close-shelf", () => dialog.close());
}
