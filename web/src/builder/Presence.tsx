// Who is where in a war: for one army, a grid of battles and forces to tick, and who arrives late.

import type { VNode } from "preact";
import type { Edit } from "../library/calls";
import { Icon, IconButton } from "../ui/Icon";
import { byDay, dayOf, Deployment, keyOf, type Presence as Doing } from "./campaign";
import { hasMistake, hasWarning, Problems } from "./feedback";
import { apply, nameOf, type Slot } from "./slots";
import { sameName } from "./values";

/** An army may have 100,000 units. Those past this keep what they are doing. */
const MOST_COLUMNS = 64;

interface GridProps {
  side: Deployment;
}

function write({ all: [first] }: Deployment, edits: Edit[]): void {
  if (first) {
    apply(first, edits);
  }
}

interface RowProps extends GridProps {
  slot: Slot;
  index: number;
  /** The day's other battles. */
  fronts: Slot[];
}

function Row({ side, slot, index, fronts }: RowProps): VNode {
  const presence = side.presenceAt(index);
  const lists = ["with", "joins"].flatMap((key) => keyOf(keyOf(slot, side.army), key) ?? []);
  const isWarned = lists.some(hasWarning);
  const elsewhere = isWarned ? fronts.map((front) => side.presenceAt(side.all.indexOf(front))) : [];
  const tick = (isOn: boolean, only?: number): void => {
    const changed = (was: Doing, member: number): Doing =>
      was === "absent" || (only ?? member) !== member ? was : isOn ? "fights" : "rests";
    write(side, side.placing(index, presence.map(changed)));
  };
  const cell = (doing: Doing, member: number): VNode => {
    const name = side.members[member]?.name ?? "";
    const joins = side.arrivals.some((one) => one.battle === index && sameName(one.name, name));
    const isTwice = doing === "fights" && elsewhere.some((other) => other[member] === "fights");
    return doing === "absent" ? (
      <td class="absent" title={`${name} arrives later`}>
        –<span class="unseen">arrives later</span>
      </td>
    ) : (
      <td class={isTwice ? "twice" : joins ? "joins" : ""}>
        <Tick
          label={`${name} at ${nameOf(slot)}`}
          isOn={doing === "fights"}
          onTick={(isOn) => tick(isOn, member)}
        />
      </td>
    );
  };
  const columns = Math.min(presence.length, MOST_COLUMNS) + 2;
  const strays = side.straysAt(index);
  return (
    <>
      <tr>
        <th scope="row">
          {nameOf(slot)} {dayOf(slot) !== undefined && <small>day {dayOf(slot)}</small>}
        </th>
        <td class="everyone">
          <Tick
            label={`Everyone at ${nameOf(slot)}`}
            isOn={!presence.includes("rests")}
            onTick={tick}
          />
        </td>
        {presence.slice(0, MOST_COLUMNS).map(cell)}
      </tr>
      {(isWarned || lists.some(hasMistake)) && (
        <tr class="noted">
          <td colSpan={columns}>
            {lists.map((list) => (
              <Problems slot={list} />
            ))}
            {strays.length > 0 && (
              <button type="button" onClick={() => write(side, side.placing(index, presence, []))}>
                Take out {strays.join(", ")}
              </button>
            )}
          </td>
        </tr>
      )}
    </>
  );
}

interface TickProps {
  label: string;
  isOn: boolean;
  onTick: (isOn: boolean) => void;
}

/** The whole cell can be pressed. */
function Tick({ label, isOn, onTick }: TickProps): VNode {
  return (
    <label>
      <input
        type="checkbox"
        aria-label={label}
        checked={isOn}
        onChange={({ currentTarget }) => onTick(currentTarget.checked)}
      />
    </label>
  );
}

function Grid({ side }: GridProps): VNode {
  return (
    <div class="grid full">
      <table>
        <thead>
          <tr>
            <th scope="col">
              <span class="unseen">Battle</span>
            </th>
            {[{ name: "Everyone" }, ...side.members.slice(0, MOST_COLUMNS)].map(({ name }) => (
              <th scope="col" title={name}>
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        {byDay(side.all).map((day) => (
          <tbody>
            {day.map((slot) => (
              <Row
                side={side}
                slot={slot}
                index={side.all.indexOf(slot)}
                fronts={day.filter((other) => other !== slot)}
              />
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

function Arrivals({ side }: GridProps): VNode {
  const { arrivals, members, all } = side;
  const names = members.slice(0, MOST_COLUMNS).map(({ name }) => name);
  const put = (place: number, ...changed: typeof arrivals): void =>
    write(side, side.arriving(arrivals.toSpliced(place, 1, ...changed)));
  const next = names.findLast((name) => !arrivals.some((one) => sameName(one.name, name)));
  return (
    <div class="conditions full" role="group" aria-label="Late arrivals">
      {arrivals.length > 0 && <p class="label">Absent at first, and arriving for a battle</p>}
      {arrivals.map((own, place) => (
        <div class="pair">
          <select
            aria-label="Who arrives"
            value={own.name}
            onChange={({ currentTarget }) => put(place, { ...own, name: currentTarget.value })}
          >
            {[...new Set([...names, own.name])].map((name) => (
              <option value={name}>{name}</option>
            ))}
          </select>
          <select
            aria-label="For which battle"
            value={own.battle}
            onChange={({ currentTarget }) =>
              put(place, { ...own, battle: Number(currentTarget.value) })
            }
          >
            {all.map((battle, index) => (
              <option value={index}>{nameOf(battle)}</option>
            ))}
          </select>
          <IconButton
            icon="close"
            label={`${own.name} is there from the start`}
            onClick={() => put(place)}
          />
        </div>
      ))}
      {next !== undefined && all.length > 1 && (
        <button
          type="button"
          class="add"
          onClick={() => put(arrivals.length, { name: next, battle: all.length - 1 })}
        >
          <Icon name="plus" />
          Someone arrives later
        </button>
      )}
    </div>
  );
}

export function Presence({ all, army, tone }: { all: Slot[]; army: string; tone: string }): VNode {
  const side = new Deployment(all, army);
  const isDivided = all.some(
    (_, index) =>
      side.presenceAt(index).some((doing) => doing !== "fights") || side.straysAt(index).length > 0,
  );
  return (
    <section class={`fields rest army-card ${tone}`} aria-label={`Who fights for ${army}`}>
      <h2 class="full">Who fights for {army}</h2>
      {side.members.length > 1 || isDivided || side.arrivals.length > 0 ? (
        <>
          <p class="lead full">Tick who is at each battle. The others rest.</p>
          <Grid side={side} />
          <Arrivals side={side} />
        </>
      ) : (
        <p class="lead full">
          The whole army is at every battle. To divide it, give it several{" "}
          {side.members[0]?.kind === "force" ? "allied forces" : "units"} under Armies.
        </p>
      )}
    </section>
  );
}
