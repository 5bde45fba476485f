import { road } from "niblick";
import {
  byId,
  choose,
  copies,
  enable,
  html,
  onChoice,
  onClick,
  patch,
  picture,
  readField,
  setText,
  writeField,
} from "../dom.js";
import type { Fields, View } from "../link.js";
import { quote } from "../words.js";
import { EMPTY, ISLANDS, type IslandName, islandOf, pack, pieceAt, unpack, withPiece } from "./board.js";
import { nameOf, showPlayers } from "./players.js";
import { adviceItems, answer } from "./story.js";
import { Targets } from "./targets.js";

/** Blue has a ring with a tail, and Red can either race for the card or cut that tail. */
const EXAMPLE = "9BB2-2B1-5B1B1B1R5-1BBR1-6BB1B4RR5-4R1-3OO6RRR1R5-O4-1O1O9WWW1-O2W-O7WW1W1";

/** A board, and who has the card on it. */
interface Table {
  board: string;
  holder: string | null;
}

/** The card depends on who had it before the last change. */
function settle(board: string, before: string | null): Table {
  return { board, holder: road.solve(board, { holder: before }).award };
}

function letter(text: string): string {
  if (!/^[a-z]$/i.test(text)) throw new Error(`expected a player from A to Z, found ${quote(text)}`);
  return text.toUpperCase();
}

export class RoadView implements View {
  #table = settle(unpack(EXAMPLE), null);
  #past: Table[] = [];
  #future: Table[] = [];
  /** The last position on each island, so that looking at the other loses nothing. */
  readonly #tables = new Map<IslandName, Table>();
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
    onChoice("islands", (name) =>
      this.#play(this.#tables.get(name as IslandName) ?? emptied(name as IslandName)),
    );
    onChoice("holder", (holder) => this.#play(settle(this.#table.board, holder || null)));
    onChoice("players", (player) => {
      this.#player = player;
      this.#update();
    });
    this.#hints.addEventListener("change", () => this.#update());
    this.#text.addEventListener("input", () => this.#paste());
    copies("copy-board", () => `${this.#table.board}\n`);
    addEventListener("keydown", (event) => this.#shortcut(event));
    this.#hints.checked = true;
    writeField(this.#text, this.#table.board);
    this.#draw();
  }

  fields(): Fields {
    const { board, holder } = this.#table;
    const hints = this.#hints.checked ? undefined : "off";
    return { holder: holder ?? undefined, player: this.#player, hints, board: pack(board) };
  }

  open({ board = EXAMPLE, holder, player = "R", hints }: Fields): void {
    const table = settle(unpack(board), holder ? letter(holder) : null);
    this.#player = letter(player);
    this.#hints.checked = hints !== "off";
    this.#remember(table);
    writeField(this.#text, table.board);
    this.#draw();
  }

  #press(cell: road.Cell): void {
    const { board, holder } = this.#table;
    const piece = pieceAt(board, cell) === this.#player ? EMPTY : this.#player;
    // The engine refuses a road too many.
    const table = readField(this.#text, () => settle(withPiece(board, cell, piece), holder));
    if (table) this.#play(table);
  }

  /** Pasted text is a new game, whose holder is not known, unless it only changes a cell. */
  #paste(): void {
    const table = readField(this.#text, (text) => {
      const board = road.board(text);
      const changes = [...board].filter((piece, at) => piece !== this.#table.board[at]).length;
      return { board, holder: road.solve(text, { holder: changes > 1 ? null : this.#table.holder }).award };
    });
    if (!table) return;
    this.#remember(table);
    this.#update();
  }

  #shortcut(event: KeyboardEvent): void {
    if (byId("road").hidden || event.target === this.#text) return;
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    byId(event.shiftKey ? "redo" : "undo").click();
  }

  #remember(table: Table): void {
    if (table.board === this.#table.board && table.holder === this.#table.holder) return;
    this.#past.push(this.#table);
    this.#future.length = 0;
    this.#table = table;
  }

  #play(table: Table): void {
    this.#remember(table);
    writeField(this.#text, table.board);
    this.#update();
  }

  #step(from: Table[], to: Table[]): void {
    const table = from.pop();
    if (!table) return;
    to.push(this.#table);
    this.#table = table;
    this.#play(table);
  }

  #update(): void {
    this.#draw();
    this.changed();
  }

  #draw(): void {
    const { board } = this.#table;
    const island = islandOf(board);
    const solution = road.solve(this.#table);
    const advice = this.#hints.checked ? road.advise(this.#table, this.#player) : undefined;
    this.#tables.set(island, this.#table);

    const [drawn, targets] = [picture(road.svg(this.#table)), this.#targets[island]];
    showPlayers(solution, drawn, this.#player);
    patch(byId("road-picture"), [...drawn.children]);
    if (!targets.element.isConnected) {
      byId("road-picture").setAttribute("viewBox", targets.viewBox);
      byId("island").replaceChildren(byId("road-picture"), targets.hints, targets.element);
      this.#text.rows = board.split("\n").length;
    }
    targets.show(board, advice);

    setText("road-answer", answer(solution));
    this.#drawTie(solution);
    setText("hints-title", `Hints for ${nameOf(this.#player)}`);
    patch(byId("advice"), advice ? adviceItems(advice, solution) : []);
    choose("islands", island);
    enable("undo", this.#past.length > 0);
    enable("redo", this.#future.length > 0);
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
