// Lists and maps by name: heroes, attacks, forces, the battles of a war and the like.

import type { VNode } from "preact";
import { entryKey } from "../library/schema";
import { mapOf } from "../library/tree";
import { useLayout } from "./blocks";
import { TypedField } from "./boxes";
import { AddButton, EntryMenu, NamedFold, type EntriesProps, type EntryProps } from "./entry";
import { Expectations } from "./Expectations";
import type { SlotProps } from "./Field";
import { Any, Contents, Strays } from "./Keys";
import { namesFor } from "./names";
import { Problems } from "./Problems";
import { armyOf, child, childrenOf, entriesOf, labelOf, nameOf } from "./slots";
import { Sums } from "./Sums";
import { Units } from "./Units";
import { summaryOf } from "./values";
import { Variant } from "./Variant";

/** An item is a short row, so the keys that it does not show are offered in its menu. */
function Item(props: EntryProps): VNode {
  const { fields, offers } = useLayout(props.slot);
  return (
    <div class="item" role="group" aria-label={labelOf(props.slot)}>
      <div class="fields">
        <Problems slot={props.slot} />
        <Strays slot={props.slot} />
        {fields}
      </div>
      <EntryMenu {...props} more={offers} />
    </div>
  );
}

function Named(props: EntryProps): VNode {
  const { slot, parent } = props;
  return (
    <NamedFold {...props} summary={summaryOf(childrenOf(slot))}>
      {parent.key["x-defines"] === "force" && <Sums army={armyOf(slot)} force={nameOf(slot)} />}
      <Contents slot={slot} />
    </NamedFold>
  );
}

/** A field for each name that the map could have, such as each unit that could be reinforced. */
function ForEachName({ slot, entry }: EntriesProps): VNode {
  const names = [...new Set([...namesFor(slot), ...mapOf(slot.value).keys()])];
  const isBare = slot.value === undefined ? names.length === 0 : !(slot.value instanceof Map);
  if (slot.key["x-bare"] && isBare) {
    return <TypedField slot={{ ...slot, key: entry, trail: [...slot.trail, entry.title] }} />;
  }
  return (
    <>
      {names.map((name) => (
        <Any key={name} slot={child(slot, name, entry, name)} />
      ))}
    </>
  );
}

export function Entries({ slot }: SlotProps): VNode | null {
  const entry = entryKey(slot.key);
  const { "x-control": control, "x-defines": defines, "x-refers": refers } = slot.key;
  if (!entry) {
    return null;
  }
  if (defines === "unit") {
    return <Units slot={slot} entry={entry} />;
  }
  if (refers === "measure") {
    return <Expectations slot={slot} entry={entry} />;
  }
  if (refers && refers !== "round") {
    return <ForEachName slot={slot} entry={entry} />;
  }
  const Entry = control === "list" ? Item : defines === "variant" ? Variant : Named;
  return (
    <div class="entries full">
      {entriesOf(slot).map((inner, index) => (
        <Entry slot={inner} parent={slot} index={index} />
      ))}
      <AddButton slot={slot} entry={entry} />
    </div>
  );
}
