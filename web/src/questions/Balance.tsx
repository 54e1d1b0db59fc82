// What value of a setting gives the fight that is wanted?

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { measures, settings } from "../builder/Picker";
import { armyNames } from "../builder/slots";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { Apply } from "./Apply";
import { useAsker } from "./live";
import { bandOf, GoalFields, useConditions, type Goal } from "./measuring";
import { RangeFields, useRange } from "./RangeFields";
import { takesNumbers, varying } from "./ranges";

export function Balance({ active }: ScreenProps): VNode {
  const [range, slot, setRange] = useRange();
  const [typed, setGoal] = useState<Goal>({ measure: "", relation: "at", low: "50", high: "60" });
  const [keep, conditions] = useConditions(armyNames()[0]);
  const names = measures().map(({ value }) => value);
  const goal = {
    ...typed,
    measure: names.includes(typed.measure) ? typed.measure : (names[0] ?? ""),
  };
  const band = bandOf(goal);
  const target = `${goal.measure}=${band ?? ""}`;
  const asker = useAsker(
    slot && band ? { kind: "balance", vary: [varying(range, slot)], target, keep } : undefined,
    active,
  );
  return (
    <>
      <div class="question">
        <p class="lead">Find the value that gives the fight you want.</p>
        <RangeFields
          label="Change"
          range={range}
          offered={settings().filter(takesNumbers)}
          isWide
          onChange={setRange}
        />
        <GoalFields
          label="To get"
          goal={goal}
          relations={["at", "between", "under", "over"]}
          onChange={setGoal}
        />
        {conditions}
      </div>
      {band && (
        <Answer
          asker={asker}
          name="balance"
          tools={<Apply asker={asker} label="Use this value" />}
        />
      )}
    </>
  );
}
