// A roster's cells, to be changed in place. The file keeps its columns, separator and encoding.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { call } from "../library";
import { removal, type Path } from "../library/tree";
import { mistake } from "../questions/live";
import type { Roster } from "../sheets/calls";
import { csvOf, sheetFile, sheetText } from "../sheets/csv";
import { notifyWithUndo, change, scenario } from "../store/current";
import { withFiles, type Attachment, type Scenario } from "../store/scenario";
import { Icon, IconButton } from "../ui/Icon";
import { attempt } from "../ui/notice";
import { counted, sentence } from "../ui/words";
import type { SlotProps } from "./Field";
import { withoutOrphans } from "./files";
import { additionsOf } from "./Paste";
import { Refusal } from "./Problems";
import { armyOf, type Slot } from "./slots";
import { useTyping, type Typist } from "./typing";

const ROWS_AT_FIRST = 30;

/** A longer roster is changed in a spreadsheet: each keystroke here writes and reads all of it. */
const MOST_BYTES = 200_000;

function readRoster(slot: Slot, file: Attachment): (Roster & { text: string }) | undefined {
  const text = file.bytes.length <= MOST_BYTES ? sheetText(scenario.value, file) : undefined;
  try {
    return text === undefined
      ? undefined
      : { text, ...call("roster", { scenario: scenario.value, army: armyOf(slot), text }) };
  } catch {
    return undefined;
  }
}

export function unitsFromRoster(slot: Slot, file: Attachment): void {
  const { units, mistake: refusal } = readRoster(slot, file) ?? {};
  if (!units) {
    throw new Error(
      sentence(refusal?.cause ?? `${file.name} is too long for a table, or cannot be read`),
    );
  }
  const path: Path = [...slot.path.slice(0, -1), "units"];
  const edits = [...additionsOf(path, units, []), removal(slot.path)];
  change(withoutOrphans(scenario.value, slot.write(scenario.value, edits)));
  notifyWithUndo(`Took ${counted(units.length, "unit")} from ${file.name}.`);
}

function Cell({ text, label, typist }: { text: string; label: string; typist: Typist }): VNode {
  const { box, refusal } = useTyping(text, typist);
  return (
    <td>
      <input aria-label={label} autocomplete="off" {...box} />
      <Refusal cause={refusal} />
    </td>
  );
}

export function RosterRows({ slot, file }: SlotProps & { file: Attachment }): VNode | null {
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  const roster = useMemo(() => readRoster(slot, file), [file, mistake.value === undefined]);
  if (!roster) {
    return null;
  }
  const { rows, headings, separator, text } = roster;
  const columns = [...Array(Math.max(0, ...rows.map((row) => row.length))).keys()];
  const withRows = (before: Scenario, next: string[][]): Scenario => {
    const opening = /^sep=.\r?\n/i.exec(text)?.[0] ?? "";
    const csv = opening + csvOf(next, separator, text.includes("\r\n") ? "\r\n" : "\n");
    return withFiles(before, [sheetFile(before, file.name, csv, file)]);
  };
  const setRows = (next: string[][]): void => attempt(() => change(withRows(scenario.value, next)));
  const cell = (row: string[], place: number, column: number): VNode => {
    const withCell = (typed: string): string[] =>
      columns.map((other) => (other === column ? typed : (row[other] ?? "")));
    const label = `Row ${place + 1}, ${rows[headings]?.[column] ?? `column ${column + 1}`}`;
    return (
      <Cell
        text={row[column] ?? ""}
        label={label}
        typist={(before, typed) => withRows(before, rows.with(place, withCell(typed)))}
      />
    );
  };
  return (
    <>
      <div class="sheet">
        <table>
          <tbody>
            {rows.slice(0, shown).map((row, place) => (
              <tr class={place === headings ? "headings" : ""}>
                {columns.map((column) => cell(row, place, column))}
                <td>
                  <IconButton
                    icon="close"
                    label={`Remove row ${place + 1}`}
                    onClick={() => setRows(rows.toSpliced(place, 1))}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > shown ? (
        <button type="button" class="add" onClick={() => setShown(shown * 4)}>
          Show more of its {rows.length.toLocaleString("en")} rows
        </button>
      ) : (
        <button type="button" class="add" onClick={() => setRows([...rows, columns.map(() => "")])}>
          <Icon name="plus" />
          Add a row
        </button>
      )}
    </>
  );
}
