// How a map's keys are laid out: the common ones and those in use are shown, and the rest are
// offered by the name of their group.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { holdsKeys } from "../library/schema";
import { Icon } from "../ui/Icon";
import type { Action } from "../ui/Menu";
import { Alternatives } from "./Alternatives";
import { markFresh } from "./entry";
import { Any, Contents } from "./Keys";
import { hasMistake } from "./Problems";
import { addOptionalMap } from "./replacing";
import { isGiven, keysOf, labelOf, nameOf, type Slot } from "./slots";

type Slots = [Slot, ...Slot[]];

/** Keys that are shown or offered together. */
interface Block {
  title: string;
  slots: Slots;
  /** A group of fields has a heading. A map or a list has its own, and a field its label. */
  isGroup: boolean;
}

function grouped(slots: Slot[], nameFor: (slot: Slot) => string): Slots[] {
  const groups = new Map<string, Slots>();
  for (const slot of slots) {
    groups.set(nameFor(slot), [...(groups.get(nameFor(slot)) ?? []), slot] as Slots);
  }
  return [...groups.values()];
}

function oneOf(slot: Slot): string {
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

function drawn(set: Slots): VNode {
  const key = nameOf(set[0]);
  return set.length > 1 ? <Alternatives key={key} slots={set} /> : <Any key={key} slot={set[0]} />;
}

/** Fields come before maps and lists, and a map that has the group's name needs no heading. */
function Group({ block: { title, slots } }: { block: Block }): VNode {
  const isNamesake = (slot: Slot): boolean => holdsKeys(slot.key) && labelOf(slot) === title;
  const others = slots
    .filter((slot) => !isNamesake(slot))
    .sort((a, b) => Number(holdsKeys(a.key)) - Number(holdsKeys(b.key)));
  return (
    <div class="fields group full" role="group" aria-label={title}>
      <p class="group-title full">{title}</p>
      {slots.filter(isNamesake).map((slot) => (
        <Contents slot={slot} />
      ))}
      {grouped(others, oneOf).map(drawn)}
    </div>
  );
}

/** A block that has just been asked for takes the focus from the button that asked, which is gone. */
function Shown({ block, isNew }: { block: Block; isNew: boolean }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (isNew) {
      element.current
        ?.querySelector<HTMLElement>("input, select, button:not(.help, [tabindex])")
        ?.focus();
    }
  }, [isNew]);
  return (
    <div class="block" ref={element}>
      {block.isGroup ? <Group block={block} /> : drawn(block.slots)}
    </div>
  );
}

function isAbsentMap({ isGroup, slots: [first] }: Block): boolean {
  return !isGroup && first.key["x-optional"] === true && first.value === undefined;
}

export interface Layout {
  fields: VNode[];
  offers: Action[];
}

/** What has once been shown stays, so that no field goes from under the user as he empties it;
 * another kind of army starts afresh. What he asks for comes last, where its button was. */
export function useLayout(slot: Slot, without: string[] = []): Layout {
  const all = blocksOf(keysOf(slot).filter(({ key }) => key["x-show"] !== "hidden"));
  const blocks = all.filter(({ slots: [first] }) => !without.includes(nameOf(first)));
  const alternatives = keysOf(slot).filter((inner) => inner.key["x-one-of"] && isGiven(inner));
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
    fields: shown.map((block) => (
      <Shown key={block.title} block={block} isNew={block.title === asked.at(-1)} />
    )),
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
