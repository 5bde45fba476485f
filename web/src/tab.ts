// A view, and the draft that it shows.

import * as drafts from "./drafts.js";
import { WINDOW } from "./entry.js";
import { tell, warn } from "./notice.js";
import type { Fields, View } from "./view.js";

const UNSTORED =
  "This browser is not storing your drafts, so they end with the page. Copy link keeps your work.";

export const EARLIER = "Your earlier work on this tab is under Drafts.";

let hasWarned = false;

export class Tab {
  /** The draft in view, once there is one. */
  draft: drafts.Draft | undefined;

  constructor(
    readonly name: string,
    readonly view: View,
  ) {}

  /** Shows a draft, or a copy if it is another window's. The one in view is left alone, with its cursor and results. */
  resume(draft: drafts.Draft): void {
    if (draft.id === this.draft?.id) return;
    this.view.open(draft.fields, draft.extras);
    const { id, edited, generated } = draft;
    this.#store(draft.owner === WINDOW ? { id, edited, generated } : { id: drafts.newId(), edited: false });
  }

  /** Shows a link's fields: as a new draft, unless one has just these. If they are refused, it throws. */
  start(fields: Fields): void {
    this.view.open(fields, {});
    const opened = this.view.fields();
    const twin = drafts.list(this.name).find((draft) => drafts.isSame(draft.fields, opened));
    this.draft = undefined;
    if (twin) this.resume(twin);
    else this.#store({ id: drafts.newId(), edited: false });
  }

  /** Stores a change. If it replaces something, the draft stays as it was and the change starts another. */
  save(replaces: boolean): void {
    const before = this.draft;
    if (replaces && before && !before.generated) {
      const isListed = drafts
        .list(this.name)
        .some((it) => it.edited && drafts.isSame(it.fields, before.fields));
      if (!isListed) drafts.save({ ...before, edited: true, generated: !before.edited });
      if (before.edited) tell(EARLIER);
    }
    const id = replaces || !before ? drafts.newId() : before.id;
    if (this.#store({ id, edited: true, generated: replaces }) || hasWarned) return;
    hasWarned = true;
    warn(UNSTORED, { isLasting: true });
  }

  #store(head: Pick<drafts.Draft, "id" | "edited" | "generated">): boolean {
    const { name: tab, view } = this;
    const isNew = head.id !== this.draft?.id;
    const state = { title: view.title(), fields: view.fields(), extras: view.extras?.() ?? {} };
    this.draft = { ...head, tab, ...state, time: Date.now(), owner: WINDOW };
    const isStored = drafts.save(this.draft);
    if (isNew) drafts.prune(tab);
    return isStored;
  }
}
