// Changes to the files that a scenario names: party files and rosters.

import { call } from "../library";
import { Mistake, type Edit } from "../library/calls";
import { asText, at, edited, quoted, readTree, treeOfText } from "../library/tree";
import type { Path, Tree } from "../library/tree";
import type { Roster } from "../sheets/calls";
import { csvOf, sheetFile, sheetText } from "../sheets/csv";
import { textOf } from "../store/incoming";
import { attachment, withFiles, type Attachment, type Scenario } from "../store/scenario";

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

// A roster is changed cell by cell, and keeps its columns, separator and encoding.

/** A longer roster is changed in a spreadsheet: each keystroke here writes and reads all of it. */
const MOST_BYTES = 200_000;

export interface Sheet extends Roster {
  text: string;
  file: Attachment;
}

/** Undefined if the roster is too long, or cannot be read as text. */
export function readSheet(scenario: Scenario, file: Attachment, army?: string): Sheet | undefined {
  const text = file.bytes.length <= MOST_BYTES ? sheetText(scenario, file) : undefined;
  try {
    return text === undefined
      ? undefined
      : { text, file, ...call("roster", { scenario, army, text }) };
  } catch {
    return undefined;
  }
}

export function withRows(before: Scenario, sheet: Sheet, rows: string[][]): Scenario {
  const { text, separator, file } = sheet;
  const csv = csvOf(rows, separator, text.includes("\r\n") ? "\r\n" : "\n");
  return withFiles(before, [sheetFile(before, file.name, csv, file)]);
}
