// The layers over the engine's picture: a button on every side and corner, and the hints.

import type { road } from "niblick";
import { patch, svg } from "../dom.js";
import { EMPTY } from "./board.js";
import { nameOf } from "./players.js";

type Spot = road.Island["cells"][number];

/** How much sea shows around the outermost corners. */
const MARGIN = 28;

const STAR = "0,-19 6.5,-9 18,-6 10.5,3.5 11,15.5 0,11 -11,15.5 -10.5,3.5 -18,-6 -6.5,-9";

export class Targets {
  readonly element: SVGSVGElement;
  /** The island's part of the picture, without the legend. */
  readonly viewBox: string;
  readonly width: number;
  readonly #spots: Map<string, Spot>;
  readonly #buttons = new Map<Spot, SVGElement>();
  readonly hints = svg("svg", { class: "hints", "aria-hidden": "true" });
  readonly #labels: string[] = [];
  #current: Spot;
  /** The cell under the last finger. */
  #touched: Spot | undefined;

  constructor({ cells }: road.Island, press: (cell: road.Cell) => void) {
    this.#spots = new Map(cells.map((spot) => [String(spot.cell), spot]));
    this.#current = cells[0] as Spot;
    const extent = (axis: 0 | 1): [number, number] => {
      const places = cells.map((spot) => spot.point[axis]);
      return [Math.min(...places) - MARGIN, Math.max(...places) - Math.min(...places) + 2 * MARGIN];
    };
    const [[x, width], [y, height]] = [extent(0), extent(1)];
    this.viewBox = `${x} ${y} ${width} ${height}`;
    this.width = width;
    const label = "The island. The arrow keys move, and Enter builds or removes.";
    this.element = svg("svg", {
      viewBox: this.viewBox,
      class: "targets",
      role: "group",
      "aria-label": label,
    });
    this.hints.setAttribute("viewBox", this.viewBox);

    // A browser moves a tap to what it takes for the best target nearby, so the nearest cell is found here.
    this.element.addEventListener("pointerdown", (event) => {
      this.#touched = event.pointerType === "touch" ? this.#nearest(event) : undefined;
    });
    this.element.addEventListener("pointercancel", () => {
      this.#touched = undefined;
    });

    // Corners come last, to lie over the sides.
    for (const spot of [...cells.filter((spot) => spot.ends), ...cells.filter((spot) => !spot.ends)]) {
      const button = this.#button(spot);
      button.addEventListener("click", () => {
        const meant = this.#touched ?? spot;
        this.#touched = undefined;
        this.#moveTo(meant);
        press(meant.cell);
      });
      button.addEventListener("keydown", (event) => {
        const next = this.#toward(spot, event.key);
        if (next) this.#moveTo(next).focus();
        else if (event.key === "Enter" || event.key === " ") press(spot.cell);
        else return;
        event.preventDefault();
      });
      this.#buttons.set(spot, button);
      this.element.append(button);
    }
    this.#moveTo(this.#current);
  }

  show(board: string, advice: road.Advice | undefined): void {
    const hints = advice ? hintsOf(advice) : new Map<string, Hint>();
    // The cells are in reading order, as the text is.
    const pieces = board.replaceAll("\n", "");
    for (const [index, [name, spot]] of [...this.#spots].entries()) {
      const [piece = EMPTY, hint] = [pieces[index], hints.get(name)];
      const content = piece === EMPTY ? "empty" : `${nameOf(piece)} ${spot.ends ? "road" : "settlement"}`;
      const label = `${spot.ends ? "Side" : "Corner"} ${name}: ${content}${hint ? `, ${hint.story}` : ""}`;
      if (this.#labels[index] === label) continue;
      this.#labels[index] = label;
      this.#buttons.get(spot)?.setAttribute("aria-label", label);
      this.#buttons.get(spot)?.classList.toggle("taken", piece !== EMPTY);
    }
    patch(
      this.hints,
      Array.from(hints, ([cell, hint]) => this.#mark(cell, hint)),
    );
  }

  focus(): void {
    this.#moveTo(this.#current).focus();
  }

  #nearest({ clientX, clientY }: PointerEvent): Spot {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    const distance = ({ point }: Spot) => Math.hypot(point[0] - x, point[1] - y);
    return [...this.#spots.values()].reduce((best, spot) => (distance(spot) < distance(best) ? spot : best));
  }

  /** A group whose origin is a cell's middle, and whose x axis runs along a side. */
  #frame(spot: Spot): string {
    const [x, y] = spot.point;
    const [endX, endY] = this.#spots.get(String(spot.ends?.[1]))?.point ?? [x + 1, y];
    return `translate(${x} ${y}) rotate(${(Math.atan2(endY - y, endX - x) * 180) / Math.PI})`;
  }

  /** A side reaches to the middles of its two hexagons, so that every point of the land is some button's. */
  #button(spot: Spot): SVGElement {
    const [reach, ghost] = spot.ends
      ? [
          svg("path", { d: "M-30 0L0 52L30 0L0-52z" }),
          svg("rect", { x: -21, y: -8, width: 42, height: 16, rx: 8 }),
        ]
      : [svg("circle", { r: 16 }), svg("path", { d: "M0-19l16 13v21h-32v-21z" })];
    reach.classList.add("reach");
    ghost.classList.add("ghost");
    const attributes = { role: "button", tabindex: -1, "data-cell": String(spot.cell) };
    return svg("g", { ...attributes, transform: this.#frame(spot) }, reach, ghost);
  }

  #mark(cell: string, { kind, text }: Hint): SVGElement {
    const spot = this.#spots.get(cell) as Spot;
    const [x, y] = spot.point;
    const mark = svg("g", { class: kind });
    if (spot.ends) mark.append(svg("path", { d: "M-14 0H14.5", transform: this.#frame(spot) }));
    // A step is a star, since the numbers in circles count the trails.
    const shape = ["run", "later"].includes(kind)
      ? svg("polygon", { points: STAR, transform: `translate(${x} ${y})` })
      : svg("circle", { cx: x, cy: y, r: 12 });
    if (text) mark.append(shape, svg("text", { x, y, dy: ".36em" }, text));
    return mark;
  }

  /** The island is one stop for the Tab key. */
  #moveTo(spot: Spot): SVGElement {
    this.#buttons.get(this.#current)?.setAttribute("tabindex", "-1");
    this.#current = spot;
    const button = this.#buttons.get(spot) as SVGElement;
    button.setAttribute("tabindex", "0");
    return button;
  }

  /** Where an arrow key leads: along a line of board text, or to the nearest cell of the next line. */
  #toward(from: Spot, key: string): Spot | undefined {
    const [line, column] = from.cell;
    if (key === "Home") return this.#spots.get(String([line, 1]));
    const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (across) return this.#spots.get(String([line, column + across])) ?? from;
    const down = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (!down) return undefined;
    const distance = (spot: Spot) => Math.abs(spot.point[0] - from.point[0]);
    const next = [...this.#spots.values()].filter((spot) => spot.cell[0] === line + down);
    return next.sort((a, b) => distance(a) - distance(b))[0] ?? from;
  }
}

interface Hint {
  kind: "build" | "run" | "later" | "cut";
  text: string;
  story: string;
}

function hintsOf({ builds, length, to_award, cuts }: road.Advice): Map<string, Hint> {
  const hints = new Map<string, Hint>();
  for (const build of builds) {
    const text = build.length > length ? `+${build.length - length}` : "";
    hints.set(String(build.side), { kind: "build", text, story: `a road here gives ${build.length}` });
  }
  for (const [index, side] of to_award?.sides.entries() ?? []) {
    const story = `step ${index + 1} on the way to the card`;
    hints.set(String(side), { kind: index ? "later" : "run", text: String(index + 1), story });
  }
  for (const { corner } of cuts) {
    hints.set(String(corner), { kind: "cut", text: "✕", story: "a settlement here cuts an opponent" });
  }
  return hints;
}
