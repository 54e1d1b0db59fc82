// A roster's cells, to be changed in place.

import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { call } from "../library";
import { asText, at, removal, setting, type Path } from "../library/tree";
import { mistake } from "../questions/live";
import { withoutOrphans } from "../store/archive";
import { change, notifyWithUndo, scenario } from "../store/current";
import { fileNamed, type Attachment, type Scenario } from "../store/scenario";
import { Icon, IconButton } from "../ui/Icon";
import { attempt } from "../ui/notice";
import { counted, sentence } from "../ui/words";
import { useTyping } from "./boxes";
import { hasMistake, MistakeNote, Refusal } from "./feedback";
import { readSheet, withRows, type Sheet } from "./file-edits";
import { additionsOf } from "./Paste";
import { followingInText } from "./renames";
import { root, type Slot } from "./slots";
import { withFraction } from "./values";

const ROWS_AT_FIRST = 30;

function listsForces({ key }: Slot): boolean {
  return key["x-file"] === "forces";
}

/** Where the rows would stand if the scenario listed them. */
function unitsPath(slot: Slot): Path {
  return listsForces(slot) ? slot.path : [...slot.path.slice(0, -1), "units"];
}

function sheetAt(slot: Slot): Sheet | undefined {
  return readSheet(scenario.value, slot.changes ?? slot.path, asText(slot.value));
}

export function unitsFromRoster(slot: Slot, file: Attachment): void {
  const { units, mistake: refusal } = sheetAt(slot) ?? {};
  if (!units) {
    throw new Error(
      sentence(refusal?.cause ?? `${file.name} is too long for a table, or cannot be read`),
    );
  }
  const additions = additionsOf(unitsPath(slot), units, []);
  const edits = listsForces(slot)
    ? [setting(slot.path, new Map()), ...additions]
    : [...additions, removal(slot.path)];
  change(withoutOrphans(scenario.value, slot.write(scenario.value, edits)));
  notifyWithUndo(
    `Took ${counted(units.length, listsForces(slot) ? "force" : "unit")} from ${file.name}.`,
  );
}

interface RosterProps {
  slot: Slot;
  sheet: Sheet;
  /** The index of the row that the scenario's mistake is in. */
  wrongRow: number | undefined;
}

/** Undefined where there is no roster whose cells can be changed. */
export function useRoster(slot: Slot, file: Attachment | undefined): RosterProps | undefined {
  const found = mistake.value;
  const sheet = useMemo(
    () => file && sheetAt(slot),
    [file, slot.value, found === undefined, at(root.value?.value, ["hidden_rows"])],
  );
  const isInFile = found && hasMistake(slot) && fileNamed(scenario.value, found.file) === file;
  const row = isInFile ? sheet?.lines.findLastIndex((line) => line <= found.line) : undefined;
  return sheet && { slot, sheet, wrongRow: row === -1 ? undefined : row };
}

function setRows(sheet: Sheet, rows: string[][]): void {
  attempt(() => change(withRows(scenario.value, sheet, rows)));
}

function isBlank(row: string[] | undefined): boolean {
  return (row ?? []).every((cell) => cell.trim() === "");
}

/** Whole rows are put in after the row in hand, or in its place if it is blank. Cells that are pasted
 * further right go over those that are there, as in a spreadsheet. */
function withPasted(sheet: Sheet, place: number, column: number, pasted: string[][]): string[][] {
  const headings = sheet.rows[sheet.headings]?.join().toLowerCase();
  const rows = pasted.filter((row) => !isBlank(row) && row.join().toLowerCase() !== headings);
  if (column === 0) {
    const isFree = isBlank(sheet.rows[place]);
    return sheet.rows.toSpliced(place + Number(!isFree), Number(isFree), ...rows);
  }
  const filled = rows.map((cells, below) => {
    const old = sheet.rows[place + below] ?? [];
    const left = Array.from({ length: column }, (_, index) => old[index] ?? "");
    return [...left, ...cells, ...old.slice(column + cells.length)];
  });
  return sheet.rows.toSpliced(place, filled.length, ...filled);
}

interface RowProps extends RosterProps {
  place: number;
  /** As many as the longest row has. */
  cells: string[];
}

/** A unit's new name is followed in the scenario, unless another row still has the old one. */
function withCell(before: Scenario, row: RowProps, column: number, typed: string): Scenario {
  const { slot, sheet, place, cells } = row;
  const after = withRows(before, sheet, sheet.rows.with(place, cells.with(column, typed)));
  const from = cells[column] ?? "";
  const isName = column === sheet.columns.name && place !== sheet.headings && from && typed;
  const isOnly = sheet.rows.filter((other) => other[column] === from).length === 1;
  if (!isName || !isOnly || !before.text.includes(from)) {
    return after;
  }
  const units = { place: unitsPath(slot), standIn: new Map([[from, new Map()]]) };
  return { ...after, text: followingInText(after.text, units, [...units.place, from], typed) };
}

/** The library gives a mistake's place in characters, or in a workbook in cells. */
function wrongColumn({ sheet: { text, separator, title }, cells }: RowProps): number {
  const { line = 1, column = 1 } = mistake.value ?? {};
  if (title !== undefined) {
    return column - 1;
  }
  const before = text.split(/\r\n?|\n/)[line - 1]?.slice(0, Math.max(0, column - 1)) ?? "";
  return Math.min(cells.length, before.replace(/"[^"]*"/g, "").split(separator).length) - 1;
}

function Cell({ column, ...row }: RowProps & { column: number }): VNode {
  const { sheet, place, cells, wrongRow } = row;
  const { box, refusal } = useTyping(withFraction(cells[column] ?? ""), (before, typed) =>
    withCell(before, row, column, typed),
  );
  const paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (/[\t\n]/.test(text.trim())) {
      event.preventDefault();
      attempt(() => {
        const { rows } = call("roster", { scenario: scenario.value, text });
        change(withRows(scenario.value, sheet, withPasted(sheet, place, column, rows)));
        notifyWithUndo(`Pasted into ${sheet.file.name}.`);
      });
    }
  };
  const heading = sheet.rows[sheet.headings]?.[column] ?? `column ${column + 1}`;
  return (
    <td>
      <input
        aria-label={`Row ${place + 1}, ${heading}`}
        aria-invalid={place === wrongRow && column === wrongColumn(row)}
        autocomplete="off"
        style={{ "--letters": Math.min(box.value.length, 14) }}
        onPaste={paste}
        {...box}
      />
      <Refusal cause={refusal} />
    </td>
  );
}

function Row(props: RowProps): VNode {
  const { sheet, place, cells, wrongRow } = props;
  const remove = (): void => setRows(sheet, sheet.rows.toSpliced(place, 1));
  return (
    <>
      <tr class={place === sheet.headings ? "headings" : ""}>
        {cells.map((_, column) => (
          <Cell {...props} column={column} />
        ))}
        <td>
          {place !== sheet.headings && (
            <IconButton icon="close" label={`Remove row ${place + 1}`} onClick={remove} />
          )}
        </td>
      </tr>
      {place === wrongRow && (
        <tr>
          <td colSpan={cells.length + 1}>
            <MistakeNote />
          </td>
        </tr>
      )}
    </>
  );
}

/** Of a long roster it shows the first rows, and any later one that has had a mistake. */
export function Roster(props: RosterProps): VNode {
  const { sheet, wrongRow } = props;
  const { rows } = sheet;
  const [first, setFirst] = useState(ROWS_AT_FIRST);
  const wrong = useRef(new Set<number | undefined>()).current.add(wrongRow);
  const table = useRef<HTMLTableSectionElement>(null);
  const empty = Array<string>(rows.reduce((most, row) => Math.max(most, row.length), 0)).fill("");
  const add = (): void => {
    setFirst(Math.max(first, rows.length + 1));
    setRows(sheet, [...rows, empty]);
    setTimeout(() => table.current?.lastElementChild?.querySelector("input")?.focus());
  };
  const drawn = (row: string[], place: number): VNode | false =>
    (place < first || wrong.has(place)) &&
    !/^sep=$/i.test(row[0] ?? "") && (
      <Row key={place} {...props} place={place} cells={[...row, ...empty.slice(row.length)]} />
    );
  return (
    <>
      <div class="sheet">
        <table>
          <tbody ref={table}>{rows.map(drawn).filter(Boolean)}</tbody>
        </table>
      </div>
      {rows.length > first ? (
        <button type="button" class="add" onClick={() => setFirst(first * 4)}>
          Show more of its {rows.length.toLocaleString("en")} rows
        </button>
      ) : (
        <button type="button" class="add" onClick={add}>
          <Icon name="plus" />
          Add a row
        </button>
      )}
    </>
  );
}
