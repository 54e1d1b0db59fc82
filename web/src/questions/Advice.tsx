// What should this side do?

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { settings } from "../builder/Picker";
import { useRenames } from "../builder/renames";
import { armyNames, topSlot } from "../builder/slots";
import { at, mapOf } from "../library/tree";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { Apply, changesOf, OtherPlans } from "./Apply";
import { FINE, IN_FULL } from "./asker";
import { checkTables, useAsker } from "./live";
import { useConditions } from "./measuring";

const ROUGH = { battles: 1000 };

/** More names than this would bury the answer. */
const MOST_OFFERED = 40;

/** The battles of the war that are still to come, and share their day with another. */
function fronts(): string[] {
  const battles = [...mapOf(at(topSlot("war")?.value, ["battles"]))];
  const days = battles.map(([, battle]) => at(battle, ["day"]));
  const isShared = (place: number): boolean =>
    days[place] !== undefined && days.indexOf(days[place]) !== days.lastIndexOf(days[place]);
  return battles.flatMap(([name, battle], place) =>
    isShared(place) && !at(battle, ["result"]) ? name : [],
  );
}

/** The forces, units and characters of an army that arrive in time for one of the fronts. */
function sendable(army: string | undefined): string[] {
  const battles = [...mapOf(at(topSlot("war")?.value, ["battles"]))];
  const last = battles.findIndex(([name]) => name === fronts().at(-1));
  const joining = (some: typeof battles): unknown[] =>
    some.flatMap(([, battle]) => at(battle, [army ?? "", "joins"]) ?? []);
  const [early, late] = [joining(battles.slice(0, last + 1)), joining(battles.slice(last + 1))];
  return (last < 0 ? [] : (checkTables.value.members ?? []))
    .filter((member) => member.army === army)
    .map(({ name }) => String(name))
    .filter((name) => early.includes(name) || !late.includes(name))
    .slice(0, MOST_OFFERED);
}

/** Those to send, for the library, and the boxes that pick them. */
function useSending(army: string | undefined): [string[], VNode | null] {
  const [ticked, setTicked] = useState<string[]>([]);
  const [together, setTogether] = useState(false);
  useRenames(({ from, to }) =>
    setTicked((names) => names.map((name) => (name === from ? to : name))),
  );
  const offered = sendable(army);
  const sent = offered.filter((name) => ticked.includes(name));
  const toggle = (name: string): void =>
    setTicked(sent.includes(name) ? sent.filter((other) => other !== name) : [...sent, name]);
  const boxes = (
    <fieldset class="ticks">
      <legend>Or tick those to send, and see which front needs them</legend>
      {offered.map((name) => (
        <label>
          <input type="checkbox" checked={sent.includes(name)} onChange={() => toggle(name)} />
          {name}
        </label>
      ))}
      {sent.length > 1 && (
        <label>
          <input type="checkbox" checked={together} onChange={() => setTogether(!together)} />
          <i>They stay together</i>
        </label>
      )}
    </fieldset>
  );
  return [
    together && sent.length > 1 ? [sent.join(", ")] : sent,
    offered.length > 0 ? boxes : null,
  ];
}

export function Advice({ active }: ScreenProps): VNode {
  const [side, setSide] = useState(0);
  const army = armyNames()[side];
  const [conditions, conditionFields] = useConditions(army);
  const [send, sendBoxes] = useSending(army);
  // What a tactic costs depends on the foe's reply, so advice on tactics takes no condition.
  const isOnTactics =
    send.length === 0 && settings().some(({ key }) => key["x-control"] === "weights");
  const keep = isOnTactics ? [] : conditions;
  const efforts = [ROUGH, isOnTactics || send.length > 0 ? IN_FULL : FINE];
  const asker = useAsker(army ? { kind: "advise", army, send, keep } : undefined, active, efforts);
  const changes = changesOf(asker, "best");
  const label =
    isOnTactics && changes.length > 1 ? "Give both sides their tactics" : "Follow this advice";
  return (
    <>
      <div class="question">
        <p class="lead">
          The best of the choices that are a side's own to make, and what each costs.
        </p>
        <div class="sentence">
          <span class="verb">Advise</span>
          <div class="switch" role="group" aria-label="Advise">
            {armyNames().map((name, index) => (
              <button aria-pressed={index === side} onClick={() => setSide(index)}>
                {name}
              </button>
            ))}
          </div>
        </div>
        {sendBoxes}
        {!isOnTactics && conditionFields}
      </div>
      <Answer
        asker={asker}
        name="advice"
        tools={
          <>
            <Apply asker={asker} label={label} rows={changes} />
            <OtherPlans asker={asker} />
          </>
        }
      />
    </>
  );
}
