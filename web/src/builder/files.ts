// Gives the scenario a file: a roster, a monster list or a party.

import { asText, listOf, removal, setting } from "../library/tree";
import { refuseIfDamaged, sheetChoices } from "../sheets/workbook";
import { mentionsIn, namesFile, withoutOrphans } from "../store/archive";
import { change, notifyWithUndo, scenario } from "../store/current";
import { isYaml, readFile, refuseUnlessSheetOrText } from "../store/incoming";
import { fileNamed, sameFile, withFiles, type Attachment } from "../store/scenario";
import { choose, type Option } from "../ui/choose";
import { chooseFiles } from "../ui/download";
import { allSlots, entriesOf, isGiven, nameOf, rivalsOf, ruledOutBy, type Slot } from "./slots";

/** A key such as `bestiary`, which takes several files in order. */
export function isFileList({ key }: Slot): boolean {
  return key["x-control"] === "list" && key["x-file"] !== undefined;
}

/** The file's name, with a sheet if there is a choice. Undefined if the user picks none. */
async function nameWithSheet(file: Attachment, slot: Slot): Promise<string | undefined> {
  const titles = sheetChoices(scenario.value, file, slot.changes ?? slot.path);
  const options = titles.map((title) => ({ title, value: `${file.name}#${title}` }));
  return titles.length > 1 ? choose(`Which sheet of ${file.name}?`, options) : file.name;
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

/** A list of files takes it first, so that it overrules the others. */
export async function putToUse(given: Attachment, slot: Slot): Promise<void> {
  const file = renamedIfTaken(given, slot);
  const name = await nameWithSheet(file, slot);
  if (name === undefined) {
    return;
  }
  const before = scenario.value;
  const others = isFileList(slot) ? listOf(slot.value).filter((other) => other !== name) : [];
  const edits = [
    setting(slot.path, others.length > 0 ? [name, ...others] : name),
    ...[...new Set([...rivalsOf(slot), ...ruledOutBy(slot)].map(nameOf))].map((name) =>
      removal([...slot.path.slice(0, -1), name]),
    ),
  ];
  change(withoutOrphans(before, withFiles(slot.write(before, edits), [file])));
  notifyWithUndo(`${slot.trail.join(", ")}: ${others.length > 0 ? "also" : "now"} from ${name}.`);
}

export async function chooseFileFor(slot: Slot): Promise<void> {
  const [chosen] = await chooseFiles();
  const file = chosen && (await readFile(chosen));
  if (file) {
    refuseUnlessSheetOrText(file);
  }
  if (file && isYaml(file.name) !== (slot.key["x-file"] === "yaml")) {
    throw new Error(`${file.name} is not the kind of file that goes here.`);
  }
  const old = fileNamed(scenario.value, asText(slot.value));
  if (file && old && old === fileNamed(scenario.value, file.name) && isUsedElsewhere(old, slot)) {
    await askPurpose(file);
  } else if (file) {
    await putToUse(file, slot);
  }
}

type Purpose = Option<() => Promise<void> | void>;

function purposeAt(file: Attachment, slot: Slot): Purpose {
  if (isFileList(slot) && isGiven(slot)) {
    const detail = `As well as ${listOf(slot.value).map(asText).join(" and ")}, and followed first`;
    return { title: slot.trail.join(": "), detail, value: () => putToUse(file, slot) };
  }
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
  const slots = allSlots.value
    .filter(({ key }) => key["x-file"] && (key["x-file"] === "yaml") === isYaml(file.name))
    .flatMap((slot) => [slot, ...(isFileList(slot) ? entriesOf(slot) : [])]);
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
  await use?.();
}

/** A file that the scenario names and lacks takes its place. Of any other, the user is asked. */
export async function takeFile(file: Attachment): Promise<void> {
  refuseUnlessSheetOrText(file);
  refuseIfDamaged(scenario.value, file);
  if (namesFile(scenario.value.text, file) && !fileNamed(scenario.value, file.name)) {
    supply(file, undefined);
  } else {
    await askPurpose(file);
  }
}
