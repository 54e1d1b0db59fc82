// Changes to the files that a scenario names: party files and rosters.

import { call } from "../library";
import { Mistake, type Edit } from "../library/calls";
import { asText, at, edited, quoted, readTree, setting, treeOfText } from "../library/tree";
import type { Path, Tree } from "../library/tree";
import type { Roster } from "../sheets/calls";
import { csvOf, sheetFile, sheetText } from "../sheets/csv";
import { isWorkbook, useAt } from "../sheets/workbook";
import { mentionsIn, withoutOrphans } from "../store/archive";
import { textOf } from "../store/incoming";
import {
  attachment,
  baseName,
  fileNamed,
  stem,
  withFiles,
  type Attachment,
  type Scenario,
} from "../store/scenario";

// A party file holds what would stand under a key. The library reads and edits it as part of a
// scenario that has nothing else.

/** The lines of that scenario up to the colon of the last key. */
function opening({ text }: Scenario, path: Path): string[] {
  const keys = path.map((key, depth) => `${"  ".repeat(depth)}${quoted(key)}:`);
  return [`rules: ${asText(treeOfText(text).get("rules"))}`, ...keys];
}

const trees = new WeakMap<Attachment, Tree | undefined>();

/** What the file holds, read as the value at `path`. Undefined if it cannot be read. */
export function treeInFile(scenario: Scenario, file: Attachment, path: Path): Tree | undefined {
  if (!trees.has(file)) {
    const text = `${opening(scenario, path).join("\n")} ${quoted(file.name)}`;
    const read = readTree({ name: "", text, files: [file] });
    trees.set(file, read instanceof Mistake ? undefined : at(read, ["x-files", file.name]));
  }
  return trees.get(file);
}

/** `otherArmy` is a line of YAML for an army that the edits need beside the file's own. */
export function withPartyEdited(
  before: Scenario,
  file: Attachment,
  path: Path,
  edits: Edit[],
  otherArmy?: string,
): Scenario {
  const head = opening(before, path).toSpliced(2, 0, ...(otherArmy ? [`  ${otherArmy}`] : []));
  const body = textOf(file)
    .replaceAll("\r\n", "\n")
    .replace(/^(---|\.\.\.) *$/gm, "")
    .replace(/^(?=.)/gm, "  ".repeat(path.length));
  const text = edited([...head, body].join("\n"), edits)
    .split("\n")
    .slice(head.length)
    .join("\n")
    .replace(new RegExp(`^ {1,${2 * path.length}}`, "gm"), "");
  return withFiles(before, [attachment(file.name, text)]);
}

// A roster is changed cell by cell, and keeps its columns, separator and encoding. A workbook
// gives way to a CSV copy of its sheet at the first change.

/** A longer roster is changed in a spreadsheet: each keystroke here writes and reads all of it. */
const MOST_BYTES = 200_000;

export interface Sheet extends Roster {
  text: string;
  file: Attachment;
  /** Of a workbook's sheet. */
  title?: string;
}

/** The roster that the key at `path` names. Undefined if it is too long, or cannot be read. */
export function readSheet(scenario: Scenario, path: Path, name: string): Sheet | undefined {
  const file = fileNamed(scenario, name);
  const use = useAt(path, name);
  if (!file || file.bytes.length > MOST_BYTES) {
    return undefined;
  }
  try {
    const { text, title } = isWorkbook(file)
      ? call("workbook", { scenario, ...use })
      : { text: sheetText(scenario, file), title: undefined };
    return text === undefined || text.length > MOST_BYTES
      ? undefined
      : { text, file, title, ...call("roster", { scenario, ...use, text }) };
  } catch {
    return undefined;
  }
}

function freeName(scenario: Scenario, start: string): string {
  return fileNamed(scenario, `${start}.csv`) ? freeName(scenario, `${start}-2`) : `${start}.csv`;
}

/** Every key that means this sheet then names the copy. */
function withCsvCopy(before: Scenario, { file, title }: Sheet, rows: string[][]): Scenario {
  const users = mentionsIn(before).filter(
    (use) => use.file === file && readSheet(before, use.path, use.written)?.title === title,
  );
  const isOneOfSeveral = users.some(({ written }) => written.includes("#"));
  const ending = isOneOfSeveral ? `-${title?.replace(/[^\p{L}\p{N}]+/gu, "-") ?? ""}` : "";
  const copy = attachment(
    freeName(before, stem(baseName(file.name)) + ending),
    `\uFEFF${csvOf(rows)}`,
  );
  const text = edited(
    before.text,
    users.map(({ path }) => setting(path, copy.name)),
  );
  return withoutOrphans(before, withFiles({ ...before, text }, [copy]));
}

export function withRows(before: Scenario, sheet: Sheet, rows: string[][]): Scenario {
  const { text, separator, file, title } = sheet;
  if (title !== undefined) {
    return withCsvCopy(before, sheet, rows);
  }
  const csv = csvOf(rows, separator, text.includes("\r\n") ? "\r\n" : "\n");
  return withFiles(before, [sheetFile(before, file, csv)]);
}
