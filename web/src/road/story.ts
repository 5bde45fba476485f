// The answer and the advice, in words.

import type { road } from "niblick";
import { html } from "../dom.js";
import { count, list } from "../words.js";
import { nameOf } from "./players.js";

export function answer({ longest, leaders, award }: road.Solution): string {
  const others = list(leaders.filter((leader) => leader !== award).map(nameOf));
  if (award && others) return `${nameOf(award)} keeps the card, tied with ${others} at ${longest}.`;
  if (award) return `${nameOf(award)} has the card, with a road of ${longest}.`;
  if (leaders.length > 1) return `Nobody has the card: ${others} tie at ${longest}.`;
  return leaders.length
    ? `Nobody has the card yet. ${others} leads with ${longest}.`
    : "Nobody has built a road yet.";
}

export function adviceItems(advice: road.Advice, { players }: road.Solution): HTMLElement[] {
  const item = (kind: string, mark: string, text: string) =>
    html("li", {}, html("span", { class: `mark ${kind}`, "aria-hidden": "true" }, mark), text);
  const name = nameOf(advice.player);
  const [roads, best] = [advice.to_award?.roads, advice.builds[0]?.length];

  let run = "No run of roads wins the card.";
  if (roads === 0) run = `${name} has the card already.`;
  else if (roads) run = `The card is ${count(roads, "road")} away, at the least.`;

  let builds = `${name} has no legal road.`;
  if (best !== undefined) {
    const effect = best > advice.length ? `the best gives ${best}` : `all leave it at ${advice.length}`;
    builds = `${count(advice.builds.length, "legal road")}, dotted: ${effect}.`;
  }

  const losses = advice.cuts.flatMap(({ lengths }) =>
    Object.entries(lengths)
      .filter(([player, length]) => length < (players[player]?.length ?? 0))
      .map(([player, length]) => `${nameOf(player)} to ${length}`),
  );
  const cuts = losses.length
    ? `A settlement cuts ${[...new Set(losses)].join(", or ")}.`
    : "No legal settlement cuts an opponent.";
  return [item("run", "★", run), item("build", "+1", builds), item("cut", "✕", cuts)];
}
