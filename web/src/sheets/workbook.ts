// Excel workbooks. The library reads them, and the page asks it which sheets there are.

import { call } from "../library";
import { asMistake } from "../library/calls";
import type { Path } from "../library/tree";
import { withFiles, type Attachment, type Scenario } from "../store/scenario";
import type { SheetUse } from "./calls";

export function isWorkbook({ bytes }: Attachment): boolean {
  return bytes.subarray(0, 4).join() === "80,75,3,4";
}

/** `path` is that of the key which has the name. */
export function useAt(path: Path, name: string): SheetUse {
  const [top = "", army, inside, force] = path;
  return top === "armies"
    ? { name, key: path.at(-1) ?? "", army, force: inside === "forces" ? force : undefined }
    : { name, key: top };
}

/** The sheets that could be meant for the key at `path`. Throws if the workbook cannot be read. */
export function sheetChoices(scenario: Scenario, file: Attachment, path: Path): string[] {
  const request = { scenario: withFiles(scenario, [file]), ...useAt(path, file.name) };
  try {
    return isWorkbook(file) ? call("sheet_choices", request) : [];
  } catch (error) {
    throw new Error(`${file.name}: ${asMistake(error).message}.`);
  }
}

/** So that the user is not asked what a workbook is for, only to hear that it cannot be read. */
export function refuseIfDamaged(scenario: Scenario, file: Attachment): void {
  sheetChoices(scenario, file, ["roster"]);
}
