// Gives the scenario a file: a roster, a monster list or a party.

import { removal, setting, asText } from "../library/tree";
import { sheetFile } from "../sheets/csv";
import { isWorkbook, sheetsOf } from "../sheets/workbook";
import { mentionsIn, namesFile } from "../store/archive";
import { change, notifyWithUndo, scenario } from "../store/current";
import { isYaml, readFile, refuseUnlessSheetOrText } from "../store/incoming";
import {
  fileNamed,
  sameFile,
  stem,
  withFiles,
  type Attachment,
  type Scenario,
} from "../store/scenario";
import { choose, type Option } from "../ui/choose";
import { chooseFiles } from "../ui/download";
import { allSlots, isGiven, rivalsOf, type Slot } from "./slots";

/** Drops the files that a change left unnamed. */
export function withoutOrphans(before: Scenario, after: Scenario): Scenario {
  const files = after.files.filter(
    (file) => namesFile(after.text, file) || !namesFile(before.text, file),
  );
  return { ...after, files };
}

/** A workbook becomes CSV. Undefined if the user picks none of its sheets. */
async function readable(file: Attachment): Promise<Attachment | undefined> {
  refuseUnlessSheetOrText(file);
  if (!isWorkbook(file)) {
    return file;
  }
  const sheets = await sheetsOf(file);
  if (sheets.length === 0) {
    throw new Error(`${file.name} has nothing in it.`);
  }
  const options = sheets.map((value) => ({ title: value.title, value }));
  const sheet =
    sheets.length === 1 ? sheets[0] : await choose(`Which sheet of ${file.name}?`, options);
  const name =
    sheets.length === 1
      ? stem(file.name)
      : `${stem(file.name)}-${sheet?.title.replace(/[^\p{L}\p{N}]+/gu, "-") ?? ""}`;
  return sheet && sheetFile(scenario.value, `${name}.csv`, sheet.csv);
}

/** Whether any key but this one names the file. */
function isUsedElsewhere(file: Attachment, { path }: Slot): boolean {
  return mentionsIn(scenario.value).some(
    (mention) => mention.file === file && mention.path.join(".") !== path.join("."),
  );
}

/** Under another name if its own is that of a file which some other key still needs. */
function renamedIfTaken(file: Attachment, slot: Slot): Attachment {
  const old = fileNamed(scenario.value, file.name);
  const isOurs = old && fileNamed(scenario.value, asText(slot.value)) === old;
  if (!old || (isOurs && !isUsedElsewhere(old, slot)) || sameFile(old, file)) {
    return file;
  }
  return renamedIfTaken({ ...file, name: file.name.replace(/(\.[^.]*)?$/, "-2$1") }, slot);
}

function putToUse(given: Attachment, slot: Slot): void {
  const before = scenario.value;
  const file = renamedIfTaken(given, slot);
  const edits = [setting(slot.path, file.name), ...rivalsOf(slot).map(({ path }) => removal(path))];
  change(withoutOrphans(before, withFiles(slot.write(before, edits), [file])));
  notifyWithUndo(`${slot.trail.join(", ")}: now from ${file.name}.`);
}

export async function chooseFileFor(slot: Slot): Promise<void> {
  const [chosen] = await chooseFiles();
  const file = chosen && (await readable(await readFile(chosen)));
  if (file && isYaml(file.name) !== (slot.key["x-file"] === "yaml")) {
    throw new Error(`${file.name} is not the kind of file that goes here.`);
  }
  const old = fileNamed(scenario.value, asText(slot.value));
  if (file && old && old === fileNamed(scenario.value, file.name) && isUsedElsewhere(old, slot)) {
    await askPurpose(file);
  } else if (file) {
    putToUse(file, slot);
  }
}

type Purpose = Option<() => void>;

function purposeAt(file: Attachment, slot: Slot): Purpose {
  const replaced = [slot, ...rivalsOf(slot)].find(isGiven);
  const what =
    typeof replaced?.value === "string"
      ? replaced.value
      : `its ${replaced?.key.title.toLowerCase() ?? ""}`;
  return {
    title: slot.trail.join(": "),
    detail: replaced ? `In place of ${what}` : slot.key.description,
    value: () => putToUse(file, slot),
  };
}

function supply(file: Attachment, old: Attachment | undefined): void {
  change(withFiles(scenario.value, [{ ...file, name: old?.name ?? file.name }]));
  notifyWithUndo(`${old ? "Replaced" : "Added"} ${file.name}.`);
}

/** A file with the name of one in use may be a newer version of that, or something else. */
export async function askPurpose(file: Attachment): Promise<void> {
  const present = scenario.value;
  const old = namesFile(present.text, file) ? fileNamed(present, file.name) : undefined;
  const slots = allSlots.value.filter(
    ({ key }) => key["x-file"] && (key["x-file"] === "yaml") === isYaml(file.name),
  );
  const users = slots.filter(({ value }) => old && fileNamed(present, asText(value)) === old);
  const newer: Purpose = {
    title: `A newer version of ${file.name}`,
    detail: users.map(({ trail }) => trail.join(": ")).join("; "),
    value: () => supply(file, old),
  };
  const others = slots.filter((slot) => users.length > 1 || !users.includes(slot));
  const options = [...(old ? [newer] : []), ...others.map((slot) => purposeAt(file, slot))];
  const use =
    options.length > 0
      ? await choose(`What is ${file.name} for?`, options)
      : () => supply(file, old);
  use?.();
}

/** A file that the scenario names and lacks takes its place. Of any other, the user is asked. */
export async function takeFile(given: Attachment): Promise<void> {
  const file = await readable(given);
  if (file && namesFile(scenario.value.text, file) && !fileNamed(scenario.value, file.name)) {
    supply(file, undefined);
  } else if (file) {
    await askPurpose(file);
  }
}
