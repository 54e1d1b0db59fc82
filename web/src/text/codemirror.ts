// CodeMirror, set up for YAML. This is a script of its own, which the page runs only when it is
// wanted. So it imports nothing but types from the rest of the page.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Transaction, type Extension, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Help } from "./help";

export interface Spot {
  line: number;
  column: number;
  message: string;
}

export interface TextEditor {
  dom: HTMLElement;
  show(text: string): void;
  mark(spot: Spot | undefined): void;
  goTo(spot: Spot | undefined): void;
  destroy(): void;
}

declare global {
  interface Window {
    startEditor?: typeof startEditor;
  }
}

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, class: "yaml-key" },
  { tag: tags.comment, class: "yaml-comment" },
  { tag: [tags.separator, tags.bracket], class: "yaml-mark" },
]);

const EXTENSIONS: Extension = [
  lineNumbers(),
  lintGutter(),
  EditorView.lineWrapping,
  highlightSpecialChars(),
  bracketMatching(),
  yaml(),
  syntaxHighlighting(COLOURS),
  keymap.of([...defaultKeymap, ...searchKeymap, indentWithTab]),
  EditorView.contentAttributes.of({
    "aria-label": "Scenario text",
    "aria-describedby": "editor-hint",
    tabindex: "0",
  }),
];

function helpFrom(help: Help): Extension {
  const complete: CompletionSource = ({ state, pos, explicit }) => {
    const found = help.complete(state.doc.toString(), pos);
    return found && (explicit || found.from < pos) ? found : null;
  };
  const explain = hoverTooltip(
    ({ state }, position) => {
      const word = state.wordAt(position);
      const dom = word && help.explain(state.doc.toString(), word.to);
      return word && dom
        ? { pos: word.from, end: word.to, above: true, create: () => ({ dom }) }
        : null;
    },
    { hideOnChange: true },
  );
  return [autocompletion({ override: [complete], icons: false }), explain];
}

/** Replaces only what differs, so that the cursor and the scrolling stay. */
function showText(view: EditorView, text: string): void {
  const [old, next] = [view.state.doc.toString(), view.state.toText(text).toString()];
  const shorter = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === next[start]) {
    start++;
  }
  while (start + end < shorter && old.at(-1 - end) === next.at(-1 - end)) {
    end++;
  }
  if (old !== next) {
    const changes = {
      from: start,
      to: old.length - end,
      insert: next.slice(start, next.length - end),
    };
    view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }
}

/** The key or value at a place. The library counts characters; JavaScript, UTF-16 units. */
function spanAt(doc: Text, { line, column }: Spot): { from: number; to: number } {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  const before = Array.from(text, String)
    .slice(0, column - 1)
    .join("");
  const word = /^.?[^:,#\]}]*/u.exec(text.slice(before.length))?.[0].trimEnd() ?? "";
  return { from: from + before.length, to: from + before.length + word.length };
}

function startEditor(help: Help, onChange: (text: string) => void): TextEditor {
  const listener = EditorView.updateListener.of(({ transactions, state }) => {
    if (transactions.some((step) => step.docChanged && !step.annotation(Transaction.remote))) {
      onChange(state.doc.toString());
    }
  });
  const view = new EditorView({ extensions: [helpFrom(help), EXTENSIONS, listener] });
  // A mistake's message, or a phone's keyboard, takes room from the editor as the user types.
  const resizes = new ResizeObserver(() => view.dispatch({ scrollIntoView: view.hasFocus }));
  resizes.observe(view.dom);
  return {
    dom: view.dom,
    show: (text) => showText(view, text),
    mark(spot) {
      const marks = spot
        ? [{ ...spanAt(view.state.doc, spot), message: spot.message, severity: "error" as const }]
        : [];
      view.dispatch(setDiagnostics(view.state, marks));
    },
    goTo(spot) {
      if (spot) {
        const anchor = spanAt(view.state.doc, spot).from;
        view.dispatch({ selection: { anchor }, scrollIntoView: true });
      }
      view.focus();
    },
    destroy() {
      resizes.disconnect();
      view.destroy();
    },
  };
}

window.startEditor = startEditor;
