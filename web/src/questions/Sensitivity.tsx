// Which inputs and rulings matter most here?

import type { VNode } from "preact";
import { measures, Picker } from "../builder/Picker";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { useAsker } from "./live";
import { useMeasure } from "./parts";

export function Sensitivity({ active }: ScreenProps): VNode {
  const [measure, setMeasure] = useMeasure();
  const asker = useAsker({ kind: "sensitivity", measure: measure || undefined }, active);
  return (
    <>
      <div class="question">
        <p class="lead">Each setting is changed a little, one at a time, to see which count.</p>
        <div class="sentence">
          <span class="verb">Rank by</span>
          <Picker
            label="Rank by"
            picks={measures()}
            value={measure}
            none="The chance to win"
            onPick={setMeasure}
          />
        </div>
      </div>
      <Answer asker={asker} name="what-matters" />
    </>
  );
}
