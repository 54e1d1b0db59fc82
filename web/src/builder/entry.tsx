// What every entry of a list or a map by name has: its name, its menu, and a way to add another.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Edit } from "../library/calls";
import type { Key } from "../library/schema";
import { asYaml, edited, quoted, type Path, type Tree } from "../library/tree";
import { change, notifyWithUndo, scenario } from "../store/current";
import { Icon } from "../ui/Icon";
import { Menu, type Action } from "../ui/Menu";
import { useTyping } from "./boxes";
import { forgetting } from "./campaign";
import { Refusal } from "./feedback";
import { Fold, type SlotProps } from "./Field";
import { freeName } from "./names";
import { renamed } from "./renames";
import { apply, labelOf, nameOf, sizeOf, type Slot } from "./slots";
import { firstValue } from "./values";

export interface EntryProps extends SlotProps {
  parent: Slot;
  index: number;
}

/** A list or a map by name, and the key of each of its entries. */
export interface EntriesProps extends SlotProps {
  entry: Key;
}

let fresh = "";

/** What has just been added is shown open, with its name ready to be typed over. */
export function markFresh(path: Path): void {
  fresh = path.join(".");
  setTimeout(() => (fresh = ""));
}

export function isFresh(path: Path): boolean {
  return fresh === path.join(".");
}

interface NameBoxProps extends SlotProps {
  label: string;
  /** The id of a datalist. */
  list?: string;
  /** What else changes with the name. */
  editsFor?: (name: string) => Edit[];
}

export function NameBox({ slot, label, list, editsFor }: NameBoxProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const { box, refusal } = useTyping(
    nameOf(slot),
    (before, typed) => {
      const edits = editsFor?.(typed) ?? [];
      return renamed(edits.length > 0 ? slot.write(before, edits) : before, slot, typed);
    },
    (taken) => freeName(slot.parent ?? slot, taken),
  );
  useLayoutEffect(() => {
    if (isFresh(slot.path)) {
      input.current?.focus();
      input.current?.select();
    }
  }, []);
  return (
    <>
      <input class="name" aria-label={label} autocomplete="off" list={list} ref={input} {...box} />
      <Refusal cause={refusal} />
    </>
  );
}

export function addition(slot: Slot, name: string, value: Tree): Edit {
  const key = slot.key["x-control"] === "list" ? "" : `${quoted(name)}: `;
  return { kind: "add", path: slot.path.join("."), argument: key + asYaml(value) };
}

function add(slot: Slot, stem: string, value: Tree): void {
  const name = freeName(slot, stem);
  markFresh([...slot.path, name]);
  apply(slot, [addition(slot, name, value)]);
}

export function hasRoom(slot: Slot): boolean {
  return sizeOf(slot) < (slot.key.maxItems ?? slot.key.maxProperties ?? Infinity);
}

export function AddButton({ slot, entry }: EntriesProps): VNode | null {
  const noun = entry.title.toLowerCase();
  return hasRoom(slot) ? (
    <button type="button" class="add" onClick={() => add(slot, entry.title, firstValue(entry))}>
      <Icon name="plus" />
      Add {/^[aeio]/.test(noun) ? "an" : "a"} {noun}
    </button>
  ) : null;
}

export function moving(slot: Slot, place: number): Edit {
  return { kind: "move", path: slot.path.join("."), argument: String(place + 1) };
}

export function removeEntry(slot: Slot): void {
  const before = scenario.value;
  change(slot.write({ ...before, text: edited(before.text, forgetting(slot)) }, [slot.clear]));
  notifyWithUndo(`Removed ${labelOf(slot)}.`);
}

interface EntryMenuProps extends EntryProps {
  more?: Action[];
  /** The value that a duplicate gets, if not the entry's own. */
  copy?: Tree;
}

export function EntryMenu({ slot, parent, index, more = [], copy }: EntryMenuProps): VNode {
  const move = (place: number): void => apply(slot, [moving(slot, place)]);
  const isOrdered = parent.key["x-refers"] === undefined;
  const actions = [
    ...more,
    isOrdered && index > 0 && { label: "Move up", run: () => move(index - 1) },
    isOrdered && index < sizeOf(parent) - 1 && { label: "Move down", run: () => move(index + 1) },
    hasRoom(parent) && {
      label: "Duplicate",
      run: () => add(parent, nameOf(slot), copy ?? slot.value ?? null),
    },
    { label: "Remove", run: () => removeEntry(slot) },
  ];
  return <Menu label={`More for ${labelOf(slot)}`} actions={actions} dots />;
}

interface NamedFoldProps extends EntryProps {
  summary: string;
  more?: Action[];
  children: ComponentChildren;
}

export function NamedFold({ summary, children, ...entry }: NamedFoldProps): VNode {
  const { slot, parent } = entry;
  const label = parent.key["x-refers"] === "round" ? slot.key.title : "Name";
  return (
    <Fold
      title={labelOf(slot)}
      summary={summary}
      slots={[slot]}
      startsOpen={isFresh(slot.path)}
      menu={<EntryMenu {...entry} />}
    >
      <label class="field half">
        <span class="label">{label}</span>
        <NameBox slot={slot} label={label} />
      </label>
      {children}
    </Fold>
  );
}
