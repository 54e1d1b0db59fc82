// Every scenario that the user has edited or opened, kept in the browser until they delete it.
// Each has a key of its own, so that nothing is ever saved over another scenario, or over what
// another tab has saved.

import { isScenario, sameScenario, type Scenario } from "./scenario";

const PREFIX = "warodds:draft:";
const LAST_SHOWN = "warodds:shown";

export interface Draft {
  key: string;
  scenario: Scenario;
  /** Milliseconds since 1970. */
  saved: number;
}

/** Storage throws when it is full, and on any use where the browser forbids it. */
function tolerantly<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function read(key: string): Draft | undefined {
  return tolerantly(() => {
    const draft = JSON.parse(localStorage.getItem(key) ?? "") as Draft;
    return isScenario(draft.scenario) ? { ...draft, key } : undefined;
  });
}

/** The newest first. */
export function allDrafts(): Draft[] {
  return (tolerantly(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => read(key) ?? [])
    .sort((a, b) => b.saved - a.saved);
}

export function findDraft(scenario: Scenario): Draft | undefined {
  return allDrafts().find((draft) => sameScenario(draft.scenario, scenario));
}

/** Saves over `earlier`, unless another tab has changed that. Undefined if it cannot be saved. */
export function saveDraft(scenario: Scenario, earlier?: Draft): Draft | undefined {
  const stored = earlier && read(earlier.key);
  const isOurs = stored && sameScenario(stored.scenario, earlier.scenario);
  const key = isOurs ? earlier.key : PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  const saved = Date.now();
  return tolerantly(() => {
    localStorage.setItem(key, JSON.stringify({ scenario, saved }));
    return { key, scenario, saved };
  });
}

export function deleteDraft(draft: Draft): void {
  localStorage.removeItem(draft.key);
}

/** Notes a draft's key or an example's name: for this tab's reload, and for the next visit. */
export function rememberShown(id: string): void {
  tolerantly(() => {
    sessionStorage.setItem(LAST_SHOWN, id);
    localStorage.setItem(LAST_SHOWN, id);
  });
}

export function lastShown(): string | null | undefined {
  return tolerantly(() => sessionStorage.getItem(LAST_SHOWN) ?? localStorage.getItem(LAST_SHOWN));
}
