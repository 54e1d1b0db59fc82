// The scenario that is open, and the promise that no edit of it is lost without a word.

import { findDraft, rememberShown, saveDraft, type Draft } from "./drafts";
import type { Scenario } from "./scenario";

export type Keeping = "example" | "saved" | "unsaved";

export class Desk {
  scenario: Scenario = { name: "", text: "", files: [] };
  keeping: Keeping = "example";
  draft: Draft | undefined;

  /** `opened` tells another scenario from an edit of the same one. */
  constructor(private readonly onChange: (opened: boolean) => void) {
    addEventListener("beforeunload", (event) => {
      if (this.keeping === "unsaved") {
        event.preventDefault();
      }
    });
  }

  /** An example is not saved until it is edited. */
  openExample(example: Scenario): void {
    if (this.mayLeave()) {
      this.scenario = example;
      this.draft = undefined;
      this.keeping = "example";
      rememberShown(example.name);
      this.onChange(true);
    }
  }

  open(scenario: Scenario, draft = findDraft(scenario)): void {
    if (this.mayLeave()) {
      this.draft = undefined;
      this.keep(scenario, draft ?? saveDraft(scenario));
      this.onChange(true);
    }
  }

  edit(scenario: Scenario): void {
    this.keep(scenario, saveDraft(scenario, this.draft));
    this.onChange(false);
  }

  private keep(scenario: Scenario, draft: Draft | undefined): void {
    this.scenario = scenario;
    this.keeping = draft ? "saved" : "unsaved";
    if (draft) {
      this.draft = draft;
      rememberShown(draft.key);
    }
  }

  private mayLeave(): boolean {
    return (
      this.keeping !== "unsaved" ||
      confirm(`The browser could not keep ${this.scenario.name}. Leave it, and lose any changes?`)
    );
  }
}
