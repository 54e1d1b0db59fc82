// Opens whatever the user brings: scenarios, their files, a download, a backup or a link.

import { takeFile } from "../builder/files";
import { isSavedGame, openSavedGame } from "../play/game";
import { lean } from "../sheets/bestiary";
import { backupIn, restoreBackup } from "../store/backup";
import { openScenario } from "../store/current";
import { loadDrafts } from "../store/drafts";
import { readFile, scenariosAmong, unzip } from "../store/incoming";
import { scenarioIn } from "../store/link";
import { attachment, fileNamed, sameScenario } from "../store/scenario";
import type { Attachment, Scenario } from "../store/scenario";
import { closeDialog } from "../ui/Dialog";
import { attempt, notify } from "../ui/notice";
import { counted } from "../ui/words";

/** The files in a zip, or else the file itself. A backup is restored, and gives none. */
async function unpacked(file: Attachment): Promise<Attachment[]> {
  if (!/\.zip$/i.test(file.name)) {
    return [file];
  }
  const zip = unzip(file);
  const backup = backupIn(zip);
  if (!backup) {
    return Object.entries(zip).map(([name, bytes]) => attachment(name, bytes));
  }
  const added = await restoreBackup(backup);
  notify(
    added > 0
      ? `Restored ${counted(added, "scenario")}.`
      : "You have all that is in this backup already.",
  );
  return [];
}

export async function openFiles(chosen: File[]): Promise<void> {
  const files = (await Promise.all((await Promise.all(chosen.map(readFile))).map(unpacked))).flat();
  const scenarios = scenariosAmong(files);
  for (const found of scenarios.toReversed()) {
    closeDialog();
    await (isSavedGame(found) ? openSavedGame(found) : openScenario(found, "from a file"));
  }
  if (scenarios.length > 1) {
    notify(`Opened ${scenarios.length} scenarios. The others are under Scenarios.`);
  }
  for (const file of scenarios.length === 0 ? files : []) {
    await takeFile(file);
  }
}

/** A link has only the monsters in use. If it was made from one of the user's scenarios, this is that
 * scenario; and if from an earlier version of one, it gets that one's whole monster list. */
async function madeWhole(linked: Scenario): Promise<Scenario> {
  const isNamed = ({ name }: { name: string }): boolean => fileNamed(linked, name) !== undefined;
  const own = await loadDrafts(({ text, files }) => text === linked.text || files.some(isNamed));
  const versions = own.flatMap(({ scenario }) => [
    ...(scenario.text === linked.text ? [scenario] : []),
    ...scenario.files.filter(isNamed).map((file) => ({
      ...linked,
      files: linked.files.map((cut) => (cut.name === file.name ? file : cut)),
    })),
  ]);
  const isFuller = (version: Scenario): boolean =>
    !sameScenario(version, linked) && sameScenario(lean(version), linked);
  return versions.find(isFuller) ?? linked;
}

/** The link leaves the address bar, or a reload would bring it back over later edits. */
export async function followLink(): Promise<void> {
  const { hash, href } = location;
  history.replaceState(history.state, "", href.slice(0, href.length - hash.length));
  const linked = scenarioIn(hash);
  if (linked) {
    await (isSavedGame(linked)
      ? openSavedGame(linked)
      : openScenario(await madeWhole(linked), "from a link"));
  }
}

/** Takes files dropped anywhere, ahead of the text editor, which would paste them. */
export function acceptDrops(): void {
  const onDrag = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", event.type === "dragover");
      const files = [...event.dataTransfer.files];
      if (event.type === "drop") {
        attempt(() => openFiles(files));
      }
    }
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, onDrag, { capture: true });
  }
}
