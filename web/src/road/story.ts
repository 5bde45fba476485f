// The answer and the advice, in words.

import type { road } from "niblick";
import { html } from "../dom.js";
import { count, list } from "../words.js";
import { type Hints, ROADS_IN_BOX } from "./hints.js";
import { nameOf } from "./players.js";

/** The length that the card needs. */
const MINIMUM = 5;

export function answer({ longest, leaders, award }: road.Solution): string {
  const others = list(leaders.filter((leader) => leader !== award).map(nameOf));
  if (award && others) return `${nameOf(award)} keeps the card, tied with ${others} at ${longest}.`;
  if (award) return `${nameOf(award)} has the card, with a road of ${longest}.`;
  if (leaders.length > 1) return `Nobody has the card: ${others} tie at ${longest}.`;
  return leaders.length
    ? `Nobody has the card. ${others} leads with ${longest}.`
    : "Nobody has built a road yet.";
}

export function adviceItems(hints: Hints, solution: road.Solution): HTMLElement[] {
  const item = (kind: string, mark: string, text: string) =>
    html("li", {}, html("span", { class: `mark ${kind}`, "aria-hidden": "true" }, mark), text);
  return [
    item("run", "★", run(hints, solution)),
    item("build", "+1", builds(hints)),
    item("cut", "✕", cuts(hints, solution)),
  ];
}

/** Why the player can build no road. */
function obstacle({ player, roads, settlements, strays }: Hints): string {
  if (roads >= ROADS_IN_BOX) return `${nameOf(player)} has built all ${ROADS_IN_BOX} roads`;
  if (roads + settlements === 0) return `${nameOf(player)} has no settlement yet to start from`;
  if (strays) {
    const others = strays === 1 ? "1 road leads" : `${strays} roads lead`;
    return `nothing can be built from ${nameOf(player)}’s settlements, and ${others} to none of them`;
  }
  return `every way on for ${nameOf(player)} is blocked`;
}

function run(hints: Hints, { longest, leaders }: road.Solution): string {
  const away = hints.to_award?.roads;
  if (away === 0) return `${nameOf(hints.player)} has the card already.`;
  if (away) {
    const order = away > 1 ? " Build them in the order of their numbers." : "";
    return `The card is ${count(away, "road")} away${hints.strays ? "" : ", at the least"}.${order}`;
  }
  if (hints.builds.length === 0) return `The card is out of reach: ${obstacle(hints)}.`;
  if (hints.isWinnable)
    return `The shortest way to the card builds on the ${count(hints.strays, "road")} without a settlement.`;
  const needed = Math.max(MINIMUM, longest + Number(leaders.some((leader) => leader !== hints.player)));
  const left = count(ROADS_IN_BOX - hints.roads, "road");
  return `The card is out of reach: it takes a length of ${needed}, which no run of the ${left} left gives.`;
}

function builds(hints: Hints): string {
  const best = hints.builds[0]?.length;
  if (best === undefined) return `No road is legal: ${obstacle(hints)}.`;
  const effect = best > hints.length ? `the best gives ${best}` : `all leave it at ${hints.length}`;
  const strays = hints.strays
    ? ` Nothing builds on the ${count(hints.strays, "road")} without a settlement.`
    : "";
  return `${count(hints.builds.length, "legal road")}, dotted: ${effect}.${strays}`;
}

function cuts(hints: Hints, { players }: road.Solution): string {
  const losses = hints.cuts.flatMap(({ lengths }) =>
    Object.entries(lengths)
      .filter(([player, length]) => player !== hints.player && length < (players[player]?.length ?? 0))
      .map(([player, length]) => `${nameOf(player)} to ${length}`),
  );
  if (losses.length) return `A settlement cuts ${[...new Set(losses)].join(", or ")}.`;
  const name = nameOf(hints.player);
  return hints.roads
    ? "No legal settlement would cut an opponent."
    : `No settlement can cut an opponent: ${name} has no road to build one on.`;
}
