// What is worked out after every edit: the check, and then the odds.

import { computed, effect, signal, untracked } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { Effort, Facts, Mistake, Question, Row } from "../library/calls";
import { currentId, scenario } from "../store/current";
import { Asker, EXACT, FINE, IN_FULL } from "./asker";
import { sampling } from "./Sampling";

/** A half-typed value is often a mistake for a moment, which is no reason to speak of it. */
const TYPING_MS = 450;

export const check = new Asker();
export const odds = new Asker();

/** The open scenario once it has passed its check. While edits come faster than checks, the last
 * that passed. */
const sound = computed(() => {
  const { report, scenario: checked } = check.answer.value;
  return report ? checked : undefined;
});

export const mistake = signal<Mistake | undefined>(undefined);

/** The tables of the last check that passed. */
export const checkTables = signal<Partial<Record<string, Row[]>>>({});

/** The last odds that there were, and the last that were sampled and so have battles to replay. */
export const lastOdds = signal<Facts | undefined>(undefined);
export const lastSample = signal<Facts | undefined>(undefined);

function followOdds(): void {
  const facts = odds.answer.value.report?.facts;
  if (facts) {
    lastOdds.value = facts;
    lastSample.value = typeof facts.typical === "number" ? facts : lastSample.peek();
  }
}

function followCheck(): (() => void) | undefined {
  const { report, mistake: found, state } = check.answer.value;
  if (report) {
    checkTables.value = report.facts.tables;
    mistake.value = undefined;
  } else if (state === "failed") {
    const isAtOnce = mistake.peek() ?? !odds.answer.peek().report;
    const timer = setTimeout(() => (mistake.value = found), isAtOnce ? 0 : TYPING_MS);
    return () => clearTimeout(timer);
  }
  return undefined;
}

function forgetAnswers(): void {
  check.clear();
  odds.clear();
  mistake.value = lastOdds.value = lastSample.value = undefined;
  checkTables.value = {};
}

/** A million wars can take seconds. Only a war's check lists its members. */
function oddsEfforts(): Effort[] {
  const isWar = check.answer.peek().report?.facts.tables.members !== undefined;
  return [{ battles: 2000 }, EXACT, isWar ? FINE : IN_FULL];
}

export function startAnswering(): void {
  let lastId = "";
  effect(() => {
    const [id, open] = [currentId.value, scenario.value];
    untracked(() => {
      if (id !== lastId) {
        lastId = id;
        forgetAnswers();
      }
      check.ask(open, { kind: "check" });
    });
  });
  effect(followCheck);
  effect(followOdds);
  effect(() => {
    const [checked] = [sound.value, sampling.value];
    untracked(() => (checked ? odds.ask(checked, { kind: "run" }, oddsEfforts()) : odds.stop()));
  });
}

/** Answers a screen's question. Work goes on while the screen is hidden, unless the scenario
 * changes; then it waits until the screen is shown again. */
export function useAsker(
  question: Question | undefined,
  active: boolean,
  efforts?: Effort[],
): Asker {
  const asker = useMemo(() => new Asker(), []);
  const [checked] = [sound.value, sampling.value];
  useLayoutEffect(() => {
    if (checked && question && active) {
      asker.ask(checked, question, efforts);
    } else if (!asker.isAbout(checked, question)) {
      asker.stop();
    }
  });
  useEffect(() => () => asker.stop(), [asker]);
  return asker;
}
