// Starts a battle of one's own, from something small that already runs.

import type { VNode } from "preact";
import { call } from "../library";
import { ruleSets } from "../library/schema";
import { openNew } from "../store/current";
import { withFreeTitle } from "../store/titles";
import { closeDialog, Dialog } from "../ui/Dialog";
import { showEditor } from "./view";

function start(rules: string): void {
  const text = call("starter", { name: `${rules}/small` });
  openNew(withFreeTitle({ name: "", text, files: [] }));
  showEditor("build");
  closeDialog();
}

export function NewScenario(): VNode {
  return (
    <Dialog title="A new battle">
      <p class="lead">Which rules does your table use?</p>
      <ul class="cards">
        {[...ruleSets()].map(([rules, { title, description }]) => (
          <li>
            <button class="card" onClick={() => start(rules)}>
              <strong>{title}</strong>
              <small>{description}</small>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
