// This window, and the entry of its history that is in view.

import { newId } from "./drafts.js";

const KEY = "niblick/entry/v1";
const WINDOW_KEY = "niblick/window/v1";

/** Its tab, and the id of each tab's draft. */
export interface Entry {
  version: 1;
  tab: string;
  ids: Record<string, string | undefined>;
}

export const entry = (): Entry | undefined => (history.state?.version === 1 ? history.state : undefined);

/** Where the browser has no storage, there are no drafts for an entry to name either. */
function inSession(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch {}
}

/**
 * The id of this window, which outlasts a reload. A duplicated window gets a copy of the session's storage, so the id is
 * in there only while the page is not shown.
 */
function claimWindow(): string {
  let id = newId();
  inSession((storage) => {
    id = storage.getItem(WINDOW_KEY) ?? id;
    storage.removeItem(WINDOW_KEY);
  });
  addEventListener("pagehide", () => inSession((storage) => storage.setItem(WINDOW_KEY, id)));
  addEventListener("pageshow", () => inSession((storage) => storage.removeItem(WINDOW_KEY)));
  return id;
}

export const WINDOW = claimWindow();

export function pushEntry(hash: string, state: Entry | undefined): void {
  history.pushState(state, "", hash);
}

export function replaceEntry(hash: string, state: Entry): void {
  history.replaceState(state, "", hash);
  inSession((storage) => storage.setItem(KEY, JSON.stringify(state)));
}

/** If the address changes while a reload is under way, Chromium loads the old one with no state. This fixes that. */
export function recoverEntry(): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (entry() || navigation?.type !== "reload") return;
  inSession((storage) => history.replaceState(JSON.parse(storage.getItem(KEY) ?? "null"), ""));
}

/** Leaves nothing to recover, so that a reload opens the link in the address. */
export function forgetEntry(): void {
  inSession((storage) => storage.removeItem(KEY));
}
