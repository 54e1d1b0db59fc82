// What an army or a force adds up to, as it is typed.

import type { VNode } from "preact";
import type { Row } from "../library/calls";
import { checkTables, mistake } from "../questions/live";

export function sumsOf(army: string | undefined, force: string): Row[] {
  return (checkTables.value.sums ?? []).filter(
    (row) => row.army === army && (row.force ?? "") === force,
  );
}

export function Sums({ army, force = "" }: { army: string | undefined; force?: string }): VNode {
  return (
    <dl class="sums full">
      {sumsOf(army, force).map(({ label, value }) => (
        <div>
          <dt>{label}</dt>
          <dd>{mistake.value ? "–" : value}</dd>
        </div>
      ))}
    </dl>
  );
}
