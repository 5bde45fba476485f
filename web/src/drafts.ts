// The visitor's work, in the browser's storage. Typing changes a draft, and a link or a preset starts another, so
// nothing but typing ever changes what was typed.

import type { Fields } from "./view.js";

/** A later format gets another prefix, and must go on reading this one. */
const PREFIX = "niblick/drafts/v1/";
/** The most drafts of one tab: of those that were worked on, and of those that were only opened. */
const MOST = { edited: 100, opened: 10 };

export interface Draft {
  id: string;
  tab: string;
  title: string;
  fields: Fields;
  extras: Fields;
  /** When it was last opened or changed. */
  time: number;
  edited: boolean;
}

/** The drafts that the browser refused to store, which last as long as the page. */
const unstored = new Map<string, Draft>();

export function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

export function load(id: string): Draft | undefined {
  try {
    const draft: Draft | null = unstored.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return draft?.id === id && draft.fields && draft.extras ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether the browser has stored it. */
export function save(draft: Draft): boolean {
  try {
    localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
    unstored.delete(draft.id);
    return true;
  } catch {
    unstored.set(draft.id, draft);
    return false;
  }
}

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}

/** The drafts of one tab or of all, the latest first. */
export function list(tab?: string): Draft[] {
  const drafts = [...new Set([...storedIds(), ...unstored.keys()])].flatMap((id) => load(id) ?? []);
  return drafts.filter((draft) => !tab || draft.tab === tab).sort((a, b) => b.time - a.time);
}

export function remove({ id }: Draft): void {
  unstored.delete(id);
  if (storedIds().includes(id)) localStorage.removeItem(PREFIX + id);
}

/** Removes a tab's oldest drafts beyond the limits. */
export function prune(tab: string): void {
  const drafts = list(tab);
  const [edited, opened] = [drafts.filter((draft) => draft.edited), drafts.filter((draft) => !draft.edited)];
  for (const draft of [...edited.slice(MOST.edited), ...opened.slice(MOST.opened)]) remove(draft);
}

export function isSame(a: Fields, b: Fields): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
