// Who is where in a war: for one army, a grid of battles and forces to tick, and who arrives late.

import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Edit } from "../library/calls";
import { at } from "../library/tree";
import { Icon, IconButton } from "../ui/Icon";
import { byDay, dayOf, Deployment, type Presence as Doing } from "./campaign";
import { hasMistake, hasWarning, MistakeNote, Warnings } from "./feedback";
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

/** A battle's `with` and `joins`, for their problems. */
function listsOf({ army }: Deployment, battle: Slot): Slot[] {
  return ["with", "joins"].map((key) => ({
    ...battle,
    key: { title: key, "x-control": "any" },
    path: [...battle.path, army, key],
  }));
}

interface RowProps extends GridProps {
  slot: Slot;
  /** The day's other battles. */
  fronts: Slot[];
}

function Cells({ side, slot, fronts }: RowProps): VNode {
  const index = side.all.indexOf(slot);
  const presence = side.presenceAt(index);
  // Battles of one day may rule each other out, so only the library's warning marks a force.
  const isWarned = [slot, ...fronts].some((one) => listsOf(side, one).some(hasWarning));
  const elsewhere = isWarned ? fronts.map((front) => side.presenceAt(side.all.indexOf(front))) : [];
  const names = side.members.slice(0, MOST_COLUMNS).map(({ name }) => name);
  const marks = names.map((name, member) => {
    const joins = side.arrivals.some((one) => one.battle === index && sameName(one.name, name));
    const isTwice = [presence, elsewhere.find((other) => other[member] === "fights")].every(
      (doing) => doing?.[member] === "fights",
    );
    return isTwice ? "twice" : joins ? "joins" : "";
  });
  const latest = useRef({ side, index, presence });
  latest.current = { side, index, presence };
  const tick = (isOn: boolean, only?: number): void => {
    const now = latest.current;
    const changed = (was: Doing, member: number): Doing =>
      was === "absent" || (only ?? member) !== member ? was : isOn ? "fights" : "rests";
    write(now.side, now.side.placing(now.index, now.presence.map(changed)));
  };
  const cell = (name: string, member: number): VNode =>
    presence[member] === "absent" ? (
      <td class="absent" title={`${name} arrives later`}>
        –<span class="unseen">arrives later</span>
      </td>
    ) : (
      <td class={marks[member]}>
        <Tick
          label={`${name} at ${nameOf(slot)}`}
          isOn={presence[member] === "fights"}
          onTick={(isOn) => tick(isOn, member)}
        />
      </td>
    );
  // A grid may have thousands of cells, so a row is drawn again only when it looks different.
  return useMemo(
    () => (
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
        {names.map(cell)}
      </tr>
    ),
    [[nameOf(slot), dayOf(slot), names, presence, marks].join("\n")],
  );
}

function MistakeRow({ side, slot }: GridProps & { slot: Slot }): VNode | null {
  const index = side.all.indexOf(slot);
  const strays = side.straysAt(index);
  const mend = (): void => write(side, side.placing(index, side.presenceAt(index), []));
  return listsOf(side, slot).some(hasMistake) ? (
    <tr class="noted">
      <td colSpan={Math.min(side.members.length, MOST_COLUMNS) + 2}>
        <MistakeNote />
        {strays.length > 0 && (
          <button type="button" onClick={mend}>
            Take out {strays.join(", ")}
          </button>
        )}
      </td>
    </tr>
  ) : null;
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
              <>
                <Cells side={side} slot={slot} fronts={day.filter((other) => other !== slot)} />
                <MistakeRow side={side} slot={slot} />
              </>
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
    ({ value }) => at(value, [army, "with"]) ?? at(value, [army, "joins"]),
  );
  return (
    <section class={`fields rest army-card ${tone}`} aria-label={`Who fights for ${army}`}>
      <h2 class="full">Who fights for {army}</h2>
      {side.members.length > 1 || isDivided ? (
        <>
          <p class="lead full">Tick who is at each battle. The others rest.</p>
          <Grid side={side} />
          {/* Under the grid, since a note between its rows would move them from under a finger. */}
          {all
            .flatMap((battle) => listsOf(side, battle))
            .map((list) => (
              <Warnings slot={list} />
            ))}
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
