// Events and variants. Each is a name and some changes, and each change has the control of the key
// that it changes, after a choice of what to do to that key.

import type { VNode } from "preact";
import { call } from "../library";
import { Mistake, type Edit } from "../library/calls";
import { entryKey, holdsKeys, isListOfNames, isNumeric, type Key } from "../library/schema";
import { asText, asYaml, at, edited, listOf, mapOf, readTree } from "../library/tree";
import { removal, setting, treeOfText, type Path, type Tree } from "../library/tree";
import { change, notifyWithUndo, scenario } from "../store/current";
import { IconButton } from "../ui/Icon";
import { attempt } from "../ui/notice";
import { useTyping } from "./boxes";
import { wordsFor } from "./choices";
import { AddButton, addition, moving, NamedFold, type EntryProps } from "./entry";
import { Problems, Refusal } from "./feedback";
import type { SlotProps } from "./Field";
import { Any, Contents } from "./Keys";
import { freeName, namesOfUnits } from "./names";
import { Picker, pickOf, settings, shortPath, type Pick } from "./Picker";
import { allSlots, apply, armyNames, armyOf, child, entriesOf, isGiven, keysOf } from "./slots";
import { labelOf, nameOf, root, siblingsOf, topSlot, type Slot, type Writer } from "./slots";
import { assignment } from "./trials";
import { amountOf, firstValue, sameName, valueText } from "./values";

// What a change is about

function entryOf(list: Slot, name: string): Slot | undefined {
  const entry = entryKey(list.key);
  return entry && child(list, name, entry, name);
}

/** A PATH may also lead to a new entry, or to a unit of a roster, for which the form has no slot. */
function slotAt(written: string): Slot | undefined {
  const path = written.replace(/^armies\./i, "");
  const slot = allSlots.value.find((known) => sameName(shortPath(known), path));
  const list = allSlots.value.findLast((known) => {
    const start = `${shortPath(known)}.`;
    return known.key["x-defines"] && sameName(path.slice(0, start.length), start);
  });
  if (slot ?? !list) {
    return slot;
  }
  const rest = path.slice(shortPath(list).length + 1);
  const [, name = rest, key = ""] = /^(.+)\.([^.]+)$/.exec(rest) ?? [];
  const owner = entryOf(list, name);
  const inner = owner && keysOf(owner).find((own) => sameName(nameOf(own), key));
  return inner ?? entryOf(list, rest);
}

/** A bare number for a unit is about its count. */
function targetOf(change: Slot): Slot | undefined {
  const slot = slotAt(nameOf(change));
  const meant = slot && keysOf(slot).find((own) => nameOf(own) === slot.key["x-shorthand"]);
  const isBare = isGiven(change) && !(change.value instanceof Object);
  return meant && isBare && isNumeric(meant.key) ? meant : slot;
}

function isEntry({ parent }: Slot): boolean {
  return parent?.key["x-defines"] !== undefined;
}

// What it does

const VERBS = {
  set: "Set to",
  add: "Add",
  subtract: "Subtract",
  times: "Multiply by",
  remove: "Take away",
  clear: "Clear",
};

type Verb = keyof typeof VERBS;

function takesWords({ key }: Slot): boolean {
  return key["x-control"] === "words" || isListOfNames(key);
}

/** A number can be worked on only if it has a value to start from. */
function verbsFor(target: Slot): Verb[] {
  const { key, parent } = target;
  if (takesWords(target)) {
    return ["add", "remove", "set"];
  }
  const isInRoster = parent !== undefined && isEntry(parent) && !isGiven(parent);
  const hasValue = isGiven(target) || key.default !== undefined || isInRoster;
  const isNumber = key["x-control"] === "modifiers" || (isNumeric(key) && hasValue);
  const canGo = isGiven(target) && !target.isRequired && !key["x-one-of"];
  const sums: Verb[] = isNumber ? ["add", "subtract", "times"] : [];
  return [...sums, "set", ...(canGo ? (["clear"] as const) : [])];
}

/** What an event starts with. Nothing can be added to a number that is near its limit. */
function firstVerb(target: Slot): Verb {
  const [verb = "set"] = verbsFor(target);
  const sum = amountOf(target.value ?? target.key.default) + Number(firstOperand(verb, target));
  return verb === "add" && sum > (target.key.maximum ?? Infinity) ? "subtract" : verb;
}

function parsed({ value }: Slot, target: Slot | undefined): { verb: Verb; operand: string } {
  const pattern = /^(add|subtract|times|remove) +(.+)$/i;
  const [, word = "", operand = ""] = pattern.exec(typeof value === "string" ? value : "") ?? [];
  const verb = word.toLowerCase() as Verb;
  const isOperation = word && (!target || !holdsKeys(target.key));
  return { verb: value === null ? "clear" : isOperation ? verb : "set", operand };
}

/** A tenth of a count, or else 1; and of words, the first that would make a difference. */
function firstOperand(verb: Verb, target: Slot): string {
  if (takesWords(target)) {
    const present = listOf(target.value).map(asText);
    const words = wordsFor(target).map(({ word }) => word);
    return words.find((word) => present.includes(word) === (verb === "remove")) ?? words[0] ?? "";
  }
  const present = amountOf(target.value ?? target.key.default) || 0;
  const tenth = Number((present / 10).toPrecision(1));
  const isFactor = target.key["x-control"] === "amount" && target.key.default === 1;
  return verb === "times" ? "1.5" : String(isFactor ? tenth : Math.max(1, tenth));
}

function firstValueFor(verb: Verb, target: Slot): Tree {
  if (verb === "set") {
    const reference = target.key["x-refers"] && !holdsKeys(target.key) && wordsFor(target)[0];
    return target.value ?? (reference ? reference.word : firstValue(target.key));
  }
  return verb === "clear" ? null : `${verb} ${firstOperand(verb, target)}`;
}

/** The editor takes `null` for a removal, so a change that says `null` is added anew. */
function rewriting({ slot, parent, index }: EntryProps, value: Tree): Edit[] {
  return value === null
    ? [removal(slot.path), addition(parent, nameOf(slot), null), moving(slot, index)]
    : [setting(slot.path, value)];
}

// Its value, as a slot for the controls

/** A scenario that has nothing but this value for the target, and the path of the value in it. */
function alone(target: Slot, value: Tree): { text: string; path: Path } {
  let [tree, path]: [Tree, string[]] = [value, []];
  for (let inner = target; inner.parent; inner = inner.parent) {
    const isItem = inner.parent.key["x-control"] === "list";
    tree = isItem ? [tree] : new Map([[nameOf(inner), tree]]);
    path = [isItem ? "1" : nameOf(inner), ...path];
  }
  const armies = new Map(armyNames().map((name) => [name, mapOf(null)]));
  const rules = at(root.value?.value, ["rules"]) ?? null;
  const top = new Map<string, Tree>([["rules", rules], ["armies", armies], ...mapOf(tree)]);
  return { text: asYaml(top), path };
}

/** A change's value is as it was typed. The library spells it out, and edits inside it, once it stands
 * in its target's place. */
function inPlace({ slot }: EntryProps, target: Slot, edits: Edit[] = []): Tree {
  const { text, path } = alone(target, slot.value ?? null);
  const start = slot.path.join(".").length;
  const moved = edits.map((edit) => ({ ...edit, path: path.join(".") + edit.path.slice(start) }));
  const tree = readTree({ name: "", text: edited(text, moved), files: [] });
  return (tree instanceof Mistake ? slot.value : at(tree, path)) ?? null;
}

function valueSlot(props: EntryProps, target: Slot): Slot {
  const { slot } = props;
  const write: Writer = (before, edits) => {
    const value = inPlace(props, target, edits);
    const isTypedOver = value === null && !holdsKeys(target.key) && !takesWords(target);
    return isTypedOver
      ? before
      : slot.write(before, rewriting(props, value ?? firstValue(target.key)));
  };
  return { ...slot, value: inPlace(props, target), write, stays: true };
}

/** What follows the verb. Emptying a number makes it one that changes nothing. */
function operandSlot({ slot }: EntryProps, target: Slot, verb: Verb, operand: string): Slot {
  const isWords = takesWords(target);
  const write: Writer = (before, [edit]) => {
    const given = treeOfText(`operand: ${edit?.argument ?? ""}`).get("operand");
    const text = listOf(given).map(asText).join(", ");
    if (isWords && !text) {
      throw new Error("tick another first, or remove this change");
    }
    const nothing = verb === "times" ? 1 : 0;
    return slot.write(before, [setting(slot.path, `${verb} ${text || nothing}`)]);
  };
  const number: Key = { title: target.key.title, "x-control": "amount" };
  const words = operand.split(",").map((word) => word.trim());
  return { ...slot, key: isWords ? target.key : number, value: isWords ? words : operand, write };
}

// The controls

function VerbChoice({ target, verb, ...props }: EntryProps & { target: Slot; verb: Verb }): VNode {
  const choose = (chosen: Verb): void => {
    const { operand } = parsed(props.slot, target);
    const keeps = [verb, chosen].every((one) => one === "add" || one === "subtract");
    const value = keeps ? `${chosen} ${operand}` : firstValueFor(chosen, target);
    apply(props.slot, rewriting(props, value));
  };
  return (
    <select
      aria-label="What to do"
      value={verb}
      onChange={({ currentTarget }) => choose(currentTarget.value as Verb)}
    >
      {[...new Set([...verbsFor(target), verb])].map((one) => (
        <option value={one}>{one === "clear" && isEntry(target) ? "Is gone" : VERBS[one]}</option>
      ))}
    </select>
  );
}

/** The name of a unit, a hero or a force that the change brings in. */
function NewcomerName({ slot, target }: SlotProps & { target: Slot }): VNode {
  const { box, refusal } = useTyping(nameOf(target), (before, typed) => {
    const path = `${shortPath(target.parent ?? target)}.${typed}`;
    if (typed === "" || isGiven(slotAt(path) ?? target)) {
      throw new Error(typed ? `the army has ${typed} already` : "this needs a name");
    }
    return slot.write(before, [{ kind: "rename", path: slot.path.join("."), argument: path }]);
  });
  return (
    <>
      <input aria-label="Newcomer's name" autocomplete="off" {...box} />
      <Refusal cause={refusal} />
    </>
  );
}

function ChangeControls({ target, ...props }: EntryProps & { target: Slot }): VNode {
  const { slot } = props;
  const { verb, operand } = parsed(slot, target);
  const base =
    verb === "set" ? valueSlot(props, target) : operandSlot(props, target, verb, operand);
  const shown: Slot = {
    ...base,
    key: { ...(verb === "set" ? target : base).key, "x-show": "common" },
    trail: [verb === "set" || takesWords(target) ? pickOf(target).label : "Amount"],
    clear: removal(slot.path),
    isRequired: true,
    changes: target.path,
  };
  const isNewcomer = isEntry(target) && !isGiven(target) && verb === "set";
  const isMap = holdsKeys(target.key);
  return (
    <>
      {isNewcomer ? (
        <NewcomerName slot={slot} target={target} />
      ) : (
        <VerbChoice {...props} target={target} verb={verb} />
      )}
      {verb !== "clear" && (
        <div class={isMap ? "fields whole" : "fields operand"}>
          {isMap ? <Contents slot={shown} /> : <Any slot={shown} />}
        </div>
      )}
    </>
  );
}

function Change(props: EntryProps): VNode {
  const { slot } = props;
  const target = targetOf(slot);
  const label = target ? pickOf(target).label : nameOf(slot);
  const now = target && !holdsKeys(target.key) && valueText(target.key, target.value);
  return (
    <div class="change" role="group" aria-label={label}>
      <p>
        {label} {now && <small>(now {now})</small>}
      </p>
      <IconButton
        icon="close"
        label={`Remove ${label}`}
        onClick={() => apply(slot, [removal(slot.path)])}
      />
      {target ? (
        <ChangeControls {...props} target={target} />
      ) : (
        <div class="fields whole">
          <Any slot={{ ...slot, trail: ["Value"] }} />
        </div>
      )}
    </div>
  );
}

function summaryOf(change: Slot): string {
  const target = targetOf(change);
  const { verb, operand } = parsed(change, target);
  const { key } = target ?? change;
  const words = {
    set: change.value instanceof Map ? "" : valueText(key, change.value),
    add: `+ ${valueText({ ...key, default: undefined }, operand)}`,
    subtract: `− ${operand}`,
    times: `× ${operand}`,
    remove: `− ${valueText(key, operand)}`,
    clear: target && isEntry(target) ? "gone" : "cleared",
  };
  return `${target ? pickOf(target).label : nameOf(change)} ${words[verb]}`;
}

// What can be added

/** Its trial is the value that the change starts with. */
type Offer = Required<Pick>;

/** Whether a new unit, hero or force can stand in this list. */
function takesNewcomers(list: Slot): boolean {
  const kind = list.key["x-defines"] ?? "";
  const hasRoster = siblingsOf(list).some((one) => one.key["x-file"] === "roster" && isGiven(one));
  const isInUse = isGiven(list) || kind === "character" || (kind === "unit" && hasRoster);
  return ["unit", "character", "force"].includes(kind) && holdsKeys(list.key) && isInUse;
}

function rosterCounts(list: Slot): Slot[] {
  const names =
    list.key["x-defines"] === "unit" && !isGiven(list) ? namesOfUnits(armyOf(list)) : [];
  return names.flatMap((name) => keysOf(entryOf(list, name) ?? list).slice(0, 1));
}

/** An event adds to what is there, so that it goes together with others. A variant sets it. */
function offersFor(isEvent: boolean): Offer[] {
  const lists = allSlots.value.filter(takesNewcomers);
  const wholes = allSlots.value.filter(
    (slot) =>
      slot.path[0] !== "happened" &&
      (isListOfNames(slot.key) || (slot.key["x-file"] === "yaml" && isGiven(slot))),
  );
  const changes = [...settings(), ...lists.flatMap(rosterCounts), ...wholes]
    .filter(
      (slot) => !(slot.key["x-refers"] ?? isListOfNames(slot.key)) || wordsFor(slot).length > 0,
    )
    .map((slot) => {
      const verb = isEvent || !isGiven(slot.parent ?? slot) ? firstVerb(slot) : "set";
      return { ...pickOf(slot), trial: () => firstValueFor(verb, slot) };
    });
  const newcomers = lists.flatMap((list) => {
    const slot = entryOf(list, freeName(list, entryKey(list.key)?.title ?? ""));
    const label = `${slot?.trail.slice(0, -1).join(", ") ?? ""}: a new ${slot?.key.title.toLowerCase() ?? ""}`;
    return slot ? [{ ...pickOf(slot), label, trial: () => firstValue(slot.key) }] : [];
  });
  const departures = allSlots.value
    .filter((slot) => isEntry(slot) && slot.path[0] === "armies" && slot.path.length > 2)
    .map((slot) => ({
      ...pickOf(slot),
      label: `${pickOf(slot).label} is gone`,
      trial: () => null,
    }));
  return [...newcomers, ...departures, ...changes];
}

function AddChange({ slot, isEvent }: SlotProps & { isEvent: boolean }): VNode {
  const taken = entriesOf(slot).map((one) => shortPath(targetOf(one) ?? one));
  const offers = offersFor(isEvent).filter(({ value }) => !taken.includes(value));
  const add = (path: string): void => {
    const offer = offers.find(({ value }) => value === path);
    apply(slot, offer ? [addition(slot, path, offer.trial())] : []);
  };
  return <Picker label="Add a change" none="Add a change…" picks={offers} onPick={add} />;
}

// Events and variants

function adopt(slot: Slot): void {
  const set = entriesOf(slot).map((one) => assignment(nameOf(one), asYaml(one.value ?? null)));
  const text = call("apply", { scenario: { ...scenario.value, set } });
  change({ ...scenario.value, text: edited(text, [slot.clear]) });
  notifyWithUndo(`${labelOf(slot)} is now the scenario itself.`);
}

function Happened({ slot }: SlotProps): VNode {
  const list = topSlot("happened");
  const names = listOf(list?.value).map(asText);
  const others = names.filter((name) => !sameName(name, nameOf(slot)));
  const tick = (isOn: boolean): void => {
    const next = isOn ? [...others, nameOf(slot)] : others;
    apply(slot, [next.length > 0 ? setting(["happened"], next) : removal(["happened"])]);
  };
  return (
    <div class="field half flag">
      <label>
        <input
          type="checkbox"
          checked={others.length < names.length}
          onChange={({ currentTarget }) => tick(currentTarget.checked)}
        />
        It has happened
      </label>
    </div>
  );
}

function ChangeSet(props: EntryProps): VNode {
  const { slot, parent } = props;
  const changes = entriesOf(slot);
  const isEvent = parent.key["x-defines"] === "event";
  const adopting = { label: "Make it the scenario", run: () => attempt(() => adopt(slot)) };
  return (
    <NamedFold
      {...props}
      summary={changes.map(summaryOf).join(" · ")}
      more={changes.length > 0 && !isEvent ? [adopting] : []}
    >
      {isEvent && <Happened slot={slot} />}
      <Problems slot={{ ...slot, key: { ...slot.key, "x-control": "any" } }} />
      <div class="entries full">
        {changes.map((one, index) => (
          <Change slot={one} parent={slot} index={index} />
        ))}
        <AddChange slot={slot} isEvent={isEvent} />
      </div>
    </NamedFold>
  );
}

/** The events, the variants or the expectations, without their heading. */
export function WhatIfs({ slot }: SlotProps): VNode {
  const entry = entryKey(slot.key);
  if (!entry || !slot.key["x-defines"] || (isGiven(slot) && !(slot.value instanceof Map))) {
    return <Contents slot={slot} />;
  }
  return (
    <div class="entries full">
      <Problems slot={slot} />
      {entriesOf(slot).map((inner, index) => (
        <ChangeSet slot={inner} parent={slot} index={index} />
      ))}
      <AddButton slot={slot} entry={entry} />
    </div>
  );
}
