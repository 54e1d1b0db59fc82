// A variant: each of its changes has the control of the key that it changes.

import type { VNode } from "preact";
import type { Edit } from "../library/calls";
import { entryKey } from "../library/schema";
import { asYaml, at, edited, mapOf, removal, treeOfText, type Tree } from "../library/tree";
import { notifyWithUndo, scenario } from "../store/current";
import { IconButton } from "../ui/Icon";
import { AddButton, addition, NamedFold, type EntryProps } from "./entry";
import { Problems } from "./feedback";
import type { SlotProps } from "./Field";
import { Any, Contents } from "./Keys";
import { Picker, pickOf, settings, shortPath } from "./Picker";
import {
  allSlots,
  apply,
  entriesOf,
  isGiven,
  labelOf,
  nameOf,
  type Slot,
  type Writer,
} from "./slots";
import { firstValue, sameName, valueText } from "./values";

function targetOf(change: Slot): Slot | undefined {
  const path = nameOf(change).replace(/^armies\./i, "");
  return allSlots.value.find((slot) => sameName(shortPath(slot), path));
}

function making(change: Slot): Edit {
  return { kind: "set", path: nameOf(change), argument: asYaml(change.value ?? null) };
}

/** A variant's values are as they were typed. The library spells one out once it is in its place. */
function spelledOut(change: Slot, target: Slot): Tree | undefined {
  try {
    return at(treeOfText(edited(scenario.value.text, [making(change)])), target.path);
  } catch {
    return change.value;
  }
}

/** Emptying a change makes it one that clears its key. */
function writerFor({ slot, parent, index }: EntryProps): Writer {
  const path = slot.path.join(".");
  const clearing: Edit[] = [
    removal(slot.path),
    addition(parent, nameOf(slot), null),
    { kind: "move", path, argument: String(index + 1) },
  ];
  return (before, edits) =>
    slot.write(
      before,
      edits.flatMap((edit) => (edit.kind === "remove" && edit.path === path ? clearing : edit)),
    );
}

function Change(props: EntryProps): VNode {
  const { slot } = props;
  const target = targetOf(slot);
  const label = target ? pickOf(target).label : nameOf(slot);
  const value = target ? spelledOut(slot, target) : slot.value;
  const key = { ...(target ?? slot).key, "x-show": "common" as const };
  const shown = {
    ...slot,
    key,
    value,
    trail: [label],
    clear: removal(slot.path),
    write: writerFor(props),
    changes: target?.path,
  };
  return (
    <div class="item">
      <div class="fields single">
        <Any slot={shown} />
      </div>
      <IconButton
        icon="close"
        label={`Remove ${label}`}
        onClick={() => apply(slot, [removal(slot.path)])}
      />
    </div>
  );
}

function summaryOf(change: Slot): string {
  const target = targetOf(change);
  const value =
    change.value instanceof Object ? "" : valueText((target ?? change).key, change.value);
  return `${target ? pickOf(target).label : nameOf(change)} ${change.value === null ? "cleared" : value}`;
}

function Variant(props: EntryProps): VNode {
  const { slot } = props;
  const changes = entriesOf(slot);
  const changed = changes.map(targetOf);
  const wholes = allSlots.value.filter((inner) => inner.key["x-file"] === "yaml" && isGiven(inner));
  const free = [...settings(), ...wholes].filter((setting) => !changed.includes(setting));
  const add = (path: string): void => {
    const target = free.find((setting) => shortPath(setting) === path);
    apply(slot, target ? [addition(slot, path, target.value ?? firstValue(target.key))] : []);
  };
  const adopt = (): void => {
    apply(slot, [...changes.map(making), slot.clear]);
    notifyWithUndo(`${labelOf(slot)} is now the scenario itself.`);
  };
  const more = mapOf(slot.value).size > 0 ? [{ label: "Make it the scenario", run: adopt }] : [];
  return (
    <NamedFold {...props} summary={changes.map(summaryOf).join(" · ")} more={more}>
      <Problems slot={slot} />
      <div class="entries full">
        {changes.map((change, index) => (
          <Change slot={change} parent={slot} index={index} />
        ))}
        <Picker label="Add a change" none="Add a change…" picks={free.map(pickOf)} onPick={add} />
      </div>
    </NamedFold>
  );
}

function ChangeSets({ slot }: SlotProps): VNode {
  const entry = entryKey(slot.key);
  return (
    <div class="entries full">
      <Problems slot={slot} />
      {entriesOf(slot).map((inner, index) => (
        <Variant slot={inner} parent={slot} index={index} />
      ))}
      {entry && <AddButton slot={slot} entry={entry} />}
    </div>
  );
}

/** The events, the variants or the expectations, without their heading. */
export function WhatIfs({ slot }: SlotProps): VNode {
  const isSets = slot.key["x-defines"] && (!isGiven(slot) || slot.value instanceof Map);
  return isSets ? <ChangeSets slot={slot} /> : <Contents slot={slot} />;
}
