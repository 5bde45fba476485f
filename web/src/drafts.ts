// The visitor's work, in the browser's storage.
//
// Each draft belongs to the window that made it, and any other window works on a copy. Typing changes a draft. A link,
// a preset or a button that replaces some text starts another, so nothing but typing ever changes what was typed.

import type { Fields } from "./view.js";

/** A later format gets another prefix, and must go on reading this one. */
const PREFIX = "niblick/drafts/v1/";
/** The most drafts of one tab in which nothing was typed. The others stay until the visitor deletes them. */
const MOST_UNTYPED = 20;

export interface Draft {
  id: string;
  tab: string;
  title: string;
  fields: Fields;
  extras: Fields;
  /** When it was last opened or changed. */
  time: number;
  /** Whether it is listed under Drafts. One that was only opened is not. */
  edited: boolean;
  /** Whether nothing has been typed since a button made it. */
  generated?: boolean;
  /** The id of the window that made it. */
  owner?: string;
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

/**
 * Says whether the browser has stored it. If not, it gets an id that no older version has, so that a reload opens the
 * address and not that version.
 */
export function save(draft: Draft): boolean {
  try {
    localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
    unstored.delete(draft.id);
    return true;
  } catch {
    if (!unstored.has(draft.id)) draft.id = newId();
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

/** Removes a tab's oldest drafts beyond the limit, of those in which nothing was typed. */
export function prune(tab: string): void {
  const untyped = list(tab).filter((draft) => !draft.edited || draft.generated);
  for (const draft of untyped.slice(MOST_UNTYPED)) remove(draft);
}

export function isSame(a: Fields, b: Fields): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
