// What the page has to say that belongs to no field. It floats, so that it is in view wherever the page is scrolled.

import { byId, onClick, showError } from "./dom.js";

/** Whether the notice outlasts the next edit. */
let lasts = false;

export function warn(message: string, { isLasting = false } = {}): void {
  tell(message);
  lasts = isLasting;
  byId("notice").className = "error";
}

export function tell(message: string): void {
  lasts = false;
  showError("notice", message);
  byId("notice").className = "";
  byId("notices").classList.toggle("open", message !== "");
}

export function fade(): void {
  if (!lasts) tell("");
}

onClick("dismiss", () => tell(""));
