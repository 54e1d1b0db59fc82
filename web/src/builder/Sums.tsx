// What an army or a force adds up to, as it is typed.

import type { VNode } from "preact";
import { checkTables, mistake } from "../questions/live";

export function Sums({ army, force = "" }: { army: string | undefined; force?: string }): VNode {
  const sums = (checkTables.value.sums ?? []).filter(
    (row) => row.army === army && (row.force ?? "") === force,
  );
  return (
    <dl class="sums full">
      {sums.map(({ label, value }) => (
        <div>
          <dt>{label}</dt>
          <dd>{mistake.value ? "–" : value?.toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}
