// Draws any slot, by the control that the schema gives its key.

import type { FunctionComponent, VNode } from "preact";
import { holdsKeys, type Control } from "../library/schema";
import { asText, mapOf, removal, setting } from "../library/tree";
import { attempt } from "../ui/notice";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { Alternatives } from "./Alternatives";
import { ModifiersField, TypedField } from "./boxes";
import { FlagField, ReferenceField, WeightsField, WordField, WordsField } from "./choices";
import { Entries } from "./Entries";
import { isFresh, markFresh } from "./entry";
import { Help, type SlotProps } from "./Field";
import { FileField, SharedFileField } from "./FileField";
import { chooseFileFor } from "./files";
import { Fold } from "./Fold";
import { Problems } from "./Problems";
import { namesSharedFile } from "./shared-file";
import { apply, child, childrenOf, isGiven, keysOf, labelOf, nameOf, type Slot } from "./slots";
import { firstValue, summaryOf } from "./values";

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

/** One key, or several of which only one may be given. */
type Choices = [Slot, ...Slot[]];

function choicesAmong(slots: Slot[]): Choices[] {
  const sets = new Map<string, Choices>();
  for (const slot of slots) {
    const name = slot.key["x-one-of"] ? `one of ${slot.key["x-one-of"]}` : nameOf(slot);
    sets.set(name, [...(sets.get(name) ?? []), slot] as Choices);
  }
  return [...sets.values()];
}

function drawn(set: Choices): VNode {
  const key = nameOf(set[0]);
  return set.length > 1 ? <Alternatives key={key} slots={set} /> : <Any key={key} slot={set[0]} />;
}

function isCommon({ key }: Slot): boolean {
  return key["x-show"] !== "folded";
}

/** Each group is a fold. Of the keys without one, the common ones are in plain view. */
function foldOf([first]: Choices): string | undefined {
  const own = holdsKeys(first.key) ? labelOf(first) : "More";
  return first.key["x-group"] ?? (isCommon(first) ? undefined : own);
}

/** The groups whose common keys are in use, or else the first that has common keys. */
function foldsOpenAtFirst(slots: Slot[]): (string | undefined)[] {
  const grouped = slots.filter((slot) => isCommon(slot) && slot.key["x-group"]);
  const used = grouped.filter(isGiven);
  return (used.length > 0 ? used : grouped.slice(0, 1)).map(({ key }) => key["x-group"]);
}

/** Maps and lists are folds already, and need none around them. */
function Folded({
  title,
  sets,
  isOpen,
}: {
  title: string;
  sets: Choices[];
  isOpen: boolean;
}): VNode {
  const slots = sets.flat();
  if (slots.every((slot) => holdsKeys(slot.key))) {
    return <>{sets.map(drawn)}</>;
  }
  return (
    <Fold title={title} summary={summaryOf(slots)} slots={slots} startsOpen={isOpen}>
      {sets.map(drawn)}
    </Fold>
  );
}

/** The keys of a map: the common ones, and then the rest folded away. */
export function Keys({ slot, without = [] }: SlotProps & { without?: string[] }): VNode {
  const known = keysOf(slot);
  const sets = choicesAmong(
    known.filter((inner) => inner.key["x-show"] !== "hidden" && !without.includes(nameOf(inner))),
  );
  const folds = [...new Set(sets.map(foldOf))].filter((title) => title !== undefined);
  return (
    <>
      <Strays slot={slot} />
      {sets.filter((set) => foldOf(set) === undefined).map(drawn)}
      {folds.map((title) => (
        <Folded
          key={title}
          title={title}
          sets={sets.filter((set) => foldOf(set) === title)}
          isOpen={foldsOpenAtFirst(known).includes(title)}
        />
      ))}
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
  const add = (): void => {
    markFresh(slot.path);
    apply(slot, [setting(slot.path, firstValue(slot.key))]);
  };
  return (
    <div class="fold">
      <div class="fold-head">
        <button type="button" aria-label={`Add ${labelOf(slot)}`} onClick={add}>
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
