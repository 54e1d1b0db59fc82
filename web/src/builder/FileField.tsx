// Keys that name a file, and the files that no key names.

import type { VNode } from "preact";
import { asText, listOf, setting } from "../library/tree";
import { mistake } from "../questions/live";
import { bestiaryOf } from "../sheets/bestiary";
import { isWorkbook } from "../sheets/workbook";
import { namesFile, withoutOrphans } from "../store/archive";
import { notifyWithUndo, change, scenario } from "../store/current";
import { baseName, fileNamed, type Attachment } from "../store/scenario";
import { download } from "../ui/download";
import { Icon } from "../ui/Icon";
import { Menu, type Action } from "../ui/Menu";
import { attempt } from "../ui/notice";
import { counted } from "../ui/words";
import { hasMistake } from "./feedback";
import { FieldGroup, type SlotProps } from "./Field";
import { askPurpose, chooseFileFor, putToUse } from "./files";
import { Roster, unitsFromRoster, useRoster } from "./Roster";
import { apply, entriesOf, isGiven, root, type Slot } from "./slots";

function hasRows({ key }: Slot): boolean {
  return key["x-file"] === "roster" || key["x-file"] === "forces";
}

function downloading(file: Attachment): Action {
  return { label: "Download", run: () => download(baseName(file.name), file.bytes) };
}

interface FileLineProps {
  name: string;
  detail: string;
  actions: (Action | false)[];
}

function FileLine({ name, detail, actions }: FileLineProps): VNode {
  return (
    <div class="file-line full">
      <Icon name="file" />
      <p>
        {name} <small>{detail}</small>
      </p>
      <Menu label={`More for ${name}`} actions={actions} dots />
    </div>
  );
}

function remove(slot: Slot): void {
  change(withoutOrphans(scenario.value, slot.write(scenario.value, [slot.clear])));
  notifyWithUndo(`Removed ${asText(slot.value)}.`);
}

interface NamedFileProps extends SlotProps {
  detail?: string;
  more?: Action | false;
}

export function NamedFile({ slot, detail = "", more = false }: NamedFileProps): VNode {
  const name = asText(slot.value);
  const file = fileNamed(scenario.value, name);
  const written = slot.key["x-file"] === "forces" ? "a list of forces" : "a table of units";
  const actions = [
    { label: file ? "Replace…" : "Open it…", run: () => chooseFileFor(slot) },
    file !== undefined &&
      isWorkbook(file) && { label: "Choose a sheet…", run: () => putToUse(file, slot) },
    more,
    file !== undefined && downloading(file),
    file !== undefined &&
      hasRows(slot) && { label: `Make it ${written}`, run: () => unitsFromRoster(slot, file) },
    { label: "Remove", run: () => remove(slot) },
  ];
  return <FileLine name={name} detail={file ? detail : "missing"} actions={actions} />;
}

export function AddFile({ slot, label }: SlotProps & { label: string }): VNode {
  return (
    <button type="button" class="add" onClick={() => attempt(() => chooseFileFor(slot))}>
      <Icon name="plus" />
      {label}
    </button>
  );
}

/** The ways out of a workbook's mistake, where the library has left a choice to the user. */
function WorkbookRemedy({ slot }: SlotProps): VNode | null {
  const remedy = hasMistake(slot) ? mistake.value?.remedy : "";
  const file = fileNamed(scenario.value, asText(slot.value));
  const settle = (word: string) => () =>
    root.value && apply(root.value, [setting(["hidden_rows"], word)]);
  if (remedy === "hidden-rows") {
    return (
      <div class="buttons full">
        <button type="button" onClick={settle("count")}>
          Count the hidden rows
        </button>
        <button type="button" onClick={settle("skip")}>
          Leave them out
        </button>
      </div>
    );
  }
  return remedy === "choose-sheet" && file ? (
    <div class="buttons full">
      <button type="button" onClick={() => attempt(() => putToUse(file, slot))}>
        Choose a sheet
      </button>
    </div>
  ) : null;
}

export function FileField({ slot }: SlotProps): VNode {
  const file = fileNamed(scenario.value, asText(slot.value));
  const roster = useRoster(slot, hasRows(slot) ? file : undefined);
  const detail = roster?.sheet.title === undefined ? "" : "a change here makes a CSV copy of it";
  return (
    <>
      <FieldGroup slot={slot} showsMistake={roster?.wrongRow !== undefined}>
        {isGiven(slot) ? (
          <NamedFile slot={slot} detail={detail} />
        ) : (
          <AddFile slot={slot} label="Open a file" />
        )}
        {roster && <Roster {...roster} />}
      </FieldGroup>
      <WorkbookRemedy slot={slot} />
    </>
  );
}

/** The monster lists, in the order in which they are followed. */
export function Bestiaries({ slot }: SlotProps): VNode {
  const names = listOf(slot.value);
  const monsters = counted(bestiaryOf(scenario.value).size, "monster");
  const raising = (place: number): Action => ({
    label: "Follow it first",
    run: () =>
      apply(slot, [
        setting(slot.path, [...names.slice(place, place + 1), ...names.toSpliced(place, 1)]),
      ]),
  });
  const detailAt = (place: number): string =>
    names.length === 1
      ? monsters
      : place === 0
        ? "followed first"
        : "for what the lists above lack";
  const asFile = { ...slot, key: { ...slot.key, "x-control": "file" as const } };
  return (
    <>
      <FieldGroup slot={asFile}>
        {entriesOf(slot).map((entry, place) => (
          <NamedFile slot={entry} detail={detailAt(place)} more={place > 0 && raising(place)} />
        ))}
        <AddFile slot={slot} label={names.length > 0 ? "Add another list" : "Open a file"} />
      </FieldGroup>
      {entriesOf(slot).map((entry) => (
        <WorkbookRemedy slot={entry} />
      ))}
    </>
  );
}

export function UnusedFiles(): VNode {
  const { text, files } = scenario.value;
  const discard = (file: Attachment): void => {
    change({ ...scenario.value, files: files.filter((other) => other !== file) });
    notifyWithUndo(`Removed ${file.name}.`);
  };
  const actionsFor = (file: Attachment): Action[] => [
    { label: "Use it for…", run: () => askPurpose(file) },
    downloading(file),
    { label: "Remove", run: () => discard(file) },
  ];
  return (
    <>
      {files
        .filter((file) => !namesFile(text, file))
        .map((file) => (
          <FileLine name={file.name} detail="not used" actions={actionsFor(file)} />
        ))}
    </>
  );
}
