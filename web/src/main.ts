// Shows the puzzle that the link names, and keeps the link up with it.

import "./styles/main.css";
import { BattleView } from "./battle/view.js";
import { byId, copies, showError } from "./dom.js";
import { LightningView } from "./lightning.js";
import { cancelLink, readLink, showLink, type View, writeLink } from "./link.js";
import { RoadView } from "./road/view.js";
import { quote } from "./words.js";

const views = new Map<string, View>([
  ["road", new RoadView(changed)],
  ["battle", new BattleView(changed)],
  ["lightning", new LightningView(changed)],
]);
let current = "road";

function link(puzzle: string): string {
  return writeLink(puzzle, views.get(puzzle)?.fields() ?? {});
}

function changed(): void {
  showError("link-error", "");
  byId<HTMLAnchorElement>(`${current}-tab`).href = link(current);
  showLink(link(current));
}

function open(hash: string): void {
  const { puzzle, fields } = readLink(hash);
  const view = views.get(puzzle);
  if (!view) throw new Error(`there is no puzzle ${quote(puzzle)}`);
  current = puzzle;
  // Coming back to a tab leaves even a half-typed field as it was.
  if (hash !== link(puzzle)) view.open(fields);
}

function followLink(): void {
  cancelLink();
  showError("link-error", "");
  try {
    if (location.hash) open(location.hash);
  } catch (error) {
    const reason = (error as Error).message;
    showError("link-error", `This link could not be opened, so nothing below has changed: ${reason}`);
  }
  for (const [puzzle, view] of views) {
    const tab = byId<HTMLAnchorElement>(`${puzzle}-tab`);
    tab.href = link(puzzle);
    tab.setAttribute("aria-current", puzzle === current ? "page" : "false");
    byId(puzzle).hidden = puzzle !== current;
    view.show?.(puzzle === current);
  }
  document.title = `${byId(`${current}-tab`).textContent} · niblick`;
}

copies("share", () => new URL(link(current), location.href).href);
addEventListener("hashchange", followLink);
followLink();
// So that Back returns here.
if (!location.hash) changed();
byId("loading").remove();
