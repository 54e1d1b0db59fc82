// Which inputs and rulings matter most here?

import type { VNode } from "preact";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { IN_FULL } from "./asker";
import { useAsker } from "./live";
import { useMeasure } from "./measuring";

const EFFORTS = [{ battles: 300 }, IN_FULL];

export function Sensitivity({ active }: ScreenProps): VNode {
  const [measure, measureField] = useMeasure("Rank by");
  const asker = useAsker({ kind: "sensitivity", measure }, active, EFFORTS);
  return (
    <>
      <div class="question">
        <p class="lead">Each setting is changed a little, one at a time, to see which count.</p>
        {measureField}
      </div>
      <Answer asker={asker} name="what-matters" />
    </>
  );
}
