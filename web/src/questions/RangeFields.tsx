// The setting that a sweep or a balance changes, and between which values.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Picker, pickOf, settings, shortPath } from "../builder/Picker";
import { useRenames } from "../builder/renames";
import { armyNames, armyOf, nameOf, type Slot } from "../builder/slots";
import { endsOf, settingAt, takesNumbers, usualEnds, type Range } from "./ranges";
import { ShortBox } from "./ShortBox";

/** The size of the second army, which is what a designer most often changes. */
function usualSetting(): Slot | undefined {
  const sizes = settings().filter((slot) => nameOf(slot) === "scale");
  return sizes.find((slot) => armyOf(slot) === armyNames()[1]) ?? settings().find(takesNumbers);
}

/** A range whose setting follows any new name on its way. */
export function useChosenRange(): [Range, (range: Range) => void] {
  const [range, setRange] = useState<Range>({ path: "" });
  useRenames(({ paths }) =>
    setRange((old) => ({ ...old, path: paths([old.path])[0] ?? old.path })),
  );
  return [range, setRange];
}

/** The user's choice while the scenario still has that setting, and otherwise the usual one. */
export function useRange(): [Range, Slot | undefined, (range: Range) => void] {
  const [range, setRange] = useChosenRange();
  const chosen = settingAt(range.path);
  const slot = chosen ?? usualSetting();
  return [chosen ? range : { path: slot ? shortPath(slot) : "" }, slot, setRange];
}

interface RangeFieldsProps {
  label: string;
  range: Range;
  offered: Slot[];
  isWide?: boolean;
  none?: string;
  onChange: (range: Range) => void;
}

export function RangeFields({
  label,
  range,
  offered,
  isWide = false,
  none,
  onChange,
}: RangeFieldsProps): VNode {
  const slot = settingAt(range.path);
  const [low, high] = slot ? usualEnds(slot, isWide) : [];
  return (
    <div class="sentence" role="group" aria-label={label}>
      <span class="verb">{label}</span>
      <Picker
        label={label}
        picks={offered.map(pickOf)}
        value={slot ? range.path : ""}
        none={none}
        onPick={(path) => onChange({ path })}
      />
      {slot && takesNumbers(slot) && (
        <span class="together">
          from{" "}
          <ShortBox
            label="From"
            value={range.low}
            placeholder={low}
            onType={(typed) => onChange({ ...range, low: typed })}
          />
          to{" "}
          <ShortBox
            label="To"
            value={range.high}
            placeholder={high}
            onType={(typed) => onChange({ ...range, high: typed })}
          />
        </span>
      )}
      {slot && takesNumbers(slot) && !endsOf(range, slot, isWide) && (
        <p class="wrong">Give a number at each end.</p>
      )}
    </div>
  );
}
