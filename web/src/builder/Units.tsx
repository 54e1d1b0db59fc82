// An army's units, as a table. With a monster list, names are completed and ratings filled in.

import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Edit } from "../library/calls";
import type { Key } from "../library/schema";
import { asText, setting } from "../library/tree";
import { bestiaryOf, type Bestiary } from "../sheets/bestiary";
import { scenario } from "../store/current";
import { showDialog } from "../ui/Dialog";
import { attempt } from "../ui/notice";
import { Box } from "./boxes";
import { Chips } from "./choices";
import {
  AddButton,
  EntryMenu,
  NameBox,
  renaming,
  type EntriesProps,
  type EntryProps,
} from "./entry";
import { Help } from "./Field";
import { chooseFileFor } from "./files";
import { Strays } from "./Keys";
import { keysOfCreature, Paste } from "./Paste";
import { Problems } from "./Problems";
import {
  allSlots,
  child,
  entriesOf,
  isGiven,
  keysOf,
  labelOf,
  nameOf,
  sizeOf,
  type Slot,
} from "./slots";

const ROWS_AT_FIRST = 30;

function isColumn(key: Key): boolean {
  return key["x-control"] !== "words";
}

/** A monster's name brings its rating with it. */
function renamingTo(unit: Slot, name: string, bestiary: Bestiary): Edit[] {
  const monster = bestiary.named(name);
  const keys = monster ? [...keysOfCreature(monster)] : [];
  return [...keys.map(([key, value]) => setting([...unit.path, key], value)), renaming(unit, name)];
}

function Suggestions({
  id,
  typed,
  bestiary,
}: {
  id: string;
  typed: string;
  bestiary: Bestiary;
}): VNode {
  return (
    <datalist id={id}>
      {bestiary.suggest(typed).map(({ name }) => (
        <option value={name} />
      ))}
    </datalist>
  );
}

function Unit({
  bestiary,
  list,
  ...entry
}: EntryProps & { bestiary: Bestiary; list: string | undefined }): VNode {
  const { slot } = entry;
  const keys = keysOf(slot);
  const monster = bestiary.named(nameOf(slot));
  return (
    <div class="unit" role="group" aria-label={labelOf(slot)}>
      <NameBox
        slot={slot}
        label={`${slot.key.title} ${entry.index + 1}`}
        list={list}
        editsFor={(name) => renamingTo(slot, name, bestiary)}
      />
      {keys
        .filter(({ key }) => isColumn(key))
        .map((cell) => (
          <Box slot={cell} placeholder={asText(monster?.[nameOf(cell)] ?? cell.key.default)} />
        ))}
      <EntryMenu {...entry} />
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

export function Units({ slot, entry }: EntriesProps): VNode {
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  const [typed, setTyped] = useState("");
  const list = useId();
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
      style={{ "--columns": columns.length }}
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
      {entriesOf(slot, shown).map((unit, index) => (
        <Unit
          slot={unit}
          parent={slot}
          index={index}
          bestiary={bestiary}
          list={bestiary.size > 0 ? list : undefined}
        />
      ))}
      <Suggestions id={list} typed={typed} bestiary={bestiary} />
      <div class="buttons">
        {sizeOf(slot) > shown ? (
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
