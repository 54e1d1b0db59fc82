// What should this side do?

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { armyNames } from "../builder/slots";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { Apply, OtherPlans } from "./Apply";
import { useAsker } from "./live";
import { useConditions } from "./measuring";

export function Advice({ active }: ScreenProps): VNode {
  const [side, setSide] = useState(0);
  const army = armyNames()[side];
  const [keep, conditions] = useConditions(army);
  const asker = useAsker(army ? { kind: "advise", army, keep } : undefined, active);
  return (
    <>
      <div class="question">
        <p class="lead">
          The best of the choices that are a side's own to make, and what each costs.
        </p>
        <div class="sentence">
          <span class="verb">Advise</span>
          <div class="switch" role="group" aria-label="Advise">
            {armyNames().map((name, index) => (
              <button aria-pressed={index === side} onClick={() => setSide(index)}>
                {name}
              </button>
            ))}
          </div>
        </div>
        {conditions}
      </div>
      <Answer
        asker={asker}
        name="advice"
        tools={
          <>
            <Apply asker={asker} label="Follow this advice" />
            <OtherPlans asker={asker} />
          </>
        }
      />
    </>
  );
}
