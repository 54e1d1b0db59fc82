// Which inputs and rulings matter most here?

import type { VNode } from "preact";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { useAsker } from "./live";
import { useMeasure } from "./measuring";

export function Sensitivity({ active }: ScreenProps): VNode {
  const [measure, measureField] = useMeasure("Rank by");
  const asker = useAsker({ kind: "sensitivity", measure }, active);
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
