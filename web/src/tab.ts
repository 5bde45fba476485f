// A view, and the draft that it shows.

import * as drafts from "./drafts.js";
import { warn } from "./notice.js";
import type { Fields, View } from "./view.js";

const UNSTORED =
  "This browser is not storing your drafts, so they end with the page. Copy link keeps your work.";

let hasWarned = false;

export class Tab {
  /** The draft in view, once there is one. */
  draft: drafts.Draft | undefined;

  constructor(
    readonly name: string,
    readonly view: View,
  ) {}

  /** Shows a draft. The one in view is left alone, with its cursor and its results. */
  resume(draft: drafts.Draft): void {
    if (draft.id === this.draft?.id) return;
    this.view.open(draft.fields, draft.extras);
    this.#keep(draft.id, draft.edited);
  }

  /** Shows a link's fields: as a new draft, unless one has just these. If they are refused, it throws. */
  start(fields: Fields): void {
    this.view.open(fields, {});
    const opened = this.view.fields();
    const twin = drafts.list(this.name).find((draft) => drafts.isSame(draft.fields, opened));
    if (twin) this.view.open(twin.fields, twin.extras);
    this.#keep(twin?.id ?? drafts.newId(), twin?.edited ?? false);
    drafts.prune(this.name);
  }

  /** Stores an edit. If another window has changed the same draft, this one goes on with a copy. */
  save(): void {
    const stored = this.draft && drafts.load(this.draft.id);
    const isOwn = stored && drafts.isSame(stored.fields, this.draft?.fields ?? {});
    if (this.#keep(isOwn ? stored.id : drafts.newId(), true) || hasWarned) return;
    hasWarned = true;
    warn(UNSTORED, { isLasting: true });
  }

  #keep(id: string, edited: boolean): boolean {
    const { name: tab, view } = this;
    const state = { title: view.title(), fields: view.fields(), extras: view.extras?.() ?? {} };
    this.draft = { id, tab, ...state, time: Date.now(), edited };
    return drafts.save(this.draft);
  }
}
