// Each army's chance of victory: as a figure, and as a line that grows by a point each round.

import type { VNode } from "preact";
import type { Row } from "../library/calls";
import { percent } from "../ui/words";
import type { Odds } from "./odds";

export const TONES = ["first", "second"];

const FEWEST_PLACES = 5;

/** One army's rows of the table `odds_by_round`, which has one for each army in turn. */
export function rowsOf(odds: Odds | undefined, side: number): Row[] {
  const rows = odds?.report.facts.tables.odds_by_round ?? [];
  return rows.filter((_, index) => index % TONES.length === side);
}

interface ChanceProps {
  rows: Row[];
  inWar: boolean;
  isRough: boolean;
}

/** A rough figure shows no decimal, which it would soon have to take back. */
function figure(chance: number, isRough: boolean): string {
  return isRough ? `≈${Math.round(100 * chance)}%` : percent(chance);
}

export function Chance({ rows, inWar, isRough }: ChanceProps): VNode {
  const [now, before] = [rows.at(-1), rows.at(-2)];
  if (!now) {
    return <p class="chance" />;
  }
  const move = before ? 100 * (Number(now.wins) - Number(before.wins)) : 0;
  const risk = Number(now.any_falls);
  return (
    <p class="chance">
      <strong>{figure(Number(now.wins), isRough)}</strong>{" "}
      <small>
        {inWar ? "to win the war" : "to win"}
        {Math.abs(move) >= 0.5 && ` (${move > 0 ? "+" : "−"}${Math.abs(move).toFixed(0)})`}
      </small>
      {risk > 0 && risk < 1 && (
        <small class="risk">{`${figure(risk, isRough)} that anyone falls`}</small>
      )}
    </p>
  );
}

function Line({ rows, tone }: { rows: Row[]; tone: string }): VNode {
  const step = 96 / (Math.max(rows.length, FEWEST_PLACES) - 1);
  const points = rows.map(({ wins }, index) => [2 + index * step, 94 - 88 * Number(wins)] as const);
  return (
    <g class={tone}>
      {points.map(([x, y], index) => {
        const [fromX, fromY] = points[index - 1] ?? [x, y];
        return <line x1={`${fromX}%`} y1={`${fromY}%`} x2={`${x}%`} y2={`${y}%`} />;
      })}
      {points.slice(-1).map(([x, y]) => (
        <circle cx={`${x}%`} cy={`${y}%`} r="3.5" />
      ))}
    </g>
  );
}

export function OddsLine({ odds }: { odds?: Odds }): VNode {
  return (
    <svg class="odds-line" aria-hidden="true">
      <line class="even" x1="0" y1="50%" x2="100%" y2="50%" />
      {TONES.map((tone, side) => (
        <Line tone={tone} rows={rowsOf(odds, side)} />
      ))}
    </svg>
  );
}
