import { road } from "niblick";
import { byId, choose, copies, enable, html, onChoice, onClick, patch, picture, setText } from "../dom.js";
import { readField } from "../fields.js";
import { warn } from "../notice.js";
import type { Fields, View } from "../view.js";
import { quote } from "../words.js";
import { EMPTY, ISLANDS, type IslandName, islandOf, pack, pieceAt, unpack, withPiece } from "./board.js";
import { hintsFor } from "./hints.js";
import { nameOf, showPlayers } from "./players.js";
import { adviceItems, answer } from "./story.js";
import { Targets } from "./targets.js";

/** Blue has a ring with a tail, and Red can either race for the card or cut that tail. */
const EXAMPLE = "9BB2-2B1-5B1B1B1R5-1BBR1-6BB1B4RR5-4R1-3OO6RRR1R5-O4-1O1O9WWW1-O2W-O7WW1W1";

/** How many steps of Undo a draft keeps. */
const STEPS_KEPT = 30;

/** On a phone, a longer headline gets smaller letters, so that it needs no more room. */
const SHORT_HEADLINE = 42;

/** A board, who has the card on it, and the text in the box while that is no board. */
interface Table {
  board: string;
  holder: string | null;
  text?: string;
  /** The last position on the other island. It is a part of each step, so that Undo brings it back too. */
  other?: Table;
}

/** A table that follows another. If it is on the other island, the position that it leaves is kept. */
function after({ other, ...before }: Table, table: Table): Table {
  return { ...table, other: islandOf(table.board) === islandOf(before.board) ? other : before };
}

/** The card depends on who had it before the last change. */
function settle(board: string, before: string | null): Table {
  return { board, holder: road.solve(board, { holder: before }).award };
}

/** The table for a link's board. If that is broken, it is the text beside an empty island. */
function unpackTable(packed: string, holder: string | null): Table {
  try {
    return settle(road.board(unpack(packed)), holder);
  } catch {
    return { board: ISLANDS.base.board, holder: null, text: unpack(packed) };
  }
}

function letter(text: string): string {
  if (!/^[a-z]$/i.test(text)) throw new Error(`expected a player from A to Z, found ${quote(text)}`);
  return text.toUpperCase();
}

export class RoadView implements View {
  #table = unpackTable(EXAMPLE, null);
  #past: Table[] = [];
  #future: Table[] = [];
  #player = "R";
  readonly #hints = byId<HTMLInputElement>("hints");
  readonly #text = byId<HTMLTextAreaElement>("board");
  readonly #targets = {
    base: new Targets(ISLANDS.base, (cell) => this.#press(cell)),
    extended: new Targets(ISLANDS.extended, (cell) => this.#press(cell)),
  };

  constructor(private readonly changed: () => void) {
    const emptied = (island: IslandName) => settle(ISLANDS[island].board, null);
    onClick("undo", () => this.#step(this.#past, this.#future));
    onClick("redo", () => this.#step(this.#future, this.#past));
    onClick("clear", () => this.#play(emptied(islandOf(this.#table.board))));
    onChoice("islands", (name) => this.#play(this.#table.other ?? emptied(name as IslandName)));
    onChoice("holder", (holder) => this.#play(settle(this.#table.board, holder || null)));
    onChoice("players", (player) => {
      this.#player = player;
      this.#update();
    });
    this.#hints.addEventListener("change", () => this.#update());
    this.#text.addEventListener("input", () => this.#type());
    copies("copy-board", () => this.#table.text ?? `${this.#table.board}\n`);
    addEventListener("keydown", (event) => this.#shortcut(event));
  }

  fields(): Fields {
    const { board, holder, text } = this.#table;
    const hints = this.#hints.checked ? undefined : "off";
    return { holder: holder ?? undefined, player: this.#player, hints, board: pack(board), text };
  }

  extras(): Fields {
    const { other } = this.#table;
    const islands = other ? { [islandOf(other.board)]: other } : {};
    return { past: JSON.stringify(this.#past.slice(-STEPS_KEPT)), islands: JSON.stringify(islands) };
  }

  title(): string {
    return byId("road-answer").textContent;
  }

  open({ board = EXAMPLE, holder, player = "R", hints, text }: Fields, { past, islands }: Fields): void {
    const table = unpackTable(board, holder ? letter(holder) : null);
    this.#player = letter(player);
    this.#hints.checked = hints !== "off";
    const stored: Table[] = Object.values(JSON.parse(islands ?? "{}"));
    const withOther = (table: Table) => ({
      other: stored.find((other) => islandOf(other.board) !== islandOf(table.board)),
      ...table,
    });
    this.#table = withOther({ ...table, text: text ?? table.text });
    this.#past = JSON.parse(past ?? "[]").map(withOther);
    this.#future = [];
    this.#writeText();
    this.#draw();
  }

  show(shown: boolean): void {
    if (shown) this.#centre();
  }

  #press(cell: road.Cell): void {
    const { board, holder } = this.#table;
    if (this.#wasLastPressed(cell)) {
      this.#step(this.#past, this.#future);
      return;
    }
    const piece = pieceAt(board, cell) === this.#player ? EMPTY : this.#player;
    try {
      this.#play(settle(withPiece(board, cell, piece), holder));
    } catch (error) {
      // The engine refuses a road too many. Its place in the text says nothing to one who clicks.
      warn((error as Error).message.replace(/^line \d+, column \d+: /, ""));
    }
  }

  /** Whether the last step built or removed this colour's piece here. A second click takes that back. */
  #wasLastPressed(cell: road.Cell): boolean {
    const before = this.#past.at(-1)?.board;
    if (!before || this.#table.text !== undefined) return false;
    const piece = pieceAt(before, cell) === this.#player ? EMPTY : this.#player;
    return withPiece(before, cell, piece) === this.#table.board;
  }

  /** Pasted text is a new game, whose holder is not known, unless it only changes a cell. */
  #type(): void {
    const { board: before, holder, text: unfinished } = this.#table;
    const table = readField(this.#text, (text) => {
      const board = road.board(text);
      const changes = [...board].filter((piece, at) => piece !== before[at]).length;
      return { board, holder: road.solve(text, { holder: changes > 1 ? null : holder }).award };
    }) ?? { board: before, holder, text: this.#text.value };
    // All the typing on the way to a board is one step.
    if (unfinished === undefined || table.board !== before) this.#remember(table);
    else this.#table = after(this.#table, table);
    this.#update();
  }

  #shortcut(event: KeyboardEvent): void {
    if (byId("road").hidden || event.target === this.#text || document.querySelector("dialog[open]")) return;
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    byId(event.shiftKey ? "redo" : "undo").click();
  }

  #remember(table: Table): void {
    const { board, holder, text } = this.#table;
    if (table.board === board && table.holder === holder && table.text === text) return;
    this.#past.push(this.#table);
    this.#future.length = 0;
    this.#table = after(this.#table, table);
  }

  #play(table: Table): void {
    this.#remember(table);
    this.#writeText();
    this.#update();
  }

  #step(from: Table[], to: Table[]): void {
    const table = from.pop();
    if (!table) return;
    to.push(this.#table);
    this.#table = table;
    this.#play(table);
  }

  #writeText(): void {
    this.#text.value = this.#table.text ?? this.#table.board;
    readField(this.#text, road.board);
  }

  #update(): void {
    this.#draw();
    this.changed();
  }

  #draw(): void {
    const { board, holder } = this.#table;
    const island = islandOf(board);
    const solution = road.solve({ board, holder });
    const hints = this.#hints.checked ? hintsFor({ board, holder }, this.#player) : undefined;

    const drawn = picture(road.svg({ board, holder }));
    const targets = this.#targets[island];
    showPlayers(solution, drawn, this.#player);
    patch(byId("road-picture"), [...drawn.children]);
    if (!targets.element.isConnected) {
      const hadFocus = byId("island").contains(document.activeElement);
      byId("road-picture").setAttribute("viewBox", targets.viewBox);
      byId("island").replaceChildren(byId("road-picture"), targets.hints, targets.element);
      byId("island").style.setProperty("--scale", String(targets.width / this.#targets.base.width));
      this.#centre();
      if (hadFocus) targets.focus();
    }
    targets.show(board, hints);

    const headline = answer(solution);
    setText("road-answer", headline);
    byId("road-answer").classList.toggle("long", headline.length > SHORT_HEADLINE);
    byId("road").classList.toggle("stale", this.#table.text !== undefined);
    this.#drawTie(solution);
    setText("hints-title", `Hints for ${nameOf(this.#player)}`);
    patch(byId("advice"), hints ? adviceItems(hints, solution) : []);
    choose("islands", island);
    enable("undo", this.#past.length > 0);
    enable("redo", this.#future.length > 0);
  }

  /** On a phone the larger island is wider than the screen. */
  #centre(): void {
    const sea = byId("sea");
    sea.scrollLeft = (sea.scrollWidth - sea.clientWidth) / 2;
  }

  /** Asks who had the card only where that decides who has it now. */
  #drawTie({ leaders, award }: road.Solution): void {
    const matters = leaders.length > 1 && settle(this.#table.board, leaders[0] ?? null).holder !== null;
    byId("tie").hidden = !matters;
    const select = byId<HTMLSelectElement>("holder");
    const choices = leaders.map((leader) => html("option", { value: leader }, nameOf(leader)));
    patch(select, [html("option", { value: "" }, "None of them"), ...choices]);
    select.value = award ?? "";
  }
}
