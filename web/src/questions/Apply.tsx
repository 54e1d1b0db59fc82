// The buttons that put what a balance or advice has found into the scenario.

import type { VNode } from "preact";
import { pickOf, shortPath } from "../builder/Picker";
import { allSlots, type Slot } from "../builder/slots";
import { assignment } from "../builder/trials";
import { call } from "../library";
import type { Row } from "../library/calls";
import { change, notifyWithUndo, scenario } from "../store/current";
import type { Scenario } from "../store/scenario";
import { Menu } from "../ui/Menu";
import { attempt } from "../ui/notice";
import { capitalised, counted } from "../ui/words";
import { stateOf } from "./Answer";
import type { Asker } from "./asker";

/** With more changes than this, the notice only counts them. */
const MOST_NAMED = 3;

function slotAt({ path }: Row): Slot | undefined {
  return allSlots.value.find((slot) => shortPath(slot) === path);
}

/** A key of a party file is changed in that file, which the scenario goes on naming. */
function withChange(before: Scenario, row: Row): Scenario {
  const [slot, value] = [slotAt(row), String(row.value)];
  if (slot?.file) {
    return slot.write(before, [{ kind: "set", path: slot.path.join("."), argument: value }]);
  }
  const set = [assignment(String(row.path), value)];
  return { ...before, text: call("apply", { scenario: { ...before, set } }) };
}

/** Each row has a `path` and a `value`. */
function apply(rows: Row[]): void {
  const slots = rows.flatMap((row) => slotAt(row) ?? []);
  const files = [...new Set(slots.flatMap(({ file }) => file ?? []))];
  const named = slots.length === rows.length && rows.length <= MOST_NAMED;
  const what = named
    ? slots.map((slot) => pickOf(slot).label).join("; ")
    : counted(rows.length, "setting");
  change(rows.reduce(withChange, scenario.value));
  notifyWithUndo(`Changed ${what}${files.length > 0 ? `, in ${files.join(" and ")}` : ""}.`);
}

/** The changes of one of the plans that advice shows. */
export function changesOf({ answer }: Asker, plan: string): Row[] {
  return (answer.value.report?.facts.tables.advice_changes ?? []).filter(
    (row) => row.plan === plan,
  );
}

interface ApplyProps {
  asker: Asker;
  label: string;
  rows: Row[];
}

export function Apply({ asker, label, rows }: ApplyProps): VNode {
  const isRecommended = (asker.answer.value.report?.facts.changes.length ?? 0) > 0;
  const isReady = stateOf(asker) === "final" && isRecommended;
  return (
    <button class="primary" disabled={!isReady} onClick={() => attempt(() => apply(rows))}>
      {label}
    </button>
  );
}

/** The plans that advice shows beside the best, in its order. */
export function OtherPlans({ asker }: { asker: Asker }): VNode | null {
  const { advice = [], outlooks = [] } = asker.answer.value.report?.facts.tables ?? {};
  const actions = [...new Set([...advice, ...outlooks].map(({ plan }) => String(plan)))]
    .filter((plan) => plan !== "best" && changesOf(asker, plan).length > 0)
    .map((plan) => ({
      label: plan === "counter" ? "Play the best counter" : capitalised(plan),
      run: () => apply(changesOf(asker, plan)),
    }));
  const [first] = actions;
  const disabled = stateOf(asker) !== "final";
  if (first && outlooks.length > 0) {
    return (
      <button disabled={disabled} onClick={() => attempt(first.run)}>
        {first.label}
      </button>
    );
  }
  return first ? <Menu label="Follow another plan" actions={actions} disabled={disabled} /> : null;
}
