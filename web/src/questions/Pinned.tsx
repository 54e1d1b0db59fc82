// What the edits since the odds were pinned have done to them.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { measures, pickOf, type Measure } from "../builder/Picker";
import { valueText } from "../builder/values";
import type { Row } from "../library/calls";
import { holdsKeys } from "../library/schema";
import { asText, listOf } from "../library/tree";
import { showScreen } from "../shell/view";
import { notifyWithUndo } from "../store/current";
import { IconButton } from "../ui/Icon";
import { attempt } from "../ui/notice";
import { percent } from "../ui/words";
import { odds } from "./live";
import {
  canGoBack,
  differences,
  eventChanges,
  goBack,
  keepAsEvent,
  keepAsVariant,
  otherChangedFiles,
  unpin,
  type Difference,
  type Pin,
} from "./pin";

/** Always shown: the chances to win, the losses and the party's risk. */
function isMain({ value, group }: Measure): boolean {
  return ["wins", "loss", "any_falls", "any_dies"].some((word) => value === `${group}.${word}`);
}

/** Other measures are shown once they have moved by this much. */
const NOTABLE = 0.03;

interface Move {
  measure: Measure;
  before: number;
  now: number;
  /** Whether it is more than the two margins together can account for. */
  isReal: boolean;
}

function marginOf(row: Row): number {
  return (Number(row.ci_high) - Number(row.ci_low)) / 2;
}

function movesSince({ measures: old }: Pin): Move[] {
  const present = odds.answer.value.report?.facts.tables.measures ?? [];
  return measures().flatMap((measure) => {
    const [then, now] = [old, present].map((rows) =>
      rows.find((row) => row.measure === measure.value),
    );
    if (!then || !now) {
      return [];
    }
    const [before, after] = [Number(then.value), Number(now.value)];
    const isReal = Math.abs(after - before) > Math.hypot(marginOf(then), marginOf(now));
    return [{ measure, before, now: after, isReal }];
  });
}

function changeText({ measure, before, now, isReal }: Move): string {
  const size = Math.abs(now - before) * (measure.unit === "%" ? 100 : 1);
  return isReal && size >= 0.05 ? `${now > before ? "+" : "−"}${size.toFixed(1)}` : "";
}

function isWorthARow({ measure, before, now, isReal }: Move): boolean {
  const isPersonal = /\.(falls|dies)$/.test(measure.value);
  return isMain(measure)
    ? before + now > 0 || measure.value.endsWith(".wins")
    : isPersonal && isReal && Math.abs(now - before) >= NOTABLE;
}

function Moves({ from }: { from: Pin }): VNode {
  return (
    <table>
      <thead>
        <tr>
          <td />
          <th>Pinned</th>
          <th>Now</th>
          <th>Change</th>
        </tr>
      </thead>
      <tbody>
        {movesSince(from)
          .filter(isWorthARow)
          .map((move) => (
            <tr>
              <th scope="row">{move.measure.label}</th>
              <td>{percent(move.before)}</td>
              <td>{percent(move.now)}</td>
              <td>{changeText(move) ? <b>{changeText(move)}</b> : <small>none</small>}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function differenceText({ slot, before, after }: Difference): string {
  const { label } = pickOf(slot);
  if (slot.path[0] === "happened") {
    return `${label}: ${listOf(after).map(asText).join(", ") || "nothing"}`;
  }
  if (after === undefined || after === null) {
    return `${label} removed`;
  }
  if (holdsKeys(slot.key)) {
    return `${label} ${before === undefined ? "added" : "changed"}`;
  }
  const from = valueText(slot.key, before ?? slot.key.default);
  return `${label} ${from ? `from ${from} ` : ""}to ${valueText(slot.key, after) || "none"}`;
}

function Keeping(): VNode {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const asVariant = (): void => {
    keepAsVariant(name);
    notifyWithUndo(`Kept as the variant ${name}. The scenario is as it was pinned.`);
    showScreen("compare");
  };
  const asEvent = (): void => {
    keepAsEvent(name);
    notifyWithUndo(`Kept as the event ${name}, and ticked as having happened.`);
  };
  const keep = (event: SubmitEvent): void => {
    event.preventDefault();
    attempt(event.submitter?.getAttribute("name") === "event" ? asEvent : asVariant);
  };
  return (
    <form class="buttons" onSubmit={keep}>
      <input
        aria-label="A name for these changes"
        placeholder="A name for this"
        required
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <button class="primary">Keep as a variant</button>
      {eventChanges.value.length > 0 && <button name="event">Keep as an event</button>}
    </form>
  );
}

export function Pinned({ from }: { from: Pin }): VNode {
  const files = otherChangedFiles.value;
  const changes = [
    ...differences.value.map(differenceText),
    ...files.map((name) => `${name} changed`),
  ];
  return (
    <section class="pinned" aria-label="Since pinning">
      <div class="dialog-head">
        <h2>{changes.length > 0 ? "Since you pinned the odds" : "Pinned"}</h2>
        <IconButton icon="close" label="Unpin" onClick={unpin} />
      </div>
      <p class="lead">
        {changes.join("; ") || "Change anything, and see here what it does to the odds"}.
      </p>
      {changes.length > 0 && <Moves from={from} />}
      {changes.length > 0 && files.length === 0 && <Keeping />}
      {files.length > 0 && (
        <small>
          A variant or an event cannot hold a change to this file. Duplicate the scenario to keep
          both.
        </small>
      )}
      {changes.length > 0 && canGoBack.value && (
        <button class="back" onClick={() => attempt(goBack)}>
          Go back
        </button>
      )}
    </section>
  );
}
