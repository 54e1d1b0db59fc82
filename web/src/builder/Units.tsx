// An army's units, as a table. With a monster list, names are completed and ratings filled in.

import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Edit } from "../library/calls";
import type { Key } from "../library/schema";
import { asText, listOf, mapOf, setting, type Tree, type TreeMap } from "../library/tree";
import { mistake } from "../questions/live";
import { bestiaryOf, type Bestiary } from "../sheets/bestiary";
import { scenario } from "../store/current";
import { showDialog } from "../ui/Dialog";
import { attempt } from "../ui/notice";
import { Box } from "./boxes";
import { Chips } from "./choices";
import { AddButton, EntryMenu, NameBox, type EntriesProps, type EntryProps } from "./entry";
import { isWithin, Problems } from "./feedback";
import { Help, Strays } from "./Field";
import { chooseFileFor } from "./files";
import { keysOfCreature, Paste } from "./Paste";
import { allSlots, apply, child, entriesOf, isGiven, keysOf, labelOf, nameOf } from "./slots";
import { sizeOf, type Slot } from "./slots";
import { amountOf, firstValue, sameName, valueText } from "./values";

const ROWS_AT_FIRST = 30;

function isColumn(key: Key): boolean {
  return key["x-control"] !== "words";
}

/** What the monster list has for a unit of this name. "Goblin 2" is a second unit of goblins. */
function figuresOf(name: string, bestiary: Bestiary): TreeMap {
  const monster = bestiary.named(name) ?? bestiary.named(name.replace(/ \d+$/, ""));
  return monster ? keysOfCreature(monster) : mapOf(null);
}

function sameFigure(a: Tree | undefined, b: Tree | undefined): boolean {
  const [first, second] = [a, b].map((value) => listOf(value).map(asText).sort().join());
  return first === second || Math.abs(amountOf(a) - amountOf(b)) < 1e-6;
}

/** A monster's name brings its figures, except where the user has set one himself. A unit that gets
 * a name which is no monster's keeps the figures that it had from the list. */
function figuresForName(unit: Slot, name: string, bestiary: Bestiary): Edit[] {
  if (sameName(name, nameOf(unit))) {
    return [];
  }
  const [old, next] = [figuresOf(nameOf(unit), bestiary), figuresOf(name, bestiary)];
  const unset = old.size > 0 ? old : mapOf(firstValue(unit.key));
  return keysOf(unit).flatMap((cell) => {
    const key = nameOf(cell);
    const isUsers = isGiven(cell) && !sameFigure(cell.value, unset.get(key));
    const figure = next.get(key) ?? (next.size === 0 && !isGiven(cell) ? old.get(key) : undefined);
    return isUsers || figure === undefined ? [] : [setting(cell.path, figure)];
  });
}

/** Where the user's figure is not the monster list's, he can see that and take the list's. */
function ListedFigure({ slot, listed }: { slot: Slot; listed: Tree | undefined }): VNode | null {
  return listed !== undefined && isGiven(slot) && !sameFigure(slot.value, listed) ? (
    <button type="button" class="add" onClick={() => apply(slot, [setting(slot.path, listed)])}>
      Use the monster list's {labelOf(slot)} of {valueText(slot.key, listed)}
    </button>
  ) : null;
}

interface UnitProps extends EntryProps {
  bestiary: Bestiary;
  /** The id of the names that are suggested. */
  list: string | undefined;
}

function Unit({ bestiary, list, ...entry }: UnitProps): VNode {
  const { slot } = entry;
  const keys = keysOf(slot);
  const cells = keys.filter(({ key }) => isColumn(key));
  const listed = figuresOf(nameOf(slot), bestiary);
  return (
    <div class="unit" role="group" aria-label={labelOf(slot)}>
      <NameBox
        slot={slot}
        label={`${slot.key.title} ${entry.index + 1}`}
        list={list}
        editsFor={(name) => figuresForName(slot, name, bestiary)}
      />
      {cells.map((cell) => (
        <Box
          slot={cell}
          placeholder={valueText(cell.key, listed.get(nameOf(cell)) ?? cell.key.default)}
        />
      ))}
      <EntryMenu {...entry} copy={new Map([...listed, ...mapOf(slot.value)])} />
      {cells.map((cell) => (
        <ListedFigure slot={cell} listed={listed.get(nameOf(cell))} />
      ))}
      {keys
        .filter(({ key }) => !isColumn(key))
        .map((tags) => (
          <Chips slot={tags} />
        ))}
      {[slot, ...keys].map((inner) => (
        <Problems slot={inner} />
      ))}
      <Strays slot={slot} />
    </div>
  );
}

/** The first rows, and any later one that has had a mistake, with the index of each. */
function useRows(slot: Slot, entry: Key, first: number): [Slot, number][] {
  const wrong = useRef(new Set<number>()).current;
  const names = [...mapOf(slot.value).keys()];
  const path = mistake.value?.path;
  if (isWithin(path, slot)) {
    wrong.add(names.findIndex((name) => isWithin(path, { ...slot, path: [...slot.path, name] })));
  }
  const later = [...wrong].filter((index) => index >= first && index < names.length);
  const laterRow = (index: number): [Slot, number] => [
    child(slot, names[index] ?? "", entry, names[index]),
    index,
  ];
  return [
    ...entriesOf(slot, first).map((unit, index): [Slot, number] => [unit, index]),
    ...later.sort((a, b) => a - b).map(laterRow),
  ];
}

export function Units({ slot, entry }: EntriesProps): VNode {
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  const [typed, setTyped] = useState("");
  const list = useId();
  const isCut = sizeOf(slot) > 2 * shown;
  const rows = useRows(slot, entry, isCut ? shown : Infinity);
  const digits = rows.map(([unit]) => asText(mapOf(unit.value).get("count")).length);
  const bestiary = bestiaryOf(scenario.value);
  const columns = Object.entries(entry.properties ?? {}).filter(([, key]) => isColumn(key));
  const monsterList = allSlots.value.find(({ key }) => key["x-file"] === "bestiary");
  const paste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (/[\t\n]/.test(pasted.trim())) {
      event.preventDefault();
      showDialog(<Paste slot={slot} entry={entry} pasted={pasted} />);
    }
  };
  const suggest = ({ target }: Event): void => {
    if (target instanceof HTMLInputElement && target.list) {
      setTyped(target.value);
    }
  };
  return (
    <div
      class="units full"
      style={{ "--columns": columns.length - 1, "--digits": Math.min(13, Math.max(4, ...digits)) }}
      onPaste={paste}
      onInput={suggest}
      onFocusIn={suggest}
    >
      <div class="unit headings">
        <span class="label">{entry.title}</span>
        {columns.map(([name, key]) => (
          <span class="label">
            {key.title} <Help slot={child(slot, name, key)} />
          </span>
        ))}
      </div>
      {rows.map(([unit, index]) => (
        <Unit
          key={index}
          slot={unit}
          parent={slot}
          index={index}
          bestiary={bestiary}
          list={bestiary.size > 0 ? list : undefined}
        />
      ))}
      <datalist id={list}>
        {bestiary.suggest(typed).map(({ name }) => (
          <option value={name} />
        ))}
      </datalist>
      <div class="buttons">
        {isCut ? (
          <button type="button" class="add" onClick={() => setShown(shown * 4)}>
            Show more of its {sizeOf(slot).toLocaleString("en")} units
          </button>
        ) : (
          <AddButton slot={slot} entry={entry} />
        )}
        <button
          type="button"
          class="add"
          onClick={() => showDialog(<Paste slot={slot} entry={entry} />)}
        >
          Paste cells
        </button>
        {monsterList && !isGiven(monsterList) && (
          <button
            type="button"
            class="add"
            title={monsterList.key.description}
            onClick={() => attempt(() => chooseFileFor(monsterList))}
          >
            Use a monster list
          </button>
        )}
      </div>
    </div>
  );
}
