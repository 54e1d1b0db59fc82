// The controls that are chosen from: menus, ticks and chips.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Edit } from "../library/calls";
import { isNumeric, type Key, type Word } from "../library/schema";
import { asText, at, listOf, mapOf, setting, type Tree } from "../library/tree";
import { change, notifyWithUndo, scenario } from "../store/current";
import type { Scenario } from "../store/scenario";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/notice";
import { TypedField } from "./boxes";
import { hasMistake, Problems } from "./feedback";
import { Field, FieldGroup, Help, type SlotProps } from "./Field";
import { namesFor } from "./names";
import { allSlots, apply, child, isGiven, keysOf, labelOf, nameOf, type Slot } from "./slots";
import { switchRules } from "./switching";
import { refusedAmong } from "./trials";
import { absentText, firstValue } from "./values";

/** What is written but is none of the words is shown too, so that it can be put right. */
function withStrays(words: Word[], written: string[]): Word[] {
  const strays = written.filter((text) => text && !words.some(({ word }) => word === text));
  return [...words, ...strays.map((word) => ({ word, label: word }))];
}

/** The one who challenges or defends, and the one whom he challenges, if they lack duel figures. */
function unarmedFor(slot: Slot, named: string): Slot[] {
  const key = slot.key.items ?? slot.key;
  const isFoe = (character: Slot): boolean =>
    key["x-side"] === "foe" && (at(character.value, ["name"]) ?? nameOf(character)) === named;
  const isOwner = ({ path }: Slot): boolean => path.join() === slot.parent?.path.join();
  return named && key["x-refers"] === "character" && !slot.changes
    ? allSlots.value
        .filter((duel) => nameOf(duel) === "duel" && !isGiven(duel))
        .flatMap(({ parent }) => (parent && (isOwner(parent) || isFoe(parent)) ? parent : []))
    : [];
}

const ORDINARY_HP = 40;

/** Makes the edit. If that may lead to a duel, those in it get ordinary figures to start from. */
function pick(slot: Slot, edit: Edit, word: string): void {
  const unarmed = unarmedFor(slot, word);
  const arm = (before: Scenario, character: Slot): Scenario => {
    const lacking = keysOf(character).filter(
      (own) => ["hp", "duel"].includes(nameOf(own)) && !isGiven(own),
    );
    return character.write(
      before,
      lacking.map(({ path, key }) => setting(path, isNumeric(key) ? ORDINARY_HP : firstValue(key))),
    );
  };
  attempt(() => change(slot.write(unarmed.reduce(arm, scenario.value), [edit])));
  if (unarmed.length > 0) {
    const names = unarmed.map((one) => asText(at(one.value, ["name"])) || labelOf(one));
    notifyWithUndo(
      `Gave ${names.join(" and ")} ordinary figures for a duel. Put in the real ones.`,
    );
  }
}

interface ChoiceProps extends SlotProps {
  words: Word[];
  chosen?: string;
  /** What to write for a word, if not the word. */
  valueFor?: (word: string) => Tree;
}

/** The empty choice clears the key, and so does the default, except at the top of a scenario. */
function Choice({ slot, words, chosen = asText(slot.value), valueFor }: ChoiceProps): VNode {
  const mustBeSaid = !isGiven(slot) && hasMistake(slot);
  const usual = slot.inherits || mustBeSaid ? "" : asText(slot.key.default);
  const choose = (word: string): void => {
    const clears = word === "" || (word === usual && slot.path.length > 1);
    if (slot.path.join() === "rules") {
      attempt(() => switchRules(word));
    } else {
      pick(slot, clears ? slot.clear : setting(slot.path, valueFor?.(word) ?? word), word);
    }
  };
  const nothing = slot.inherits
    ? absentText(slot)
    : (slot.key["x-absent"] ?? (mustBeSaid ? "Choose…" : "None"));
  return (
    <Field
      slot={slot}
      width={
        [nothing, ...words.map(({ label }) => label)].some(({ length }) => length > 28)
          ? "full"
          : "half"
      }
    >
      {(ties) => (
        <select
          value={chosen || usual}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
          {...ties}
        >
          {usual === "" && !(slot.isRequired && chosen) && <option value="">{nothing}</option>}
          {withStrays(words, [chosen]).map(({ word, label }) => (
            <option value={word}>{label}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function WordField({ slot }: SlotProps): VNode {
  return <Choice slot={slot} words={slot.key["x-words"] ?? []} />;
}

/** The names that a key can refer to, but for its owner's, and then any words that it takes. */
export function wordsFor(slot: Slot): Word[] {
  const key = slot.key.items ?? slot.key;
  const owner = at(slot.parent?.value, ["name"]) ?? (slot.changes ?? slot.path).at(-2);
  const isOwner = (name: string): boolean => key["x-refers"] === "character" && name === owner;
  const names = key["x-refers"] ? namesFor(slot).filter((name) => !isOwner(name)) : [];
  return [
    ...names.map((word) => ({ word, label: word })),
    ...(key["x-words"] ?? slot.key["x-words"] ?? []),
  ];
}

export function ReferenceField({ slot }: SlotProps): VNode {
  return <Choice slot={slot} words={wordsFor(slot)} />;
}

const YES_AND_NO = [
  { word: "true", label: "Yes" },
  { word: "false", label: "No" },
];

export function FlagField({ slot }: SlotProps): VNode | null {
  const usual = slot.key.default === true;
  const path = slot.path.join(".");
  const isFixed = useMemo(
    () => usual && !slot.changes && refusedAmong([{ path, value: false }]).length > 0,
    [path],
  );
  if (isFixed && !isGiven(slot)) {
    return null;
  }
  if (slot.inherits || (isGiven(slot) && typeof slot.value !== "boolean")) {
    return <Choice slot={slot} words={YES_AND_NO} />;
  }
  const tick = (isOn: boolean): void =>
    apply(slot, [isOn === usual ? slot.clear : setting(slot.path, isOn)]);
  return (
    <>
      <div class="field half flag">
        <label>
          <input
            type="checkbox"
            checked={slot.value === true || (!isGiven(slot) && usual)}
            onChange={({ currentTarget }) => tick(currentTarget.checked)}
          />
          {labelOf(slot)}
        </label>
        <Help slot={slot} />
      </div>
      <Problems slot={slot} />
    </>
  );
}

const MIX: Word = { word: "a mix", label: "A mix, by weight" };

/** One word, or a weight for each. */
export function WeightsField({ slot }: SlotProps): VNode {
  const words = slot.key["x-words"] ?? [];
  const isMix = slot.value instanceof Map;
  const valueFor = (word: string): Tree =>
    word === MIX.word ? new Map([[asText(slot.value) || (words[0]?.word ?? ""), 1]]) : word;
  const weight = ({ word, label }: Word): VNode => {
    const key: Key = { title: label, "x-control": "amount", "x-absent": "0" };
    return <TypedField slot={child({ ...slot, stays: true }, word, key)} />;
  };
  const whole = isMix ? { ...slot, key: { ...slot.key, "x-control": "map" as const } } : slot;
  return (
    <>
      <Choice
        slot={whole}
        words={[...words, MIX]}
        chosen={isMix ? MIX.word : undefined}
        valueFor={valueFor}
      />
      {isMix && (
        <div class="fields inset full" role="group" aria-label={`${labelOf(slot)} weights`}>
          {withStrays(words, [...mapOf(slot.value).keys()]).map(weight)}
        </div>
      )}
    </>
  );
}

/** Of more words than this, only the chosen are shown until the user asks for the rest. */
const FEW_WORDS = 6;

function Chip({ slot, word: { word, label } }: SlotProps & { word: Word }): VNode {
  const chosen = listOf(slot.value).map(asText);
  // Foes are sought in the order in which they are ticked.
  const isRanked = slot.key.items?.["x-side"] === "foe" && chosen.length > 1;
  const tick = (isOn: boolean): void => {
    const next = isOn ? [...chosen, word] : chosen.filter((other) => other !== word);
    const edit = next.length > 0 || slot.inherits ? setting(slot.path, next) : slot.clear;
    pick(slot, edit, isOn ? word : "");
  };
  return (
    <label class="chip">
      <input
        type="checkbox"
        checked={chosen.includes(word)}
        onChange={({ currentTarget }) => tick(currentTarget.checked)}
      />
      {isRanked && chosen.includes(word) && `${chosen.indexOf(word) + 1}. `}
      {label}
    </label>
  );
}

export function Chips({ slot }: SlotProps): VNode {
  const [isOpen, setOpen] = useState(false);
  const chosen = listOf(slot.value).map(asText);
  const all = withStrays(wordsFor(slot), chosen);
  const isFolding = all.length > FEW_WORDS;
  const shown = isOpen || !isFolding ? all : all.filter(({ word }) => chosen.includes(word));
  return (
    <div class="chips">
      {all.length === 0 && <small>There is nobody to choose.</small>}
      {shown.map((word) => (
        <Chip key={word.word} slot={slot} word={word} />
      ))}
      {isFolding && (
        <button
          type="button"
          class="chip more"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {!isOpen && <Icon name="plus" />}
          {isOpen ? "Done" : labelOf(slot)}
        </button>
      )}
    </div>
  );
}

/** Where a key keeps an earlier value, leaving it out is not the same as choosing no word. */
function Inheritance({ slot }: SlotProps): VNode {
  const toggle = (): void => apply(slot, [isGiven(slot) ? slot.clear : setting(slot.path, [])]);
  return (
    <div class="flag">
      <label>
        <input type="checkbox" checked={!isGiven(slot)} onChange={toggle} />
        As before
      </label>
    </div>
  );
}

export function WordsField({ slot }: SlotProps): VNode {
  return (
    <FieldGroup slot={slot}>
      {slot.inherits && <Inheritance slot={slot} />}
      {(isGiven(slot) || !slot.inherits) && <Chips slot={slot} />}
    </FieldGroup>
  );
}
