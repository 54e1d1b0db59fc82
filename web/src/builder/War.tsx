// The editor for a war: a map of its days and branches, on which each battle opens to be changed.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { asText, at, removal } from "../library/tree";
import { lastOdds, mistake } from "../questions/live";
import { notifyWithUndo } from "../store/current";
import { Icon } from "../ui/Icon";
import type { ScreenProps } from "../ui/Tabs";
import { counted, percent } from "../ui/words";
import { addBattle, BattleForm, BattleMenu, conditionText, isWrongOnMap } from "./Battle";
import {
  battleList,
  battles,
  byDay,
  conditionsOf,
  countingDays,
  dayOf,
  daysBefore,
} from "./campaign";
import { daysOf, decides, dependsOn, isDated, type Condition } from "./campaign";
import { hasRoom, isFresh, moving } from "./entry";
import { hasWarning, Problems, useMistakeSeeking } from "./feedback";
import { useOpening, type SlotProps } from "./Field";
import { Contents, Keys } from "./Keys";
import { Presence } from "./Presence";
import { apply, armyNames, isGiven, nameOf, topSlot, type Slot } from "./slots";
import { addOptionalMap } from "./switching";
import { sameName } from "./values";

// Branches

/** A line in the map's margin, from a battle down to the last that depends on it. */
interface Branch {
  from: number;
  to: number;
  lane: number;
}

/** More lines than this at once would leave a phone no room. Each condition is in words too. */
const MOST_LANES = 5;

/** The shorter lines lie nearer to the battles, so that few cross. */
function branchesOf(all: Slot[]): Branch[] {
  const spans = all
    .map((battle, from) => ({ from, to: all.findLastIndex((later) => dependsOn(later, battle)) }))
    .filter(({ from, to }) => to > from)
    .sort((a, b) => a.to - a.from - (b.to - b.from));
  const branches: Branch[] = [];
  for (const { from, to } of spans) {
    const beside = branches.filter((other) => other.to > from && other.from < to);
    const lane = [...Array(MOST_LANES).keys()].find((one) =>
      beside.every((other) => other.lane !== one),
    );
    if (lane !== undefined) {
      branches.push({ from, to, lane });
    }
  }
  return branches;
}

/** The colour of the army whose win leads here. */
function toneOf({ kind, results }: Condition): string {
  const wins = (kind === "if" ? results : ~results) & 0b11;
  return ["neither", "first", "second", "neither"][wins] ?? "neither";
}

interface LinesProps {
  all: Slot[];
  branches: Branch[];
  /** A battle's index, or a half for the heading between two battles. */
  row: number;
}

function Lines({ all, branches, row }: LinesProps): VNode {
  const drawn = ({ from, to, lane }: Branch): VNode => {
    const [source, battle] = [all[from], all[row]];
    const conditions = source && battle ? conditionsOf(battle) : [];
    const condition = conditions.find((one) => source && sameName(one.battle, nameOf(source)));
    const part = row === from ? "start" : row === to ? "end" : "through";
    return (
      <span class={`line ${part}`} style={{ "--lane": lane }}>
        {condition && <span class={`arrow ${toneOf(condition)}`} />}
      </span>
    );
  };
  return <>{branches.filter(({ from, to }) => from <= row && row <= to).map(drawn)}</>;
}

// A battle on the map

/** Such as "Fought in 43% · Vale 61%, Raiders 39%". */
function oddsText(battle: Slot): string {
  const rows = (lastOdds.value?.tables.war_battles ?? []).filter(
    (row) => row.battle === nameOf(battle) && armyNames().includes(String(row.army)),
  );
  const fought = Number(rows[0]?.fought);
  if (mistake.value || rows.length === 0 || fought === 0) {
    return fought === 0 && !mistake.value ? "Never fought" : "";
  }
  const wins = rows.map((row) => `${row.army ?? ""}\u00A0${percent(Number(row.probability))}`);
  return `${fought < 1 ? `Fought in ${percent(fought)} of wars · ` : ""}${wins.join(", ")}`;
}

function badgesOf(battle: Slot): string[] {
  const [worth, result] = ["worth", "result"].map((key) => at(battle.value, [key]));
  const isWon = armyNames().some((army) => sameName(army, asText(result)));
  return [
    decides(battle) && "Decides the war",
    typeof worth === "number" && worth !== 1 && counted(worth, "point"),
    result && (isWon ? `Won by ${asText(result)}` : `Over: ${asText(result)}`),
  ].filter((badge) => typeof badge === "string");
}

function BattleCard({ all, index }: { all: Slot[]; index: number }): VNode | null {
  const battle = all[index];
  const isWrong = battle !== undefined && isWrongOnMap(battle);
  const [isOpen, setOpen] = useOpening(isWrong, battle !== undefined && isFresh(battle.path));
  if (!battle) {
    return null;
  }
  return (
    <div class="battle" role="group" aria-label={nameOf(battle)}>
      <div class="battle-head">
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <span>
            <Icon name="down" />
            <b class={isWrong ? "wrong" : hasWarning(battle) ? "caution" : ""}>
              {nameOf(battle)}
            </b>{" "}
            {badgesOf(battle).map((badge) => (
              <span class="badge">{badge}</span>
            ))}
          </span>{" "}
          {conditionsOf(battle).map((condition, place, conditions) => (
            <span class={`condition ${toneOf(condition)}`}>
              {conditionText(condition, conditions[place - 1]?.kind === condition.kind)}{" "}
            </span>
          ))}
          <small>{oddsText(battle)}</small>
        </button>
        <BattleMenu all={all} index={index} />
      </div>
      {isOpen && <BattleForm all={all} index={index} />}
    </div>
  );
}

function dayHeading(all: Slot[], [first, ...others]: Slot[]): string {
  const hasFronts = others.some((battle) => conditionsOf(battle).length === 0);
  const later =
    first === all[0] ? "At the start" : `${counted(first ? daysBefore(first) : 0, "day")} later`;
  const day = first && isDated(all) ? `Day ${dayOf(first) ?? "?"}` : later;
  return hasFronts ? `${day} · ${others.length + 1} fronts` : day;
}

/** A key for each battle that outlasts a change of its name or of its place, so that what is open
 * stays open. */
function useKeys(all: Slot[]): number[] {
  const last = useRef({ names: [] as string[], keys: [] as number[], next: 0 }).current;
  const names = all.map(nameOf);
  const keyFor = (name: string, index: number): number => {
    const isRenamed =
      names.length === last.names.length && !names.includes(last.names[index] ?? "");
    const known = last.keys[last.names.indexOf(name)] ?? (isRenamed ? last.keys[index] : undefined);
    return known ?? last.next++;
  };
  return Object.assign(last, { keys: names.map(keyFor), names }).keys;
}

function BattleMap({ all }: { all: Slot[] }): VNode {
  const branches = branchesOf(all);
  const keys = useKeys(all);
  const lanes = Math.max(0, ...branches.map(({ lane }) => lane + 1));
  const rowsOf = (day: Slot[]): VNode[] =>
    day.map((battle, place) => {
      const index = all.indexOf(battle);
      return (
        <li key={keys[index]}>
          {place === 0 && (
            <div class="map-row">
              <Lines all={all} branches={branches} row={index - 0.5} />
              <p class="group-title">{dayHeading(all, day)}</p>
            </div>
          )}
          <div class="map-row">
            <Lines all={all} branches={branches} row={index} />
            <BattleCard all={all} index={index} />
          </div>
        </li>
      );
    });
  return (
    <ul class="map full" style={{ "--lanes": lanes }}>
      {byDay(all).flatMap(rowsOf)}
    </ul>
  );
}

// The whole war

function Calendar({ all, slot }: SlotProps & { all: Slot[] }): VNode {
  const way = (dated: boolean, label: string): VNode => (
    <button
      type="button"
      aria-pressed={isDated(all) === dated}
      onClick={() => isDated(all) !== dated && apply(slot, countingDays(all, dated))}
    >
      {label}
    </button>
  );
  return (
    <div class="alternatives full">
      <div class="switch" role="group" aria-label="How days are counted">
        {way(false, "Days apart")}
        {way(true, "By the calendar")}
      </div>
    </div>
  );
}

function SortButton({ all, slot }: SlotProps & { all: Slot[] }): VNode | null {
  const days = daysOf(all);
  const sorted = all.toSorted((a, b) => (days[all.indexOf(a)] ?? 0) - (days[all.indexOf(b)] ?? 0));
  return sorted.some((battle, place) => battle !== all[place]) ? (
    <button type="button" class="sorting primary" onClick={() => apply(slot, sorted.map(moving))}>
      Put the battles in the order of their days
    </button>
  ) : null;
}

function Campaign({ slot, list }: SlotProps & { list: Slot }): VNode {
  const all = battles();
  const end = (): void => {
    apply(slot, [removal(slot.path)]);
    notifyWithUndo("This is now a single battle.");
  };
  return (
    <>
      <section class="fields rest" aria-label="Battles">
        <h2 class="full">Battles</h2>
        <Calendar all={all} slot={list} />
        <Problems slot={list} />
        <BattleMap all={all} />
        {hasRoom(list) && (
          <button type="button" class="add" onClick={() => addBattle(all, all.length - 1)}>
            <Icon name="plus" />
            Add a battle
          </button>
        )}
        <SortButton all={all} slot={list} />
      </section>
      {armyNames().map((army, index) => (
        <Presence all={all} army={army} tone={index === 0 ? "first" : "second"} />
      ))}
      <section class="fields rest" aria-label="The whole war">
        <h2 class="full">The whole war</h2>
        <Problems slot={slot} />
        <Keys slot={slot} without={["battles"]} />
        <button type="button" class="add full" onClick={end}>
          Make it a single battle again
        </button>
      </section>
    </>
  );
}

function NoWar({ slot }: { slot: Slot | undefined }): VNode {
  return (
    <div class="unformed">
      <p>
        A war is several battles, each fought by the survivors of those before it. A battle can
        depend on how an earlier one went, several can be fought on one day, and each can have its
        own part of the army. The odds are then for the whole war.
      </p>
      <div class="buttons">
        <button class="primary" disabled={!slot} onClick={() => slot && addOptionalMap(slot)}>
          Make this a war
        </button>
      </div>
    </div>
  );
}

export function War({ active }: ScreenProps): VNode {
  const [slot, list] = [topSlot("war"), battleList()];
  const hasShape = slot?.value instanceof Map && (!list?.value || list.value instanceof Map);
  return (
    <div class="form" ref={useMistakeSeeking(active)}>
      {!slot || !isGiven(slot) ? (
        <NoWar slot={slot} />
      ) : list && hasShape ? (
        <Campaign slot={slot} list={list} />
      ) : (
        <Contents slot={slot} />
      )}
    </div>
  );
}
