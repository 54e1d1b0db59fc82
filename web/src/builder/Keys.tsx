// Draws any slot by the control that the schema gives its key. Maps and lists hold further slots, so
// the parts that draw them call each other, and are all here.

import type { FunctionComponent, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { entryKey, holdsKeys, isListOfNames, type Control } from "../library/schema";
import { mapOf } from "../library/tree";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { attempt } from "../ui/notice";
import { capitalised } from "../ui/words";
import { ModifiersField, TypedField } from "./boxes";
import { FlagField, ReferenceField, WeightsField, WordField, WordsField } from "./choices";
import { AddButton, EntryMenu, isFresh, NamedFold } from "./entry";
import type { EntriesProps, EntryProps } from "./entry";
import { Expectations } from "./Expectations";
import { Problems, Sums } from "./feedback";
import { Fold, Help, Stray, Strays, type SlotProps } from "./Field";
import { AddFile, Bestiaries, FileField, NamedFile } from "./FileField";
import { chooseFileFor, isFileList } from "./files";
import { grouped, Offers, oneOf, useLayout, type Block, type Layout, type Slots } from "./layout";
import { namesFor } from "./names";
import { apply, armyOf, child, childrenOf, entriesOf, inPartyFile, isGiven } from "./slots";
import { labelOf, nameOf, namesOrderOfBattle, namesPartyFile, type Slot } from "./slots";
import { addOptionalMap, switchTo } from "./switching";
import { Units } from "./Units";
import { summaryOf } from "./values";

// The keys of a map

/** Keys of which only one may be given, such as an army's units, roster and bare score. All that are
 * given are shown, so that the mistake can be mended. One that has been emptied stays in view. */
function Alternatives({ slots }: { slots: Slots }): VNode {
  const given = slots.filter(isGiven);
  const last = useRef(0);
  const chosen = given[0] ?? slots[last.current] ?? slots[0];
  last.current = slots.indexOf(chosen);
  const shown = given.length > 0 ? given : [chosen];
  return (
    <>
      <div class="alternatives full">
        <div class="switch" role="group" aria-label={capitalised(chosen.key["x-one-of"] ?? "")}>
          {slots.map((slot) => (
            <button
              type="button"
              aria-pressed={shown.includes(slot)}
              onClick={() => attempt(() => switchTo(slot))}
            >
              {labelOf(slot)}
            </button>
          ))}
        </div>
        {holdsKeys(chosen.key) && <Help slot={chosen} />}
      </div>
      {shown.map((slot) =>
        holdsKeys(slot.key) && shown.length === 1 ? (
          <Contents key={nameOf(slot)} slot={slot} />
        ) : (
          <Any key={nameOf(slot)} slot={slot} />
        ),
      )}
    </>
  );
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

function Blocks({ shown, newest }: Layout): VNode {
  return (
    <>
      {shown.map((block) => (
        <Shown key={block.title} block={block} isNew={block.title === newest} />
      ))}
    </>
  );
}

export function Keys({ slot, without }: SlotProps & { without?: string[] }): VNode {
  const layout = useLayout(slot, without);
  return (
    <>
      <Strays slot={slot} />
      <Blocks {...layout} />
      <Offers offers={layout.offers} />
    </>
  );
}

// The entries of a list or a map by name: heroes, attacks, forces and the like

/** An item is a short row, so the keys that it does not show are offered in its menu. */
function Item(props: EntryProps): VNode {
  const layout = useLayout(props.slot);
  return (
    <div class="item" role="group" aria-label={labelOf(props.slot)}>
      <div class="fields">
        <Problems slot={props.slot} />
        <Strays slot={props.slot} />
        <Blocks {...layout} />
      </div>
      <EntryMenu {...props} more={layout.offers} />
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

function Entries({ slot }: SlotProps): VNode | null {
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
  const Entry = control === "list" ? Item : Named;
  return (
    <div class="entries full">
      {entriesOf(slot).map((inner, index) => (
        <Entry slot={inner} parent={slot} index={index} />
      ))}
      <AddButton slot={slot} entry={entry} />
      {slot.key["x-file"] === "forces" && (
        <AddFile slot={slot} label="Take them from a spreadsheet" />
      )}
    </div>
  );
}

// Any slot

/** A party file is changed through the same controls as what it stands for. */
function PartyFile({ slot }: SlotProps): VNode {
  const inside = inPartyFile(slot);
  return (
    <>
      <NamedFile slot={slot} detail="changes go into this file" />
      {inside ? (
        <Contents slot={inside} />
      ) : (
        <Problems slot={{ ...slot, key: { ...slot.key, "x-control": "file" } }} />
      )}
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
  if (namesPartyFile(slot)) {
    return <PartyFile slot={slot} />;
  }
  if (namesOrderOfBattle(slot)) {
    return <FileField slot={{ ...slot, key: { ...slot.key, "x-control": "file" } }} />;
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
    list: isListOfNames(slot.key) ? WordsField : Section,
    named: Section,
    any: TypedField,
  };
  const Component = isFileList(slot) ? Bestiaries : controls[slot.key["x-control"]];
  return <Component slot={slot} />;
}
