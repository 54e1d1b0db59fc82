// What the party may do before the battle: which of it has happened, and what each deed is worth.

import type { VNode } from "preact";
import { WhatIfs } from "../builder/Changes";
import { sizeOf, topSlot } from "../builder/slots";
import { sameName } from "../builder/values";
import { asText, listOf, mapOf, setting } from "../library/tree";
import { edit, scenario } from "../store/current";
import { attempt } from "../ui/notice";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { IN_FULL } from "./asker";
import { useAsker } from "./live";
import { useMeasure } from "./measuring";

const EFFORTS = [{ battles: 300 }, IN_FULL];

/** A box to tick for each event. */
export function Happened(): VNode | null {
  if (!/events/i.test(scenario.value.text)) {
    return null; // so the first odds do not wait for the form's keys
  }
  const names = [...mapOf(topSlot("events")?.value).keys()];
  const written = listOf(topSlot("happened")?.value).map(asText);
  const hasHappened = (name: string): boolean => written.some((other) => sameName(other, name));
  const toggle = (toggled: string): void => {
    const happened = names.filter((name) => hasHappened(name) !== (name === toggled));
    attempt(() => edit([setting(["happened"], happened.length > 0 ? happened : null)]));
  };
  return names.length > 0 ? (
    <fieldset class="ticks">
      <legend>What has happened</legend>
      {names.map((name) => (
        <label>
          <input type="checkbox" checked={hasHappened(name)} onChange={() => toggle(name)} />
          {name}
        </label>
      ))}
    </fieldset>
  ) : null;
}

export function Events({ active }: ScreenProps): VNode {
  const slot = topSlot("events");
  const hasAny = slot !== undefined && sizeOf(slot) > 0;
  const [measure, measureField] = useMeasure("Weigh by");
  const asker = useAsker(hasAny ? { kind: "events", measure } : undefined, active, EFFORTS);
  return (
    <>
      <div class="question">
        <p class="lead">
          An event is something that may happen before the battle, such as allies won over. Add one
          here, or pin the odds, change what you like, and keep that.
        </p>
        {active && <div class="fields form-part">{slot && <WhatIfs slot={slot} />}</div>}
        {hasAny && measureField}
      </div>
      {hasAny && <Answer asker={asker} name="events" />}
    </>
  );
}
