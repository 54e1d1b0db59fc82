// Draws any slot, by the control that the schema gives its key.

import type { FunctionComponent, VNode } from "preact";
import type { Control } from "../library/schema";
import { asText, mapOf, removal } from "../library/tree";
import { attempt } from "../ui/notice";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { Offers, useLayout } from "./blocks";
import { ModifiersField, TypedField } from "./boxes";
import { FlagField, ReferenceField, WeightsField, WordField, WordsField } from "./choices";
import { Entries } from "./Entries";
import { isFresh } from "./entry";
import { Help, type SlotProps } from "./Field";
import { FileField, SharedFileField } from "./FileField";
import { chooseFileFor } from "./files";
import { Fold } from "./Fold";
import { Problems } from "./Problems";
import { addOptionalMap } from "./replacing";
import { namesSharedFile } from "./shared-file";
import { apply, child, childrenOf, isGiven, keysOf, labelOf, nameOf, type Slot } from "./slots";
import { summaryOf } from "./values";

/** Something written that has no control: an unknown key, or a value of the wrong shape. */
function Stray({ slot }: SlotProps): VNode {
  return (
    <div class="stray full" role="group" aria-label={labelOf(slot)}>
      <p>
        <b>{labelOf(slot)}</b> {asText(slot.value)}
      </p>
      <button type="button" onClick={() => apply(slot, [removal(slot.path)])}>
        Remove
      </button>
      <Problems slot={{ ...slot, key: { ...slot.key, "x-control": "any" } }} />
    </div>
  );
}

export function Strays({ slot }: SlotProps): VNode {
  const known = keysOf(slot).map(nameOf);
  const strays = [...mapOf(slot.value).keys()].filter((name) => !known.includes(name));
  return (
    <>
      {strays.map((name) => (
        <Stray key={name} slot={child(slot, name, { title: name, "x-control": "any" })} />
      ))}
    </>
  );
}

/** The keys of a map. */
export function Keys({ slot, without }: SlotProps & { without?: string[] }): VNode {
  const { fields, offers } = useLayout(slot, without);
  return (
    <>
      <Strays slot={slot} />
      {fields}
      <Offers offers={offers} />
    </>
  );
}

function hasWrongShape(slot: Slot): boolean {
  const { key, value } = slot;
  const isBare = key["x-bare"] === true && !(value instanceof Object);
  const fits = key["x-control"] === "list" ? Array.isArray(value) : value instanceof Map;
  return isGiven(slot) && !fits && !isBare;
}

/** What is in a map, a list or a map by name, without its heading. */
export function Contents({ slot }: SlotProps): VNode {
  if (namesSharedFile(slot)) {
    return <SharedFileField slot={slot} />;
  }
  if (hasWrongShape(slot)) {
    return <Stray slot={slot} />;
  }
  return (
    <>
      <Problems slot={slot} />
      {slot.key["x-control"] === "map" ? <Keys slot={slot} /> : <Entries slot={slot} />}
    </>
  );
}

function Absent({ slot }: SlotProps): VNode {
  return (
    <div class="fold">
      <div class="fold-head">
        <button
          type="button"
          aria-label={`Add ${labelOf(slot)}`}
          onClick={() => addOptionalMap(slot)}
        >
          <Icon name="plus" />
          <b>{labelOf(slot)}</b> <small>{slot.key["x-absent"]}</small>
        </button>
        <Help slot={slot} />
      </div>
      <Problems slot={slot} />
    </div>
  );
}

function SectionMenu({ slot }: SlotProps): VNode {
  const actions = [
    slot.key["x-file"] === "yaml" && {
      label: "Take from a file…",
      run: () => attempt(() => chooseFileFor(slot)),
    },
    slot.value !== undefined && {
      label: slot.key["x-optional"] ? "Remove" : "Clear",
      run: () => apply(slot, [slot.clear]),
    },
  ];
  return (
    <>
      <Help slot={slot} />
      {actions.some(Boolean) && <Menu label={`More for ${labelOf(slot)}`} actions={actions} dots />}
    </>
  );
}

/** A map, a list or a map by name, under its heading. */
function Section({ slot }: SlotProps): VNode {
  if (slot.key["x-optional"] && slot.value === undefined) {
    return <Absent slot={slot} />;
  }
  return (
    <Fold
      title={labelOf(slot)}
      summary={summaryOf(slot.key["x-control"] === "map" ? childrenOf(slot) : [slot])}
      slots={[slot]}
      startsOpen={slot.key["x-show"] === "common" || isFresh(slot.path)}
      menu={<SectionMenu slot={slot} />}
    >
      <Contents slot={slot} />
    </Fold>
  );
}

function TextField({ slot }: SlotProps): VNode {
  return slot.key["x-refers"] ? <ReferenceField slot={slot} /> : <TypedField slot={slot} />;
}

export function Any({ slot }: SlotProps): VNode {
  const controls: Record<Control, FunctionComponent<SlotProps>> = {
    text: TextField,
    file: FileField,
    flag: FlagField,
    whole: TypedField,
    modifier: TypedField,
    amount: TypedField,
    modifiers: ModifiersField,
    word: WordField,
    words: WordsField,
    weights: WeightsField,
    map: Section,
    list: Section,
    named: Section,
    any: TypedField,
  };
  const Component = controls[slot.key["x-control"]];
  return <Component slot={slot} />;
}
