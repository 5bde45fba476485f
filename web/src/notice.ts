// What the page has to say that belongs to no field. It floats, so that it is in view wherever the page is scrolled.
// A warning stays until the next edit. Plain news lets clicks through, and goes at the next one or after a moment.

import { byId, onClick, showError } from "./dom.js";

const NEWS_MS = 6000;

/** Whether the notice outlasts the next edit. */
let lasts = false;
let timer: ReturnType<typeof setTimeout> | undefined;

function show(message: string, kind: "warning" | "news"): void {
  clearTimeout(timer);
  lasts = false;
  showError("notice", message);
  byId("notice").className = kind === "warning" ? "error" : "";
  byId("notices").className = message ? `notices open ${kind}` : "notices";
}

export function warn(message: string, { isLasting = false } = {}): void {
  show(message, "warning");
  lasts = isLasting;
}

export function tell(message: string): void {
  if (lasts && message) return;
  show(message, "news");
  timer = setTimeout(fade, NEWS_MS);
}

export function fade(): void {
  if (!lasts) show("", "news");
}

onClick("dismiss", () => show("", "news"));
addEventListener("pointerdown", () => byId("notices").classList.contains("news") && fade());
