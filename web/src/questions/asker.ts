// Puts one question after another, each roughly at first and then more finely.

import { signal } from "@preact/signals";
import { ask } from "../library/ask";
import { asMistake, type Effort, type Mistake, type Question, type Report } from "../library/calls";
import type { Scenario } from "../store/scenario";
import { sampling, type Sampling } from "./Sampling";

/** How long a first answer may hold up a newer question. Were each edit to cancel the last at
 * once, a slider in motion would get no answers at all. */
const PATIENCE_MS = 120;

/** Refining waits this long after a question is put, so that typing has the workers to itself. */
const LULL_MS = 90;

export interface Answered {
  /** `stale`: the report, if there is one, is about an earlier scenario or question. */
  state: "stale" | "rough" | "final" | "failed";
  report?: Report;
  mistake?: Mistake;
  /** What the report or the mistake is about. */
  scenario?: Scenario;
  /** The margin, in points, of an answer that more battles would make finer. */
  stoppedAt?: number;
}

interface Asked {
  scenario: Scenario;
  question: Question;
  /** Ever finer ways to answer it. */
  efforts: Effort[];
  chosen: Sampling;
}

/** Ends the efforts, and is passed over where there is no exact answer. */
export const EXACT: Effort = { exact: true };
export const IN_FULL: Effort = {};
/** So many battles give any chance to within 0.25 points. */
export const FINE: Effort = { battles: 160_000 };

/** What "Go on" asks for. */
const FURTHER: Effort = { battles: 1_000_000 };

/** The user's own number of battles or precision takes the place of the final efforts. */
function effortsChosen({
  question,
  efforts: usual,
  chosen: { seed, battles, precision },
}: Asked): Effort[] {
  const isRougher = (effort: Effort): boolean =>
    Number(effort.battles) < Math.min(battles ?? Infinity, 20_000);
  const efforts =
    usual.length > 1 && (battles ?? precision)
      ? [...usual.filter(isRougher), { battles, precision }]
      : usual;
  return question.kind === "check"
    ? usual
    : efforts.map((effort) => (effort === EXACT ? effort : { ...effort, seed }));
}

/** The margin, in points, of an answer that stopped short of the usual number of battles, unasked. */
function earlyMargin({ chosen }: Asked, { facts }: Report): number | undefined {
  const fact = (name: string): string =>
    String(facts.tables.run?.find(({ key }) => key === name)?.value);
  const battles = Number(fact("battles"));
  const isOurs = !chosen.battles && !chosen.precision;
  return isOurs && battles > 0 && battles < Number(FURTHER.battles)
    ? parseFloat(fact("stopped_at")) || 0.25
    : undefined;
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export class Asker {
  readonly answer = signal<Answered>({ state: "stale" });
  /** The share that is done of the effort in hand, once that is known. */
  readonly done = signal<number | undefined>(undefined);

  private wanted: Asked | undefined;
  private work = new AbortController();
  private busy = false;

  /** Does nothing if this is what it was last asked. */
  ask(scenario: Scenario, question: Question, efforts = [IN_FULL]): void {
    if (!this.isAbout(scenario, question)) {
      this.wanted = { scenario, question, efforts, chosen: sampling.peek() };
      this.markStale();
      void this.catchUp();
    }
  }

  isAbout(scenario: Scenario | undefined, question: Question | undefined): boolean {
    return (
      this.wanted?.scenario === scenario &&
      (this.wanted?.chosen ?? sampling.peek()) === sampling.peek() &&
      JSON.stringify(this.wanted?.question) === JSON.stringify(question)
    );
  }

  stop(): void {
    this.wanted = undefined;
    this.work.abort();
    this.markStale();
  }

  /** Refines a final answer that stopped early. */
  goOn(): void {
    if (this.wanted) {
      this.answer.value = { ...this.answer.peek(), state: "rough" };
      void this.refine(this.wanted, [{ ...FURTHER, seed: this.wanted.chosen.seed }]);
    }
  }

  /** Stops, and forgets the last answer too. */
  clear(): void {
    this.stop();
    this.answer.value = { state: "stale" };
  }

  /** A hidden screen stops its asker at each drawing, so a needless write would draw it for ever. */
  private markStale(): void {
    if (this.answer.peek().state !== "stale") {
      this.answer.value = { ...this.answer.peek(), state: "stale" };
    }
  }

  private async catchUp(): Promise<void> {
    if (this.busy) {
      return;
    }
    this.busy = true;
    let begun: Asked | undefined;
    while (this.wanted && this.wanted !== begun) {
      begun = this.wanted;
      this.work.abort();
      this.work = new AbortController();
      await Promise.race([this.refine(begun, effortsChosen(begun)), pause(PATIENCE_MS)]);
    }
    this.busy = false;
  }

  /** Resolves on the first answer, and goes on with the finer ones. */
  private async refine(asked: Asked, [effort, ...finer]: Effort[]): Promise<void> {
    const { signal } = this.work;
    const started = performance.now();
    const answer = await this.attempt(asked, effort ?? IN_FULL, finer.length === 0);
    if (signal.aborted) {
      return;
    }
    if (answer) {
      this.answer.value = asked === this.wanted ? answer : { ...answer, state: "stale" };
    }
    if (!answer || answer.state === "rough") {
      void pause(answer ? started + LULL_MS - performance.now() : 0).then(async () => {
        if (asked === this.wanted) {
          await this.refine(asked, finer);
        }
      });
    }
  }

  /** Undefined where an exact answer was asked for and there is none. */
  private async attempt(
    asked: Asked,
    effort: Effort,
    isLast: boolean,
  ): Promise<Answered | undefined> {
    const { scenario, question } = asked;
    const isFinal = isLast || effort === EXACT;
    const watch = {
      signal: this.work.signal,
      onProgress: (done: number) => (this.done.value = done),
    };
    this.done.value = undefined;
    try {
      const report = await ask(scenario, { ...question, ...effort, takeaways: isFinal, ...watch });
      const canGoOn = isFinal && effort.battles !== FURTHER.battles && question.kind !== "verify";
      const stoppedAt = canGoOn ? earlyMargin(asked, report) : undefined;
      return { state: isFinal ? "final" : "rough", report, scenario, stoppedAt };
    } catch (error) {
      return effort === EXACT
        ? undefined
        : { state: "failed", mistake: asMistake(error), scenario };
    }
  }
}
