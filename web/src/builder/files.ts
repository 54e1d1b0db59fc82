// Gives the scenario a file: a roster, a monster list or a party.

import { removal, setting, asText } from "../library/tree";
import { sheetFile } from "../sheets/csv";
import { isWorkbook, sheetsOf } from "../sheets/workbook";
import { namesFile } from "../store/archive";
import { change, notifyWithUndo, scenario } from "../store/current";
import { isYaml, readFile } from "../store/incoming";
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

/** Under another name if its own is that of a file which some other key still needs. */
function renamedIfTaken(file: Attachment, slot: Slot): Attachment {
  const old = fileNamed(scenario.value, file.name);
  const isOurs = fileNamed(scenario.value, asText(slot.value)) === old;
  if (!old || isOurs || sameFile(old, file)) {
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
  if (file) {
    putToUse(file, slot);
  }
}

function purposeOption(slot: Slot): Option<Slot> {
  const replaced = [slot, ...rivalsOf(slot)].find(isGiven);
  const what =
    typeof replaced?.value === "string"
      ? replaced.value
      : `its ${replaced?.key.title.toLowerCase() ?? ""}`;
  return {
    title: slot.trail.join(": "),
    detail: replaced ? `In place of ${what}` : slot.key.description,
    value: slot,
  };
}

export async function askPurpose(file: Attachment): Promise<void> {
  const fits = ({ key }: Slot): boolean =>
    key["x-file"] !== undefined && (key["x-file"] === "yaml") === isYaml(file.name);
  const options = allSlots.value.filter(fits).map(purposeOption);
  if (options.length === 0) {
    change(withFiles(scenario.value, [file]));
    return;
  }
  const slot = await choose(`What is ${file.name} for?`, options);
  if (slot) {
    putToUse(file, slot);
  }
}

/** A file that the scenario names takes its place. Of any other, the user says what it is for. */
export async function takeFile(given: Attachment): Promise<void> {
  const file = await readable(given);
  const before = scenario.value;
  if (file && namesFile(before.text, file)) {
    const old = fileNamed(before, file.name);
    change(withFiles(before, [{ ...file, name: old?.name ?? file.name }]));
    notifyWithUndo(`${old ? "Replaced" : "Added"} ${file.name}.`);
  } else if (file) {
    await askPurpose(file);
  }
}
