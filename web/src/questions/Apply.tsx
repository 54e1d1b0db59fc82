// The buttons that put what a balance or advice has found into the scenario.

import type { VNode } from "preact";
import { call } from "../library";
import { change, notifyWithUndo, scenario } from "../store/current";
import { Menu } from "../ui/Menu";
import { attempt } from "../ui/notice";
import { capitalised } from "../ui/words";
import { stateOf } from "./Answer";
import type { Asker } from "./asker";

/** Each of `changes` is PATH=VALUE. */
function apply(changes: string[]): void {
  change({
    ...scenario.value,
    text: call("apply", { scenario: { ...scenario.value, set: changes } }),
  });
  notifyWithUndo("The scenario has been changed.");
}

export function Apply({ asker, label }: { asker: Asker; label: string }): VNode {
  const changes = asker.answer.value.report?.facts.changes ?? [];
  const isReady = stateOf(asker) === "final" && changes.length > 0;
  return (
    <button class="primary" disabled={!isReady} onClick={() => attempt(() => apply(changes))}>
      {label}
    </button>
  );
}

/** The plans that advice shows beside the best, from safest to boldest. */
export function OtherPlans({ asker }: { asker: Asker }): VNode | null {
  const rows = asker.answer.value.report?.facts.tables.advice ?? [];
  const others = rows.filter(({ plan, changes }) => changes && plan !== "best");
  const plans = new Map(others.map(({ plan, changes }) => [String(plan), String(changes)]));
  const actions = [...plans].map(([plan, changes]) => ({
    label: capitalised(plan),
    run: () => apply(changes.split("; ")),
  }));
  return actions.length > 0 ? (
    <Menu label="Follow another plan" actions={actions} disabled={stateOf(asker) !== "final"} />
  ) : null;
}
