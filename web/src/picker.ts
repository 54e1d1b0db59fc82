// The dialog that lists the examples and the user's own scenarios.

import type { Desk } from "./desk";
import { button, byId, find, make } from "./dom";
import { allDrafts, deleteDraft, type Draft } from "./drafts";
import { valueAt } from "./yaml-edit";
import type { Scenario } from "./scenario";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Picker {
  private readonly dialog = find("#picker", HTMLDialogElement);

  constructor(
    private readonly desk: Desk,
    private readonly examples: Scenario[],
  ) {}

  show(): void {
    const cards = this.examples.map((example) =>
      this.card(example, [introduction(example), example.name], () =>
        this.desk.openExample(example),
      ),
    );
    byId("examples").replaceChildren(...cards);
    this.listDrafts();
    this.dialog.showModal();
  }

  private listDrafts(): void {
    const drafts = allDrafts();
    byId("drafts").replaceChildren(...drafts.map((draft) => this.draftCard(draft)));
    byId("yours").hidden = drafts.length === 0;
  }

  private draftCard(draft: Draft): HTMLElement {
    const { scenario } = draft;
    const detail = `${scenario.name} · ${WHEN.format(draft.saved)}`;
    const card = this.card(scenario, [detail], () => this.desk.open(scenario, draft));
    const isOpen = draft.key === this.desk.draft?.key;
    const remove = button("Delete", () => this.confirmDeletion(draft, detail), "quiet");
    remove.setAttribute("aria-label", `Delete ${detail}`);
    card.append(isOpen ? make("small", {}, "Open now") : remove);
    return card;
  }

  private confirmDeletion(draft: Draft, detail: string): void {
    if (confirm(`Delete ${detail} from this browser?`)) {
      deleteDraft(draft);
      this.listDrafts();
    }
  }

  private card(scenario: Scenario, details: string[], open: () => void): HTMLElement {
    const onclick = (): void => {
      this.dialog.close();
      open();
    };
    const title = make("strong", {}, valueAt(scenario.text, "title") ?? scenario.name);
    const lines = details.map((detail) => make("small", {}, detail));
    return make("li", {}, make("button", { className: "card", onclick }, title, ...lines));
  }
}

/** The first sentence of the comment that a scenario starts with. */
function introduction({ text }: Scenario): string {
  return /^#[^.]*\./.exec(text)?.[0].replace(/^# */gm, "") ?? "";
}
