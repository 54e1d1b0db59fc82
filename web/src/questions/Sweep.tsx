// How do the odds move as one or two settings do?

import type { VNode } from "preact";

import { useEffect, useState } from "preact/hooks";
import { settings } from "../builder/Picker";
import type { Slot } from "../builder/slots";
import { assignment } from "../builder/trials";
import type { ScreenProps } from "../ui/Tabs";
import { Answer, stateOf } from "./Answer";
import { EXACT } from "./asker";
import { useAsker } from "./live";
import { useMeasure } from "./measuring";
import { RangeFields, useChosenRange, useRange } from "./RangeFields";
import { settingAt, swept, takesNumbers, wordsOf } from "./ranges";
import { useSettable, useSweepable } from "./refusals";

const EFFORTS = [{ battles: 300 }, EXACT, { precision: "0.25%" }];

/** The most steps along each axis of a chart with one setting, and with two. */
const STEPS_OF_ONE = 24;
const STEPS_OF_TWO = 10;

/** The edition decides what the other keys mean, so it cannot change on its own. */
function canBeSwept(slot: Slot): boolean {
  return slot.path[0] !== "edition" && (takesNumbers(slot) || wordsOf(slot).length > 0);
}

export function Sweep({ active }: ScreenProps): VNode {
  const [first, firstSlot, setFirst] = useRange();
  const [second, setSecond] = useChosenRange();
  const [measure, measureField] = useMeasure("Show");
  const secondSlot = second.path === first.path ? undefined : settingAt(second.path);
  const [hasFailed, setFailed] = useState(false);
  const steps = secondSlot ? STEPS_OF_TWO : STEPS_OF_ONE;
  const down = useSweepable(first.path, firstSlot ? swept(first, firstSlot, steps) : [], hasFailed);
  const across = useSweepable(
    second.path,
    secondSlot ? swept(second, secondSlot, steps) : [],
    hasFailed,
  );
  const vary = [
    assignment(first.path, down.join(",")),
    ...(secondSlot ? [assignment(second.path, across.join(","))] : []),
  ];
  const isReady = down.length > 0 && (!secondSlot || across.length > 0);
  const asker = useAsker(isReady ? { kind: "sweep", vary, measure } : undefined, active, EFFORTS);
  useEffect(() => setFailed(stateOf(asker) === "failed"), [stateOf(asker)]);
  const offered = useSettable(settings().filter(canBeSwept), asker);
  return (
    <>
      <div class="question">
        <p class="lead">See how the odds move as a setting does.</p>
        <RangeFields label="Vary" range={first} offered={offered} onChange={setFirst} />
        <RangeFields
          label="And"
          range={secondSlot ? second : { path: "" }}
          offered={offered.filter((slot) => slot !== firstSlot)}
          none="Nothing else"
          onChange={setSecond}
        />
        {measureField}
      </div>
      {isReady && <Answer asker={asker} name="sweep" />}
    </>
  );
}
