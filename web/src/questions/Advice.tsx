// What should this side do?

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { settings } from "../builder/Picker";
import { armyNames } from "../builder/slots";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { Apply, changesOf, OtherPlans } from "./Apply";
import { useAsker } from "./live";
import { useConditions } from "./measuring";

export function Advice({ active }: ScreenProps): VNode {
  const [side, setSide] = useState(0);
  const army = armyNames()[side];
  const [keep, conditions] = useConditions(army);
  // What a tactic costs depends on the foe's reply, so advice on tactics takes no condition.
  const hasTactics = settings().some(({ key }) => key["x-control"] === "weights");
  const asker = useAsker(
    army ? { kind: "advise", army, keep: hasTactics ? [] : keep } : undefined,
    active,
  );
  const changes = changesOf(asker, "best");
  const label =
    hasTactics && changes.length > 1 ? "Give both sides their tactics" : "Follow this advice";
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
        {!hasTactics && conditions}
      </div>
      <Answer
        asker={asker}
        name="advice"
        tools={
          <>
            <Apply asker={asker} label={label} rows={changes} />
            <OtherPlans asker={asker} />
          </>
        }
      />
    </>
  );
}
