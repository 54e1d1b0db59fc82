// Keeps the results in step with the scenario: checks it, then asks for the odds and for whatever
// other tab is in view.

import { byId, pause } from "./dom";
import type { Engine } from "./engine";
import { Pane } from "./pane";
import type { Answer } from "./questions";
import type { Scenario } from "./scenario";
import { Tabs } from "./tabs";
import { Balance, Odds, Replay, SENSITIVITY, SUMS } from "./topics";
import type { Edits } from "./widgets";

/** How long a first answer may hold up a newer edit. Were each edit to cancel the last at once, a
 * slider in motion would get no answers at all. */
const PATIENCE_MS = 120;

export class Results {
  private readonly balance: Balance;
  private readonly odds: Pane;
  private readonly others: Pane[];
  private checking = new AbortController();
  /** The scenario that the panes are about, once it has passed its check. */
  private sound: Scenario | undefined;
  private waiting: Scenario | undefined;
  private busy = false;

  /** `onCheck` hears only of the newest scenario. */
  constructor(
    private readonly engine: Engine,
    edits: Edits,
    private readonly onCheck: (answer: Answer) => void,
  ) {
    const replay = new Replay(() => this.askAgain());
    this.balance = new Balance(() => this.askAgain(), edits);
    this.odds = new Pane(engine, new Odds(replay));
    this.others = [replay, this.balance, SENSITIVITY, SUMS].map((topic) => new Pane(engine, topic));
    new Tabs(byId("result-tabs"), () => this.changeTab());
  }

  /** Forgets the last scenario, before an unrelated one is shown. */
  clear(): void {
    this.checking.abort();
    this.sound = undefined;
    [this.odds, ...this.others].forEach((pane) => pane.clear());
  }

  show(scenario: Scenario): void {
    this.waiting = scenario;
    if (!this.busy) {
      void this.catchUp();
    }
  }

  private async catchUp(): Promise<void> {
    this.busy = true;
    while (this.waiting) {
      const scenario = this.waiting;
      this.waiting = undefined;
      await Promise.race([this.answer(scenario), pause(PATIENCE_MS)]);
    }
    this.busy = false;
  }

  private async answer(scenario: Scenario): Promise<void> {
    this.checking.abort();
    this.checking = new AbortController();
    this.sound = undefined;
    [this.odds, ...this.others].forEach((pane) => pane.expire());

    const check = await this.engine.ask(scenario, { kind: "check" }, this.checking.signal);
    if (check && !this.waiting) {
      this.onCheck(check);
    }
    if (check?.kind === "report") {
      this.sound = scenario;
      this.balance.offerArmies(check);
      await this.updatePanes();
    }
  }

  /** The tabs stay in view as a report scrolls, and the next report is read from its top. */
  private changeTab(): void {
    if (byId("results").getBoundingClientRect().top < 0) {
      byId("results").scrollIntoView();
    }
    void this.updatePanes();
  }

  private askAgain(): void {
    this.others.find((pane) => pane.visible)?.expire();
    void this.updatePanes();
  }

  private async updatePanes(): Promise<void> {
    const { sound } = this;
    const wanted = [this.odds, ...this.others.filter((pane) => pane.visible)];
    this.others.filter((pane) => !pane.visible).forEach((pane) => pane.suspend());
    if (sound) {
      await Promise.all(wanted.map((pane) => pane.update(sound)));
    }
  }
}
