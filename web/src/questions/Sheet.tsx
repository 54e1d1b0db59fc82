// One printed page from which a GM runs the battle with no program and no rulebook.

import type { VNode } from "preact";
import type { ScreenProps } from "../ui/Tabs";
import { Answer, stateOf } from "./Answer";
import { useAsker } from "./live";

export function Sheet({ active }: ScreenProps): VNode {
  const asker = useAsker({ kind: "sheet" }, active);
  const printing = (
    <button class="primary" disabled={stateOf(asker) !== "final"} onClick={() => print()}>
      Print
    </button>
  );
  return <Answer asker={asker} name="sheet" tools={printing} />;
}
