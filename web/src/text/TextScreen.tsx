// The Text tab: the scenario's text, in an editor.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Mistake } from "../library/calls";
import { mistake } from "../questions/live";
import { sought } from "../shell/view";
import { change, scenario } from "../store/current";
import type { ScreenProps } from "../ui/Tabs";
import type { TextEditor } from "./codemirror";
import { schemaHelp } from "./help";

/** CodeMirror is larger than the rest of the page's script, so it waits as data until now. */
function openEditor(): TextEditor {
  if (!window.startEditor) {
    const textContent = document.getElementById("codemirror")?.textContent;
    document.body.append(Object.assign(document.createElement("script"), { textContent }));
  }
  if (!window.startEditor) {
    throw new Error("the text editor did not start");
  }
  return window.startEditor(schemaHelp, (text) => change({ ...scenario.value, text }, "text"));
}

function inText(found: Mistake | undefined): Mistake | undefined {
  return found?.file === scenario.peek().name && found.line > 0 ? found : undefined;
}

export function TextScreen({ active }: ScreenProps): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useMemo(openEditor, []);
  const [{ text }, found, wanted] = [scenario.value, mistake.value, sought.value];
  useLayoutEffect(() => {
    host.current?.append(view.dom);
    return () => view.destroy();
  }, [view]);
  useLayoutEffect(() => view.show(scenario.peek().text), [view, text]);
  useEffect(() => view.mark(inText(found)), [view, found]);
  useEffect(() => {
    if (active && wanted) {
      sought.value = undefined;
      view.goTo(inText(wanted));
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
