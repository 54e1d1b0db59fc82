// The scenario that is open. Every change to it is stored, can be undone, and reaches other tabs.

import { batch, computed, signal } from "@preact/signals";
import type { Edit } from "../library/calls";
import { edited } from "../library/tree";
import { notify, withdraw } from "../ui/notice";
import { load, type Draft, type Extras, type Stored } from "./database";
import { drafts, findDraft, isBeingWritten, newDraft, saveDraft } from "./drafts";
import type { Shelf } from "./games";
import { rememberShown } from "./local";
import { sameScenario, type Scenario } from "./scenario";
import { isTitleTaken, titlesOf } from "./titles";

const MOST_STEPS = 500;

/** Edits of one field that come within this time of each other are undone together. */
const TYPING_MS = 1500;

/** The versions of one scenario that undo and redo move between. */
class History {
  private readonly past: Scenario[] = [];
  private readonly future: Scenario[] = [];
  private last: { field: string | undefined; time: number } | undefined;

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  record(before: Scenario, field?: string): void {
    const time = performance.now();
    const goesOn = field && this.last?.field === field && time - this.last.time < TYPING_MS;
    if (!goesOn) {
      this.past.push(before);
      this.past.splice(0, this.past.length - MOST_STEPS);
    }
    this.future.length = 0;
    this.last = { field, time };
  }

  undo(present: Scenario): Scenario | undefined {
    return this.step(this.past, this.future, present);
  }

  redo(present: Scenario): Scenario | undefined {
    return this.step(this.future, this.past, present);
  }

  private step(from: Scenario[], to: Scenario[], present: Scenario): Scenario | undefined {
    this.last = undefined;
    if (from.length > 0) {
      to.push(present);
    }
    return from.pop();
  }
}

/** `failed`: the browser would not store the last change. */
export type Keeping = "example" | "kept" | "failed" | "deleted";

const draft = signal(newDraft({ name: "", text: "", files: [] }));
const histories = new Map<string, History>();

/** The `saved` of the last version that was read from the database. */
let seen: number | undefined;

export const keeping = signal<Keeping>("example");
export const currentId = computed(() => draft.value.id);
export const scenario = computed(() => draft.value.scenario);
export const extras = computed(() => draft.value.extras);
export const shelf = computed<Shelf>(() => draft.value);
export const canUndo = computed(() => historyOf(draft.value).canUndo);
export const canRedo = computed(() => historyOf(draft.value).canRedo);

function historyOf({ id }: Draft): History {
  const history = histories.get(id) ?? new History();
  histories.set(id, history);
  return history;
}

function show(next: Draft, state: Keeping): void {
  rememberShown(state === "example" ? next.scenario.name : next.id);
  batch(() => {
    draft.value = next;
    keeping.value = state;
  });
}

function store(changes: Partial<Draft>): void {
  const saved = Math.max(Date.now(), draft.value.saved + 1);
  const next = { ...draft.value, ...changes, saved, deleted: undefined };
  show(next, keeping.value === "failed" ? "failed" : "kept");
  const settle = (state: Keeping): void => {
    if (draft.value === next) {
      keeping.value = state;
    }
  };
  saveDraft(next, seen).then(
    (clashed) => {
      settle("kept");
      if (clashed) {
        notify("Another tab changed this scenario too. Its version is now under Scenarios.");
      }
    },
    () => settle("failed"),
  );
}

function mayLeave(): boolean {
  return (
    keeping.value !== "failed" ||
    confirm(`The browser could not keep ${scenario.value.name}. Leave it, and lose any changes?`)
  );
}

/** An example is not stored until it is changed. */
export function openExample(example: Scenario): void {
  if (mayLeave()) {
    show(newDraft(example), "example");
  }
}

export function openDraft(stored: Draft): void {
  if (mayLeave()) {
    seen = stored.saved;
    show(stored, "kept");
  }
}

/** Stores it as a scenario of its own, and opens that. */
export function openNew(next: Scenario, itsExtras: Extras = {}, note?: string): void {
  if (mayLeave()) {
    show({ ...newDraft(next, itsExtras), note }, "kept");
    store({});
  }
}

/** The same, unless the user has this very scenario already. If he has another of its title, it is
 * told from that by where it came from, such as "from a link". */
export async function openScenario(next: Scenario, origin: string): Promise<void> {
  const known = await findDraft(next);
  if (known) {
    openDraft(known);
  } else if (isTitleTaken(titlesOf(next).title)) {
    openNew(next, {}, origin);
    notify(`This is a copy ${origin}. Your own of the same title is under Scenarios.`);
  } else {
    openNew(next);
  }
}

/** Changes in quick succession with the same `field` are undone as one. */
export function change(next: Scenario, field?: string): void {
  if (!sameScenario(next, scenario.value)) {
    historyOf(draft.value).record(scenario.value, field);
    store({ scenario: next });
  }
}

export function edit(edits: Edit[], field?: string): void {
  change({ ...scenario.value, text: edited(scenario.value.text, edits) }, field);
}

export function setExtra(name: string, value: string | undefined): void {
  store({ extras: { ...extras.value, [name]: value } });
}

export function setShelf({ extras: itsExtras, extraFiles }: Shelf): void {
  store({ extras: itsExtras, extraFiles });
}

export function undo(): void {
  const earlier = historyOf(draft.value).undo(scenario.value);
  if (earlier) {
    store({ scenario: earlier });
  }
}

/** The offer ends with the next change, which it would otherwise undo instead. */
export function notifyWithUndo(text: string): void {
  const [changed, action] = [scenario.value, { label: "Undo", run: undo }];
  notify(text, action);
  const stop = scenario.subscribe((present) => {
    if (present !== changed) {
      stop();
      withdraw(action);
    }
  });
}

export function redo(): void {
  const later = historyOf(draft.value).redo(scenario.value);
  if (later) {
    store({ scenario: later });
  }
}

/** Stores it as it is: after a deletion, or a failure. */
export function keepAgain(): void {
  store({});
}

async function adopt(stored: Stored): Promise<void> {
  const before = draft.value;
  const theirs = await load(stored);
  if (draft.value === before) {
    const isSame = sameScenario(theirs.scenario, before.scenario);
    if (!isSame) {
      historyOf(before).record(before.scenario);
    }
    seen = theirs.saved;
    draft.value = isSame ? { ...theirs, scenario: before.scenario } : theirs;
  }
}

/** Follows what is done to the open scenario in the list, or in another tab. One that is gone without
 * having been in the bin was lost by the browser, and is stored again. */
function follow(all: Stored[]): void {
  const { id, saved } = draft.peek();
  if (["example", "failed"].includes(keeping.peek()) || isBeingWritten(id)) {
    return;
  }
  const stored = all.find((other) => other.id === id);
  if (!stored && keeping.peek() === "kept") {
    keepAgain();
    return;
  }
  keeping.value = stored && !stored.deleted ? "kept" : "deleted";
  if (stored && stored.saved !== saved) {
    void adopt(stored);
  }
}

/** The keys undo changes to the scenario, except in a box that is no part of it. The letter is taken
 * from the key's place where the layout has no Latin letters. */
function undoByKeys(event: KeyboardEvent): void {
  const letter = /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? letter.toLowerCase() : "";
  const isElsewhere = (event.target as Element).matches(
    "dialog *, #play *, .cm-panel *, :is(input, textarea):not(.form *, .form-part *, [type=checkbox])",
  );
  if ((key === "z" || key === "y") && !isElsewhere) {
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  }
}

export function watchCurrent(): void {
  drafts.subscribe(follow);
  addEventListener("keydown", undoByKeys);
  addEventListener("beforeunload", (event) => {
    if (keeping.value === "failed") {
      event.preventDefault();
    }
  });
}
