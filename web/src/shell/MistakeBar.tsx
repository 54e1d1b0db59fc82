// The scenario's mistake, always in view, with a way to it.

import type { VNode } from "preact";
import { MistakeText } from "../builder/feedback";
import type { Mistake } from "../library/calls";
import { mistake } from "../questions/live";
import { showDialog } from "../ui/Dialog";
import { chooseFiles } from "../ui/download";
import { attempt } from "../ui/notice";
import { NewScenario } from "./NewScenario";
import { openFiles } from "./opening";
import { editor, isMistakeInView, showEditor, sought } from "./view";

function Remedy({ found }: { found: Mistake }): VNode {
  const seek = (): void => {
    const form = /^war(\.|$)/.test(found.path) ? "war" : "build";
    showEditor(editor.value === "text" ? "text" : form);
    sought.value = found;
  };
  switch (found.remedy) {
    case "start-anew":
      return <button onClick={() => showDialog(<NewScenario />)}>Start a new battle</button>;
    case "supply-file":
      return (
        <button onClick={() => attempt(async () => openFiles(await chooseFiles(true)))}>
          Open the file
        </button>
      );
    default:
      return <button onClick={seek}>Show me</button>;
  }
}

export function MistakeBar(): VNode {
  const found = mistake.value;
  return (
    <div id="mistake" class={isMistakeInView.value ? "unseen" : ""} role="alert">
      {found && (
        <p class="problem">
          <MistakeText />
          {!isMistakeInView.value && <Remedy found={found} />}
        </p>
      )}
    </div>
  );
}
