// How a map's keys are laid out: the common ones and those in use are shown, and the rest are
// offered by the name of their group.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { holdsKeys } from "../library/schema";
import { Icon } from "../ui/Icon";
import type { Action } from "../ui/Menu";
import { markFresh } from "./entry";
import { hasMistake } from "./feedback";
import { isGiven, keysOf, labelOf, nameOf, type Slot } from "./slots";
import { addOptionalMap } from "./switching";

export type Slots = [Slot, ...Slot[]];

/** Keys that are shown or offered together. */
export interface Block {
  title: string;
  slots: Slots;
  /** A group of fields has a heading. A map or a list has its own, and a field its label. */
  isGroup: boolean;
}

export function grouped(slots: Slot[], nameFor: (slot: Slot) => string): Slots[] {
  const groups = new Map<string, Slots>();
  for (const slot of slots) {
    groups.set(nameFor(slot), [...(groups.get(nameFor(slot)) ?? []), slot] as Slots);
  }
  return [...groups.values()];
}

export function oneOf(slot: Slot): string {
  return slot.key["x-one-of"] ? `one of ${slot.key["x-one-of"]}` : nameOf(slot);
}

/** Keys of which only one may be given go where the first of them does. */
function blocksOf(slots: Slot[]): Block[] {
  const groupOf = (slot: Slot): string | undefined => {
    const group = slots.find((first) => oneOf(first) === oneOf(slot))?.key["x-group"];
    const hasFields = slots.some(({ key }) => key["x-group"] === group && !holdsKeys(key));
    return hasFields ? group : undefined;
  };
  return grouped(slots, (slot) => groupOf(slot) ?? oneOf(slot)).map((members) => {
    const group = groupOf(members[0]);
    return { title: group ?? labelOf(members[0]), slots: members, isGroup: group !== undefined };
  });
}

function isCommon({ slots }: Block): boolean {
  return slots.some(({ key }) => key["x-show"] !== "folded" && !key["x-optional"]);
}

function isAlwaysShown(block: Block): boolean {
  return isCommon(block) && !block.isGroup;
}

function isInUse({ slots }: Block): boolean {
  return slots.some((slot) => slot.value !== undefined || hasMistake(slot));
}

/** A map with no common keys shows them all. Of the common groups, one is enough to start with. */
function shownAtFirst(blocks: Block[]): Block[] {
  const groups = blocks.filter((block) => block.isGroup && isCommon(block));
  const lead = groups.some(isInUse) ? undefined : groups[0];
  return blocks.some(isCommon) ? blocks.filter((block) => block === lead) : blocks;
}

function isAbsentMap({ isGroup, slots: [first] }: Block): boolean {
  return !isGroup && first.key["x-optional"] === true && first.value === undefined;
}

export interface Layout {
  shown: Block[];
  /** The title of the block that was last asked for. */
  newest: string | undefined;
  offers: Action[];
}

/** What has once been shown stays, so that no field goes from under the user as he empties it;
 * another kind of army starts afresh. What he asks for comes last, where its button was. */
export function useLayout(slot: Slot, without: string[] = []): Layout {
  const keys = keysOf(slot).filter(({ key }) => key["x-show"] !== "hidden");
  const all = blocksOf(keys);
  const blocks = blocksOf(keys.filter((inner) => !without.includes(nameOf(inner))));
  const alternatives = keys.filter((inner) => inner.key["x-one-of"] && isGiven(inner));
  const titles = useMemo(
    () => new Set(shownAtFirst(all).map(({ title }) => title)),
    [alternatives.map(nameOf).join()],
  );
  const [asked, setAsked] = useState<string[]>([]);
  blocks
    .filter((block) => isInUse(block) || isAlwaysShown(block))
    .forEach(({ title }) => titles.add(title));
  const shown = blocks
    .filter((block) => titles.has(block.title) && !isAbsentMap(block))
    .sort((a, b) => asked.indexOf(a.title) - asked.indexOf(b.title));
  const open = (block: Block): void => {
    const [first] = block.slots;
    titles.add(block.title);
    setAsked([...asked.filter((title) => title !== block.title), block.title]);
    markFresh(first.path);
    if (isAbsentMap(block)) {
      addOptionalMap(first);
    }
  };
  return {
    shown,
    newest: asked.at(-1),
    offers: blocks
      .filter((block) => !shown.includes(block))
      .map((block) => ({ label: block.title, run: () => open(block) })),
  };
}

export function Offers({ offers }: { offers: Action[] }): VNode | null {
  return offers.length > 0 ? (
    <div class="chips offers full">
      {offers.map(({ label, run }) => (
        <button
          key={label}
          type="button"
          class="chip more"
          aria-label={`Add ${label}`}
          onClick={run}
        >
          <Icon name="plus" />
          {label}
        </button>
      ))}
    </div>
  ) : null;
}
