// The list of the user's scenarios, kept in step between tabs.

import { signal } from "@preact/signals";
import { allStored, emptyBin, load, markDeleted, save } from "./database";
import type { Draft, Extras, Stored } from "./database";
import { forgetUnsaved, moveOldDrafts, noteUnsaved, recoverUnsaved, tolerantly } from "./local";
import { newId, sameScenario, type Scenario } from "./scenario";

/** The newest first, with those in the bin. */
export const drafts = signal<Stored[]>([]);

/** Undefined where the browser forbids storage. */
let otherTabs: BroadcastChannel | undefined;

/** The `saved` of each draft's newest write that is under way. */
const writing = new Map<string, number>();
let askedToPersist = false;

export function isBeingWritten(id: string): boolean {
  return writing.has(id);
}

/** A database that cannot be read has not lost its drafts, so the list stays as it was. */
async function refreshDrafts(): Promise<void> {
  drafts.value = await allStored().catch(() => drafts.peek());
}

async function announce(): Promise<void> {
  otherTabs?.postMessage("changed");
  await refreshDrafts();
}

/** Whatever fails here is tried again at the next visit. */
export async function openDrafts(): Promise<void> {
  for (const step of [moveOldDrafts, recoverUnsaved, emptyBin]) {
    await step().catch(() => undefined);
  }
  await refreshDrafts();
  const onmessage = (): void => void refreshDrafts();
  otherTabs = tolerantly(() => Object.assign(new BroadcastChannel("warodds"), { onmessage }));
  document.addEventListener("visibilitychange", () => void refreshDrafts());
}

/** Without this, a browser that is short of room may clear the page's storage. */
function askToPersist(): void {
  if (!askedToPersist) {
    askedToPersist = true;
    void tolerantly(() => navigator.storage.persist().catch(() => undefined));
  }
}

/** As the database's `save`. */
export async function saveDraft(draft: Draft, seen?: number): Promise<boolean> {
  writing.set(draft.id, draft.saved);
  noteUnsaved(draft);
  askToPersist();
  try {
    return await save(draft, seen);
  } finally {
    if (writing.get(draft.id) === draft.saved) {
      forgetUnsaved(draft.id);
      await announce();
    }
    if (writing.get(draft.id) === draft.saved) {
      writing.delete(draft.id);
    }
  }
}

export function newDraft(scenario: Scenario, extras: Extras = {}): Draft {
  return { id: newId(), scenario, extras, saved: Date.now() };
}

/** The drafts outside the bin that pass a test, with their files. */
export function loadDrafts(isWanted: (stored: Stored) => boolean): Promise<Draft[]> {
  return Promise.all(drafts.value.filter((one) => !one.deleted && isWanted(one)).map(load));
}

/** A draft, not in the bin, that is this very scenario. */
export async function findDraft(scenario: Scenario): Promise<Draft | undefined> {
  const alike = await loadDrafts(({ text }) => text === scenario.text);
  return alike.find((draft) => sameScenario(draft.scenario, scenario));
}

export async function setDeleted(id: string, isDeleted: boolean): Promise<void> {
  await markDeleted(id, isDeleted ? Date.now() : undefined);
  await announce();
}

export async function emptyBinNow(): Promise<void> {
  await emptyBin(Date.now());
  await announce();
}
