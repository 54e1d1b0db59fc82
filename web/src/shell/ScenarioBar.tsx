// Above the editors: which scenario this is, whether it is safe, and undo and redo.

import type { ComponentChildren, VNode } from "preact";
import { downloadGame, hasGames } from "../play/game";
import { canRedo, canUndo, keepAgain, keeping, redo, scenario, undo } from "../store/current";
import { IconButton } from "../ui/Icon";
import { downloadScenario } from "./Header";
import { editor } from "./view";

function Danger(): VNode | null {
  switch (keeping.value) {
    case "deleted":
      return (
        <p class="problem" role="alert">
          <span>This scenario has been deleted.</span>
          <button onClick={keepAgain}>Keep it</button>
        </p>
      );
    case "failed":
      return (
        <p class="problem" role="alert">
          <span>This browser will not keep your changes. Download them before you leave.</span>
          <button onClick={downloadScenario}>Download</button>
          {hasGames.value && <button onClick={() => downloadGame()}>Download the game</button>}
        </p>
      );
    default:
      return null;
  }
}

const STATES = { example: "An example", kept: "Kept", failed: "Not kept", deleted: "Deleted" };

export function ScenarioBar({ children }: { children: ComponentChildren }): VNode {
  return (
    <>
      <div class="strip">
        {children}
        <p class="file">
          {editor.value === "text" && <span id="name">{scenario.value.name}</span>}
          <span id="keeping">{STATES[keeping.value]}</span>
        </p>
        <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
      </div>
      <Danger />
    </>
  );
}
