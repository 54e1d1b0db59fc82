// What is in localStorage: the last scenario shown, edits on their way to the database, and the
// drafts of version 0.1.0 until they have been moved there.

import { startLibrary } from "../library";
import { allStored, asStored, filesOf, load, save, type Draft, type Stored } from "./database";
import { isPacked, unpack } from "./packed";

const LAST_SHOWN = "warodds:shown";
const UNSAVED = "warodds:unsaved:";
const OLD_DRAFT = "warodds:draft:";

/** Storage throws when it is full, and on any use where the browser forbids it. */
export function tolerantly<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function entries(prefix: string): [key: string, value: unknown][] {
  return (tolerantly(() => Object.entries<string>(localStorage)) ?? [])
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, json]) => [key, tolerantly((): unknown => JSON.parse(json))]);
}

/** Notes a draft's id or an example's name: for this tab's reload, and for the next visit. */
export function rememberShown(id: string): void {
  tolerantly(() => {
    sessionStorage.setItem(LAST_SHOWN, id);
    localStorage.setItem(LAST_SHOWN, id);
  });
}

export function lastShown(): string | null | undefined {
  return tolerantly(() => sessionStorage.getItem(LAST_SHOWN) ?? localStorage.getItem(LAST_SHOWN));
}

/** A reload can cut off a write to the database, but not this. */
export function noteUnsaved(draft: Draft): void {
  tolerantly(() => localStorage.setItem(UNSAVED + draft.id, JSON.stringify(asStored(draft))));
}

export function forgetUnsaved(id: string): void {
  tolerantly(() => localStorage.removeItem(UNSAVED + id));
}

export async function recoverUnsaved(): Promise<void> {
  for (const [key, value] of entries(UNSAVED)) {
    await startLibrary();
    const unsaved = value as Stored;
    const old = (await allStored()).find(({ id }) => id === unsaved.id);
    const draft = await load(unsaved);
    const hasItsFiles = filesOf(draft).length >= unsaved.files.length;
    if (!old || (old.saved < unsaved.saved && hasItsFiles)) {
      await save(draft, old?.saved);
    }
    localStorage.removeItem(key);
  }
}

/** Each keeps its key as its id, so the last one shown is still found. It leaves localStorage only
 * once the database has it. */
export async function moveOldDrafts(): Promise<void> {
  for (const [id, value] of entries(OLD_DRAFT)) {
    const { scenario, saved } = Object(value) as { scenario: unknown; saved: number };
    if (isPacked(scenario)) {
      await startLibrary();
      await save({ id, scenario: unpack(scenario), extras: {}, saved }, saved);
      localStorage.removeItem(id);
    }
  }
}
