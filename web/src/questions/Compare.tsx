// How do the scenario's variants differ, and is each within the bands that it is meant to be in?

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { WhatIfs } from "../builder/Changes";
import { sizeOf, topSlot } from "../builder/slots";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { EXACT, FINE, IN_FULL } from "./asker";
import { useAsker } from "./live";

const EFFORTS = {
  compare: [{ battles: 2000 }, EXACT, FINE],
  verify: [{ battles: 1000 }, IN_FULL],
};

const PARTS = {
  compare: {
    key: "variants",
    label: "Variants",
    lead: "A variant is this battle with a few changes, such as a party of a higher level. Add one here, or pin the odds, change what you like, and keep that.",
  },
  verify: {
    key: "expect",
    label: "Expectations",
    lead: "Say what the odds and the risks are meant to be. The battle and each of its variants are held to that.",
  },
};

type Kind = keyof typeof PARTS;

function Part({ kind, active }: ScreenProps & { kind: Kind }): VNode {
  const { key, lead } = PARTS[kind];
  const slot = topSlot(key);
  const hasAny = slot !== undefined && sizeOf(slot) > 0;
  const asker = useAsker(hasAny ? { kind } : undefined, active, EFFORTS[kind]);
  return (
    <div hidden={!active}>
      <div class="question">
        <p class="lead">{lead}</p>
        <div class="fields form-part">{slot && <WhatIfs slot={slot} />}</div>
      </div>
      {hasAny && <Answer asker={asker} name={kind} />}
    </div>
  );
}

export function Compare({ active }: ScreenProps): VNode {
  const [chosen, setChosen] = useState<Kind>("compare");
  const kinds = Object.keys(PARTS) as Kind[];
  return (
    <>
      <div class="question">
        <div class="switch" role="group" aria-label="Compare">
          {kinds.map((kind) => (
            <button aria-pressed={kind === chosen} onClick={() => setChosen(kind)}>
              {PARTS[kind].label}
            </button>
          ))}
        </div>
      </div>
      {kinds.map((kind) => (
        <Part kind={kind} active={active && kind === chosen} />
      ))}
    </>
  );
}
