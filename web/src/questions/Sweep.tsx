// How do the odds move as one or two settings do?

import type { VNode } from "preact";

import { settings } from "../builder/Picker";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { EXACT } from "./asker";
import { useAsker } from "./live";
import { useMeasure } from "./measuring";
import { RangeFields, useChosenRange, useRange } from "./RangeFields";
import { settingAt, takesNumbers, varying, wordsOf } from "./ranges";

const EFFORTS = [{ battles: 300 }, EXACT, { precision: "0.25%" }];

/** The most steps along each axis of a chart with one setting, and with two. */
const STEPS_OF_ONE = 24;
const STEPS_OF_TWO = 10;

export function Sweep({ active }: ScreenProps): VNode {
  const [first, firstSlot, setFirst] = useRange();
  const [second, setSecond] = useChosenRange();
  const [measure, measureField] = useMeasure("Show");
  const secondSlot = second.path === first.path ? undefined : settingAt(second.path);
  const vary = [
    ...(firstSlot ? [varying(first, firstSlot, secondSlot ? STEPS_OF_TWO : STEPS_OF_ONE)] : []),
    ...(secondSlot ? [varying(second, secondSlot, STEPS_OF_TWO)] : []),
  ];
  const isReady = firstSlot !== undefined && vary.every((values) => values !== undefined);
  const asker = useAsker(isReady ? { kind: "sweep", vary, measure } : undefined, active, EFFORTS);
  const offered = settings().filter((slot) => takesNumbers(slot) || wordsOf(slot).length > 0);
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
