// The versions of one scenario that undo and redo move between.

import type { Scenario } from "./scenario";

const MOST_STEPS = 500;

/** Edits of one field that come within this time of each other are undone together. */
const TYPING_MS = 1500;

export class History {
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
