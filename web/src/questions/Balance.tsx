// What value of a setting gives the fight that is wanted?

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { measures, settings } from "../builder/Picker";
import { useRenames } from "../builder/renames";
import { armyNames } from "../builder/slots";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { Apply } from "./Apply";
import { EXACT, FINE } from "./asker";
import { useAsker } from "./live";
import { bandOf, GoalFields, renamedGoal, useConditions, type Goal } from "./measuring";
import { RangeFields, useRange } from "./RangeFields";
import { searched, takesNumbers } from "./ranges";
import { useSettable } from "./refusals";

const EFFORTS = [{ battles: 1000 }, EXACT, FINE];

export function Balance({ active }: ScreenProps): VNode {
  const [range, slot, setRange] = useRange();
  const [typed, setGoal] = useState<Goal>({ measure: "", relation: "at", low: "50", high: "60" });
  useRenames((rename) => setGoal((goal) => renamedGoal(goal, rename)));
  const [keep, conditions] = useConditions(armyNames()[0]);
  const names = measures().map(({ value }) => value);
  const goal = {
    ...typed,
    measure: names.includes(typed.measure) ? typed.measure : (names[0] ?? ""),
  };
  const band = bandOf(goal);
  const target = `${goal.measure}=${band ?? ""}`;
  const vary = slot && searched(range, slot);
  const asker = useAsker(
    vary && band ? { kind: "balance", vary, target, keep } : undefined,
    active,
    EFFORTS,
  );
  const offered = useSettable(settings().filter(takesNumbers), asker);
  const found = asker.answer.value.report?.facts.tables.balance ?? [];
  return (
    <>
      <div class="question">
        <p class="lead">Find the value that gives the fight you want.</p>
        <RangeFields label="Change" range={range} offered={offered} isWide onChange={setRange} />
        <GoalFields
          label="To get"
          goal={goal}
          relations={["at", "between", "under", "over"]}
          onChange={setGoal}
        />
        {conditions}
      </div>
      {vary && band && (
        <Answer
          asker={asker}
          name="balance"
          tools={<Apply asker={asker} label="Use this value" rows={found} />}
        />
      )}
    </>
  );
}
