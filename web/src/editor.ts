// The scenario's text, in CodeMirror.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Mistake } from "./questions";
import type { Change } from "./yaml-edit";

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, class: "yaml-key" },
  { tag: tags.comment, class: "yaml-comment" },
  { tag: [tags.separator, tags.bracket], class: "yaml-mark" },
]);

const EXTENSIONS: Extension = [
  lineNumbers(),
  lintGutter(),
  EditorView.lineWrapping,
  history(),
  highlightSpecialChars(),
  bracketMatching(),
  yaml(),
  syntaxHighlighting(COLOURS),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
  EditorView.contentAttributes.of({
    "aria-label": "Scenario text",
    "aria-describedby": "editor-hint",
  }),
];

export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly onEdit: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get hasFocus(): boolean {
    return this.view.hasFocus;
  }

  /** Starts afresh, with nothing to undo. This is not an edit. */
  load(text: string): void {
    const listener = EditorView.updateListener.of(({ docChanged }) => {
      if (docChanged) {
        this.onEdit(this.text);
      }
    });
    this.view.setState(EditorState.create({ doc: text, extensions: [EXTENSIONS, listener] }));
  }

  apply(changes: Change[]): void {
    this.view.dispatch({ changes });
  }

  /** Underlines a mistake in place of any earlier one. */
  mark(mistake: Mistake | undefined): void {
    const marks = mistake ? [{ ...this.span(mistake), message: mistake.cause }] : [];
    const diagnostics = marks.map((mark) => ({ ...mark, severity: "error" as const }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(mistake: Mistake): void {
    this.view.dispatch({ selection: { anchor: this.span(mistake).from }, scrollIntoView: true });
    this.view.focus();
  }

  /** The key or value at a mistake. The library counts characters; JavaScript, UTF-16 units. */
  private span({ line, column }: Mistake): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const before = Array.from(text, String)
      .slice(0, column - 1)
      .join("");
    const word = /^.?[^:,#\]}]*/u.exec(text.slice(before.length))?.[0].trimEnd() ?? "";
    return { from: from + before.length, to: from + before.length + word.length };
  }
}
