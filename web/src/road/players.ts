// The players' tiles, which choose a colour and keep the score.

import { road } from "niblick";
import { byId, choose, html, patch, picture, svg } from "../dom.js";
import { ISLANDS } from "./board.js";

/** The colours in the box, and in its extension. */
const BOX = ["R", "B", "O", "W", "G", "N"];
const NAMES: Record<string, string> = {
  R: "Red",
  B: "Blue",
  O: "Orange",
  W: "White",
  G: "Green",
  N: "Brown",
  Y: "Yellow",
  P: "Purple",
};

export function nameOf(player: string): string {
  return NAMES[player] ?? `Player ${player}`;
}

/** Each player's house, cut out of the engine's picture, whose legend has one for everybody. */
function houses(drawn: SVGSVGElement): Map<string, SVGElement> {
  const cutOut = (label: Element): [string, SVGElement] => {
    const [x, y] = [Number(label.getAttribute("x")), Number(label.getAttribute("y"))];
    const parts = [label.previousElementSibling as Element, label].map((part) => part.cloneNode(true));
    const frame = { viewBox: `${x - 16} ${y - 19} 32 34`, class: "piece", "aria-hidden": "true" };
    return [label.textContent, svg("svg", { ...frame, "stroke-linejoin": "round" }, ...parts)];
  };
  return new Map(Array.from(drawn.querySelectorAll("path + text"), cutOut));
}

const BOX_HOUSES = houses(picture(road.svg(BOX.join("") + ISLANDS.base.board.slice(BOX.length))));

export function showPlayers(solution: road.Solution, drawn: SVGSVGElement, chosen: string): void {
  const group = byId("players");
  const players = [...new Set([...BOX, ...Object.keys(solution.players), chosen])];
  const pieces = players.length > BOX.length ? new Map([...houses(drawn), ...BOX_HOUSES]) : BOX_HOUSES;
  const hadFocus = group.contains(document.activeElement);
  const tile = (player: string) => {
    const length = solution.players[player]?.length;
    const hasCard = solution.award === player;
    const label = `${nameOf(player)}, length ${length ?? 0}${hasCard ? ", has the card" : ""}`;
    return html(
      "label",
      { class: `player${hasCard ? " holder" : ""}${length === undefined ? " absent" : ""}` },
      html("input", { type: "radio", name: "player", value: player, "aria-label": label }),
      pieces.get(player)?.cloneNode(true) ?? html("span", { class: "piece" }, player),
      html("span", { class: "name" }, nameOf(player)),
      html("span", { class: "length" }, String(length ?? 0)),
    );
  };
  patch(group, players.map(tile));
  choose("players", chosen);
  if (hadFocus) group.querySelector<HTMLElement>(":checked")?.focus();
}
