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
import { useTyping } from "./typing";

const ROWS_AT_FIRST = 30;

/** A longer roster is changed in a spreadsheet: each keystroke here writes and reads all of it. */
const MOST_BYTES = 200_000;

interface Sheet extends Roster {
  text: string;
  file: Attachment;
}

function readRoster(slot: Slot, file: Attachment): Sheet | undefined {
  const text = file.bytes.length <= MOST_BYTES ? sheetText(scenario.value, file) : undefined;
  try {
    return text === undefined
      ? undefined
      : { text, file, ...call("roster", { scenario: scenario.value, army: armyOf(slot), text }) };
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

/** Written as the file was: with its separator, line ends and encoding. */
function withRows(before: Scenario, { text, separator, file }: Sheet, rows: string[][]): Scenario {
  const opening = /^sep=.\r?\n/i.exec(text)?.[0] ?? "";
  const csv = opening + csvOf(rows, separator, text.includes("\r\n") ? "\r\n" : "\n");
  return withFiles(before, [sheetFile(before, file.name, csv, file)]);
}

function setRows(sheet: Sheet, rows: string[][]): void {
  attempt(() => change(withRows(scenario.value, sheet, rows)));
}

interface RowProps {
  sheet: Sheet;
  place: number;
  /** As many as the longest row has. */
  cells: string[];
}

function Cell({ sheet, place, cells, column }: RowProps & { column: number }): VNode {
  const { box, refusal } = useTyping(cells[column] ?? "", (before, typed) =>
    withRows(before, sheet, sheet.rows.with(place, cells.with(column, typed))),
  );
  const heading = sheet.rows[sheet.headings]?.[column] ?? `column ${column + 1}`;
  return (
    <td>
      <input aria-label={`Row ${place + 1}, ${heading}`} autocomplete="off" {...box} />
      <Refusal cause={refusal} />
    </td>
  );
}

function Row(props: RowProps): VNode {
  const { sheet, place, cells } = props;
  const remove = (): void => setRows(sheet, sheet.rows.toSpliced(place, 1));
  return (
    <tr class={place === sheet.headings ? "headings" : ""}>
      {cells.map((_, column) => (
        <Cell {...props} column={column} />
      ))}
      <td>
        <IconButton icon="close" label={`Remove row ${place + 1}`} onClick={remove} />
      </td>
    </tr>
  );
}

export function RosterRows({ slot, file }: SlotProps & { file: Attachment }): VNode | null {
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  const sheet = useMemo(() => readRoster(slot, file), [file, mistake.value === undefined]);
  if (!sheet) {
    return null;
  }
  const { rows } = sheet;
  const empty = Array<string>(rows.reduce((most, row) => Math.max(most, row.length), 0)).fill("");
  return (
    <>
      <div class="sheet">
        <table>
          <tbody>
            {rows.slice(0, shown).map((row, place) => (
              <Row sheet={sheet} place={place} cells={[...row, ...empty.slice(row.length)]} />
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > shown ? (
        <button type="button" class="add" onClick={() => setShown(shown * 4)}>
          Show more of its {rows.length.toLocaleString("en")} rows
        </button>
      ) : (
        <button type="button" class="add" onClick={() => setRows(sheet, [...rows, empty])}>
          <Icon name="plus" />
          Add a row
        </button>
      )}
    </>
  );
}
