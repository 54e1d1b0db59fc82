// Units from cells that were copied in a spreadsheet. The user sees what was made of them first.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { call } from "../library";
import { asMistake, type Edit } from "../library/calls";
import { asYaml, mapOf, quoted, removal, type Path, type TreeMap } from "../library/tree";
import type { Creature, Roster } from "../sheets/calls";
import { scenario } from "../store/current";
import { closeDialog, Dialog } from "../ui/Dialog";
import { sentence } from "../ui/words";
import type { EntriesProps } from "./entry";
import { apply, armyOf, type Slot } from "./slots";

/** More are better kept as a roster. */
const MOST_UNITS = 500;

export function keysOfCreature(creature: Creature): TreeMap {
  const keys = Object.entries(creature).filter(([key]) => key !== "name" && key !== "line");
  return new Map(keys.flatMap(([key, value]) => (value?.length ? [[key, value]] : [])));
}

/** The library tells two rows of one name apart by their lines. */
function plainName({ name }: Creature): string {
  return name.replace(/ \(line \d+\)$/, "");
}

/** A roster may have two rows of one name. In a table the second is "Footmen 2". */
export function additionsOf(path: Path, units: Creature[], taken: string[]): Edit[] {
  const names = new Set(taken.map((name) => name.toLowerCase()));
  if (units.length > MOST_UNITS) {
    throw new Error(
      `a table takes up to ${MOST_UNITS} units at a time; keep these as a roster file`,
    );
  }
  return units.map((unit) => {
    const stem = plainName(unit);
    let name = stem;
    for (let number = 2; names.has(name.toLowerCase()); number++) {
      name = `${stem} ${number}`;
    }
    names.add(name.toLowerCase());
    return {
      kind: "add",
      path: path.join("."),
      argument: `${quoted(name)}: ${asYaml(keysOfCreature(unit))}`,
    };
  });
}

function read(slot: Slot, text: string): Pick<Roster, "units" | "notes" | "mistake"> {
  try {
    const roster: Partial<Roster> = text.trim()
      ? call("roster", { scenario: scenario.value, army: armyOf(slot), text })
      : {};
    additionsOf([], roster.units ?? [], []);
    return roster;
  } catch (error) {
    return { mistake: { line: 0, cause: asMistake(error).message } };
  }
}

function Preview({ entry, units }: Pick<EntriesProps, "entry"> & { units: Creature[] }): VNode {
  const columns = Object.entries({ name: { title: entry.title }, ...entry.properties });
  return (
    <div class="preview" role="region" aria-label="The units that were read" tabindex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(([, { title }]) => (
              <th>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {units.map((unit) => (
            <tr>
              {columns.map(([key]) => (
                <td>{key === "name" ? plainName(unit) : [unit[key] ?? []].flat().join(", ")}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Paste({ slot, entry, pasted = "" }: EntriesProps & { pasted?: string }): VNode {
  const [text, setText] = useState(pasted);
  const { units = [], notes = [], mistake } = useMemo(() => read(slot, text), [slot, text]);
  const present = [...mapOf(slot.value).keys()];
  const finish = (edits: Edit[]): void => {
    closeDialog();
    apply(slot, edits);
  };
  const replace = (): void =>
    finish([
      ...(slot.value === undefined ? [] : [removal(slot.path)]),
      ...additionsOf(slot.path, units, []),
    ]);
  const columns = Object.values(entry.properties ?? {}).map(({ title }) => title);
  return (
    <Dialog title={`Units for ${slot.trail.at(-2) ?? ""}`}>
      <p class="lead">
        Copy the rows in your spreadsheet, with their headings, and paste them here. Without
        headings, the columns are {["Name", ...columns].join(", ")}.
      </p>
      <textarea
        aria-label="Pasted cells"
        rows={5}
        wrap="off"
        autofocus
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      {mistake && (
        <p class="problem" role="alert">
          {mistake.line > 0 && `Row ${mistake.line}: `}
          {sentence(mistake.cause)}
        </p>
      )}
      {units.length > 0 && <Preview entry={entry} units={units} />}
      {notes.map((note) => (
        <p class="note caution">{sentence(note)}</p>
      ))}
      <div class="buttons">
        <button class="primary" disabled={units.length === 0} onClick={replace}>
          Use these alone
        </button>
        <button
          disabled={units.length === 0}
          onClick={() => finish(additionsOf(slot.path, units, present))}
        >
          Add to those there
        </button>
      </div>
    </Dialog>
  );
}
