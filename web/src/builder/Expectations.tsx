// The bands that a scenario's figures are meant to stay in.

import type { VNode } from "preact";
import { IconButton } from "../ui/Icon";
import { TypedField } from "./boxes";
import { addition, type EntriesProps } from "./entry";
import { measures, Picker } from "./Picker";
import { apply, entriesOf, nameOf } from "./slots";
import { firstValue, sameName } from "./values";

export function Expectations({ slot, entry }: EntriesProps): VNode {
  const bands = entriesOf(slot);
  const known = measures();
  const free = known.filter(({ value }) => !bands.some((band) => sameName(nameOf(band), value)));
  const add = (name: string): void => {
    const isShare = known.find(({ value }) => value === name)?.unit === "%";
    apply(slot, [addition(slot, name, isShare ? firstValue(entry) : "3 to 8")]);
  };
  return (
    <div class="entries full">
      {bands.map((band) => {
        const label =
          known.find(({ value }) => sameName(value, nameOf(band)))?.label ?? nameOf(band);
        const emptied = { kind: "set", path: band.path.join("."), argument: '""' } as const;
        return (
          <div class="item">
            <div class="fields">
              <TypedField slot={{ ...band, trail: [label], clear: emptied }} />
            </div>
            <IconButton
              icon="close"
              label={`Remove ${label}`}
              onClick={() => apply(band, [band.clear])}
            />
          </div>
        );
      })}
      <Picker label="Add an expectation" none="Add an expectation…" picks={free} onPick={add} />
    </div>
  );
}
