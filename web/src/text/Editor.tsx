// The scenario's text, in CodeMirror.

import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Transaction, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Mistake } from "../library/calls";
import { mistake } from "../questions/live";
import { sought } from "../shell/view";
import { change, scenario } from "../store/current";
import type { ScreenProps } from "../ui/Tabs";
import { schemaHelp } from "./help";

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
  schemaHelp,
  keymap.of([...defaultKeymap, ...searchKeymap, indentWithTab]),
  EditorView.contentAttributes.of({
    "aria-label": "Scenario text",
    "aria-describedby": "editor-hint",
    tabindex: "0",
  }),
  EditorView.updateListener.of(({ transactions, state }) => {
    if (transactions.some((step) => step.docChanged && !step.annotation(Transaction.remote))) {
      change({ ...scenario.value, text: state.doc.toString() }, "text");
    }
  }),
];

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
function spanAt(doc: Text, { line, column }: Mistake): { from: number; to: number } {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  const before = Array.from(text, String)
    .slice(0, column - 1)
    .join("");
  const word = /^.?[^:,#\]}]*/u.exec(text.slice(before.length))?.[0].trimEnd() ?? "";
  return { from: from + before.length, to: from + before.length + word.length };
}

function isInText(found: Mistake | undefined): found is Mistake {
  return found?.file === scenario.peek().name && found.line > 0;
}

function mark(view: EditorView, found: Mistake | undefined): void {
  const marks = isInText(found)
    ? [{ ...spanAt(view.state.doc, found), message: found.message, severity: "error" as const }]
    : [];
  view.dispatch(setDiagnostics(view.state, marks));
}

function goTo(view: EditorView, found: Mistake): void {
  if (isInText(found)) {
    view.dispatch({
      selection: { anchor: spanAt(view.state.doc, found).from },
      scrollIntoView: true,
    });
  }
  view.focus();
}

export function Editor({ active }: ScreenProps): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useMemo(() => new EditorView({ extensions: EXTENSIONS }), []);
  const [{ text }, found, wanted] = [scenario.value, mistake.value, sought.value];
  useLayoutEffect(() => {
    host.current?.append(view.dom);
    return () => view.destroy();
  }, [view]);
  useLayoutEffect(() => showText(view, scenario.peek().text), [view, text]);
  useEffect(() => mark(view, found), [view, found]);
  useEffect(() => {
    if (active && wanted) {
      sought.value = undefined;
      goTo(view, wanted);
    }
  }, [view, active, wanted]);
  return (
    <>
      <div id="editor" ref={host} />
      <p id="editor-hint">
        Ctrl+Space lists what can stand here. Tab indents; Esc and then Tab moves on.
      </p>
    </>
  );
}
