// A CodeMirror editor that adds nothing to what is typed, since every byte counts.

import { history, historyKeymap, insertNewline, isolateHistory, standardKeymap } from "@codemirror/commands";
import { bracketMatching, LRLanguage, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { parser } from "@lezer/javascript";
import { byId } from "../dom.js";

const JAVASCRIPT = [LRLanguage.define({ parser }), syntaxHighlighting(classHighlighter), bracketMatching()];

interface Options {
  isCode: boolean;
  /** What it shows while it is empty. */
  hint: string;
  edited(): void;
  /** Called on Ctrl-Enter. */
  run(): void;
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  /** It goes into the element of this id, and the one with `-name` after that is its label. */
  constructor(id: string, { isCode, hint, edited, run }: Options) {
    const runs = () => {
      run();
      return true;
    };
    this.#extensions = [
      isCode ? JAVASCRIPT : [],
      lineNumbers(),
      history(),
      highlightSpecialChars(),
      placeholder(hint),
      keymap.of([
        { key: "Mod-Enter", run: runs },
        { key: "Enter", run: insertNewline, shift: insertNewline },
        ...standardKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-labelledby": `${id}-name`, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && edited()),
    ];
    this.#view = new EditorView({ parent: byId(id), extensions: this.#extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Starts anew, with nothing to undo. */
  set text(doc: string) {
    this.state = this.newState(doc);
  }

  /** Its text, its cursor and what it can undo. */
  get state(): EditorState {
    return this.#view.state;
  }

  set state(state: EditorState) {
    this.#view.setState(state);
  }

  newState(doc: string): EditorState {
    return EditorState.create({ doc, extensions: this.#extensions });
  }

  /** Replaces the whole text, as one step of Undo. It does not count as typing. */
  replace(insert: string): void {
    const changes = { from: 0, to: this.state.doc.length, insert };
    this.state = this.state.update({ changes, annotations: isolateHistory.of("full") }).state;
  }
}
