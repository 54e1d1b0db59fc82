// What each tab of results asks, and the few fields and buttons that it has.

import { TONES } from "./controls";
import { byId, find, make } from "./dom";
import type { Topic } from "./pane";
import { failure, type Facts, type Mistake, type Question, type Report } from "./questions";
import { settingsOf } from "./settings";
import type { Edits } from "./widgets";

/** Battles for a first answer, a fair one, and the library's default. */
const STAGES = [2_000, 50_000, 0];

/** The sizes among which a balance searches. */
const SIZES = "0.1:5:0.01";

export const SUMS: Topic = { id: "sums", questions: () => [{ kind: "check" }] };

export const SENSITIVITY: Topic = {
  id: "sensitivity",
  questions: () => STAGES.map((battles) => ({ kind: "sensitivity", battles })),
};

/** Also keeps the verdict in view on a small screen, where the sliders hide the report. */
export class Odds implements Topic {
  readonly id = "odds";

  constructor(private readonly replay: Replay) {
    byId("glance").onclick = () => byId("results").scrollIntoView();
  }

  questions(): Question[] {
    return STAGES.map((battles) => ({ kind: "run", battles }));
  }

  onReport(report: Report | undefined): void {
    this.replay.suggest(report);
    if (!report) {
      return;
    }
    byId("verdict").textContent = report.verdict;
    const shares = (report.tables.win_rates ?? []).map(({ probability }, row) => {
      const share = make("span", { className: TONES[row] ?? "neither" });
      share.style.flexGrow = String(probability);
      return share;
    });
    byId("shares").replaceChildren(...shares);
  }
}

export class Replay implements Topic {
  readonly id = "replay";
  private readonly number = find("#battle", HTMLInputElement);

  constructor(private readonly onChange: () => void) {
    this.number.oninput = onChange;
    byId("random").onclick = () => this.choose(Math.floor(Math.random() * Number(this.number.max)));
  }

  questions(): Question[] | Mistake {
    const { validity, valueAsNumber: battle } = this.number;
    return validity.valid
      ? [{ kind: "replay", battle }]
      : failure("give a whole number, from 0 to 999,999");
  }

  suggest(run: Facts | undefined): void {
    for (const kind of ["typical", "upset"] as const) {
      const offer = find(`#${kind}`, HTMLButtonElement);
      const battle = run?.[kind] ?? null;
      offer.disabled = battle === null;
      offer.onclick = () => this.choose(battle ?? 0);
    }
  }

  private choose(battle: number): void {
    this.number.valueAsNumber = battle;
    this.onChange();
  }
}

export class Balance implements Topic {
  readonly id = "balance";
  private readonly resized = find("#resized", HTMLSelectElement);
  private readonly winner = find("#winner", HTMLSelectElement);
  private readonly chance = find("#chance", HTMLInputElement);
  private readonly apply = find("#apply", HTMLButtonElement);

  constructor(
    onChange: () => void,
    private readonly edits: Edits,
  ) {
    this.resized.onchange = this.winner.onchange = this.chance.oninput = onChange;
  }

  /** At first, the second army is sized to give the first its chance. */
  offerArmies(check: Facts): void {
    const sizes = settingsOf(check).filter(({ kind }) => kind === "size");
    refill(
      this.resized,
      sizes.map(({ army, path }) => new Option(army, path)),
      1,
    );
    refill(
      this.winner,
      check.armies.map((army) => new Option(army, army)),
      0,
    );
  }

  questions(): Question[] | Mistake {
    const vary = `${this.resized.value}=${SIZES}`;
    const target = `${this.winner.value}=${this.chance.value}%`;
    return this.chance.validity.valid
      ? [{ kind: "balance", vary, target }]
      : failure("give a chance from 0 to 100");
  }

  onReport(report: Report | undefined): void {
    const size = report?.tables.balance?.[0]?.value;
    this.apply.disabled = size === undefined;
    this.apply.onclick = () => this.edits.setValue(this.resized.value, String(size));
  }
}

function refill(menu: HTMLSelectElement, options: HTMLOptionElement[], usual: number): void {
  const chosen = menu.selectedIndex < 0 ? usual : menu.selectedIndex;
  menu.replaceChildren(...options);
  menu.selectedIndex = chosen;
}
