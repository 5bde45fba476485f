// The list of a tab's drafts.

import { button, byId, html, onClick } from "./dom.js";
import * as drafts from "./drafts.js";
import type { Tab } from "./tab.js";

const times = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** `choose` hears of the draft to open, or of none for the example. */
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
        button({}, pick(draft), html("span", {}, draft.title), when),
        isOpen ? "" : button({ class: "quiet", "aria-label": `Delete ${draft.title}` }, remove, "Delete"),
      );
    };
    const rows = drafts.list(tab.name).flatMap((draft) => (draft.edited ? row(draft) : []));
    byId("drafts").replaceChildren(...rows, html("li", {}, button({}, pick(), "Start from the example")));
  }

  onClick("open-shelf", () => {
    const tab = current();
    if (!tab) return;
    fill(tab);
    dialog.showModal();
  });
  onClick("close-shelf", () => dialog.close());
}
