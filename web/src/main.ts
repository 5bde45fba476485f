// Shows the tab that the address names, and keeps the address up with it.
//
// An entry of the history names a draft, and shows it as it is now. So Back and Forward move between drafts and
// never undo an edit. An entry that names none, or one that is gone, opens its link.

import "./styles/main.css";
import { BattleView } from "./battle/view.js";
import { byId, copies } from "./dom.js";
import * as drafts from "./drafts.js";
import { entry, forgetEntry, pushEntry, recoverEntry, replaceEntry } from "./entry.js";
import { LightningView } from "./lightning.js";
import { readLink, writeLink } from "./link.js";
import { fade, tell, warn } from "./notice.js";
import { RoadView } from "./road/view.js";
import { shelf } from "./shelf.js";
import { EARLIER, Tab } from "./tab.js";
import type { Changed, View } from "./view.js";
import { quote } from "./words.js";

/** Safari refuses more than 100 changes of address in 10 seconds. */
const PAUSE_MS = 110;
const FRAME_MS = 17;

const VIEWS = new Map<string, () => Promise<new (changed: Changed) => View>>([
  ["road", async () => RoadView],
  ["battle", async () => BattleView],
  ["lightning", async () => LightningView],
  ["judge", async () => (await import("./judge/view.js")).JudgeView],
]);

recoverEntry();

const tabs = new Map<string, Tab>();
/** The draft that each tab has in this window. */
const ids = { ...entry()?.ids };
let current: Tab | undefined;
let turn = 0;
let written = -PAUSE_MS;
let waiting: ReturnType<typeof setTimeout> | undefined;

async function load(name: string): Promise<Tab> {
  const module = VIEWS.get(name);
  if (!module) throw new Error(`there is no tab ${quote(name)}`);
  const View = await module().catch(() => {
    throw new Error("a file of its tab did not load, so check the connection and reload the page");
  });
  const tab: Tab =
    tabs.get(name) ?? new Tab(name, new View((change) => changed(tab, change?.replaces ?? false)));
  tabs.set(name, tab);
  return tab;
}

function changed(tab: Tab, replaces: boolean): void {
  fade();
  tab.save(replaces);
  if (ids[tab.name] !== tab.draft?.id) {
    // The entry must name a new draft at once, or a reload would show the old one.
    ids[tab.name] = tab.draft?.id;
    if (written + PAUSE_MS < performance.now()) writeAddress();
  }
  // Changing the address is slow, so it waits until the change itself has been drawn.
  clearTimeout(waiting);
  waiting = setTimeout(writeAddress, Math.max(FRAME_MS, written + PAUSE_MS - performance.now()));
  byId("share").dataset.pending = "";
}

function cancelAddress(): void {
  clearTimeout(waiting);
  delete byId("share").dataset.pending;
}

function writeAddress(): void {
  cancelAddress();
  if (!current) return;
  written = performance.now();
  const { name, view } = current;
  const link = writeLink(name, view.fields()) ?? `#v1/${name}`;
  replaceEntry(link, { version: 1, tab: name, ids });
  byId<HTMLAnchorElement>(`${name}-tab`).href = link;
}

/** Gives a tab the draft that it last had, or else its example. */
function resume(tab: Tab): void {
  const draft = tab.draft ?? drafts.load(ids[tab.name] ?? "") ?? drafts.list(tab.name)[0];
  try {
    if (draft) tab.resume(draft);
  } catch (error) {
    warn(`The stored draft could not be opened: ${(error as Error).message}`);
  }
  if (!tab.draft) tab.start({});
}

function openLink(tab: Tab, hash: string): void {
  const before = tab.draft ?? drafts.list(tab.name)[0];
  tab.start(readLink(hash).fields);
  const isListed = ({ edited, fields }: drafts.Draft) =>
    edited && drafts.isSame(fields, before?.fields ?? {});
  const isReplaced = before && !drafts.isSame(before.fields, tab.view.fields());
  if (isReplaced && drafts.list(tab.name).some(isListed)) tell(EARLIER);
}

/** Shows what the entry of the history stands for. */
async function follow(): Promise<void> {
  const own = ++turn;
  cancelAddress();
  tell("");
  const { hash } = location;
  const known = entry();
  const stay = current?.name ?? drafts.list().find(({ tab }) => VIEWS.has(tab))?.tab ?? "road";
  try {
    const tab = await load(known?.tab ?? (hash ? readLink(hash).tab : stay));
    if (own !== turn) return;
    const draft = drafts.load(known?.ids[tab.name] ?? "");
    if (draft) tab.resume(draft);
    else if (hash) openLink(tab, hash);
    else resume(tab);
    show(tab);
    writeAddress();
  } catch (error) {
    // The broken link stays in the address, to be fixed.
    forgetEntry();
    const tab = await load(stay).catch(() => load("road"));
    if (own !== turn) return;
    resume(tab);
    show(tab);
    warn(`This link could not be opened, so nothing has changed: ${(error as Error).message}.`);
  }
}

function show(shown: Tab): void {
  current = shown;
  ids[shown.name] = shown.draft?.id;
  byId("loading").hidden = true;
  for (const name of VIEWS.keys()) {
    byId(`${name}-tab`).setAttribute("aria-current", name === shown.name ? "page" : "false");
    byId(name).hidden = name !== shown.name;
    tabs.get(name)?.view.show?.(name === shown.name);
  }
  document.title = `${byId(`${shown.name}-tab`).textContent} · niblick`;
}

/** Makes a new entry of the history: for a draft, or else for a link. */
function go(hash: string, draft?: drafts.Draft): void {
  writeAddress();
  pushEntry(hash, draft && { version: 1, tab: draft.tab, ids: { [draft.tab]: draft.id } });
  void follow();
}

document.addEventListener("click", (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#v"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const name = link.dataset.tab;
  if (!name) go(link.hash);
  else if (name !== current?.name) go(link.hash, drafts.load(ids[name] ?? "") ?? drafts.list(name)[0]);
});
addEventListener("popstate", follow);
copies("share", () => {
  const link = current && writeLink(current.name, current.view.fields());
  if (!link) warn("This is too long for a link. It is still kept under Drafts.");
  return link && new URL(link, location.href).href;
});
shelf(
  () => current,
  (tab, draft) => go(`#v1/${tab.name}`, draft),
);
void follow();
