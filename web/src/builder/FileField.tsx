// Keys that name a file, and the files that no key names.

import type { VNode } from "preact";
import { asText } from "../library/tree";
import { bestiaryOf } from "../sheets/bestiary";
import { namesFile } from "../store/archive";
import { notifyWithUndo, change, scenario } from "../store/current";
import { baseName, fileNamed, type Attachment } from "../store/scenario";
import { download } from "../ui/download";
import { Icon } from "../ui/Icon";
import { Menu, type Action } from "../ui/Menu";
import { attempt } from "../ui/notice";
import { counted } from "../ui/words";
import { FieldGroup, type SlotProps } from "./Field";
import { askPurpose, chooseFileFor, withoutOrphans } from "./files";
import { Roster, unitsFromRoster, useRoster } from "./Roster";
import { isGiven, type Slot } from "./slots";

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

export function NamedFile({ slot, detail = "" }: SlotProps & { detail?: string }): VNode {
  const name = asText(slot.value);
  const file = fileNamed(scenario.value, name);
  const isRoster = slot.key["x-file"] === "roster";
  const actions = [
    { label: file ? "Replace…" : "Open it…", run: () => chooseFileFor(slot) },
    file !== undefined && downloading(file),
    file !== undefined &&
      isRoster && { label: "Make it a table of units", run: () => unitsFromRoster(slot, file) },
    { label: "Remove", run: () => remove(slot) },
  ];
  return <FileLine name={name} detail={file ? detail : "missing"} actions={actions} />;
}

export function FileField({ slot }: SlotProps): VNode {
  const file = fileNamed(scenario.value, asText(slot.value));
  const kind = slot.key["x-file"];
  const detail = kind === "bestiary" ? counted(bestiaryOf(scenario.value).size, "monster") : "";
  const roster = useRoster(slot, kind === "roster" ? file : undefined);
  return (
    <FieldGroup slot={slot} showsMistake={roster?.wrongRow !== undefined}>
      {isGiven(slot) ? (
        <NamedFile slot={slot} detail={detail} />
      ) : (
        <button type="button" class="add" onClick={() => attempt(() => chooseFileFor(slot))}>
          <Icon name="plus" />
          Open a file
        </button>
      )}
      {roster && <Roster {...roster} />}
    </FieldGroup>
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
