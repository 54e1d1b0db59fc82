// Every scenario in one zip file: a list of the drafts as they are stored, and each file once.

import { strFromU8, strToU8, zipSync, type Unzipped } from "fflate";
import { allStored, asStored, filesOf, load, withBytes, type Draft, type Stored } from "./database";
import { drafts, findDraft, saveDraft } from "./drafts";
import { hasStrings } from "./packed";
import { baseName, newId } from "./scenario";

const LIST = "warodds-backup.json";
const VERSION = 1;

export async function makeBackup(): Promise<Uint8Array> {
  const kept = await Promise.all((await allStored()).filter((old) => !old.deleted).map(load));
  const files = kept.flatMap(filesOf);
  return zipSync({
    [LIST]: strToU8(JSON.stringify({ version: VERSION, drafts: kept.map(asStored) }, null, 1)),
    files: Object.fromEntries(files.map(({ id, bytes }) => [id, bytes])),
  });
}

/** The backup that a zip holds, if any. One that was unpacked and zipped again is in a folder. */
export function backupIn(zip: Unzipped): Unzipped | undefined {
  const list = Object.keys(zip).find((name) => baseName(name) === LIST);
  const folder = list?.slice(0, -LIST.length) ?? "";
  const inside = Object.entries(zip).filter(([name]) => name.startsWith(folder));
  return list
    ? Object.fromEntries(inside.map(([name, bytes]) => [name.slice(folder.length), bytes]))
    : undefined;
}

function isWhole(value: unknown, zip: Unzipped): value is Stored {
  return (
    hasStrings(value, "id", "name", "text") &&
    typeof value.saved === "number" &&
    value.extras instanceof Object &&
    Array.isArray(value.files) &&
    value.files.every((file) => hasStrings(file, "id", "name") && `files/${file.id}` in zip)
  );
}

function draftsIn(zip: Unzipped): Draft[] {
  const json = strFromU8(zip[LIST] ?? new Uint8Array());
  const { version, drafts: list } = JSON.parse(json) as Record<string, unknown>;
  if (version !== VERSION) {
    throw new Error("This backup was made by a later warodds. Open it in that version.");
  }
  if (!Array.isArray(list) || !list.every((stored) => isWhole(stored, zip))) {
    throw new Error("This backup is damaged, so nothing was restored from it.");
  }
  const bytesOf = ({ id }: { id: string }): Uint8Array | undefined => zip[`files/${id}`];
  return list.map((stored) => withBytes(stored, stored.files.map(bytesOf)));
}

/** Adds those that are not here already, and replaces nothing. Returns how many it added. */
export async function restoreBackup(zip: Unzipped): Promise<number> {
  let added = 0;
  for (const draft of draftsIn(zip)) {
    const known = await findDraft(draft.scenario);
    if (!known || JSON.stringify(known.extras) !== JSON.stringify(draft.extras)) {
      const isTaken = drafts.value.some(({ id }) => id === draft.id);
      await saveDraft(isTaken ? { ...draft, id: newId(), note: "from a backup" } : draft);
      added++;
    }
  }
  return added;
}
