// Each army's chance of victory, as a line that grows by a point each round.

import type { VNode } from "preact";
import type { Row } from "../library/calls";
import { percent } from "../ui/words";
import { TONES } from "./Armies";

const FEWEST_PLACES = 5;

function Figures({ rows, tone }: { rows: Row[]; tone: string }): VNode {
  const [now, before] = [rows.at(-1), rows.at(-2)];
  const move = before ? 100 * (Number(now?.wins) - Number(before.wins)) : 0;
  const risk = Number(now?.any_falls);
  return (
    <p class={`chance ${tone}`}>
      <span class="name">{now?.army}</span>
      <span>
        <strong>{percent(Number(now?.wins))}</strong>{" "}
        {Math.abs(move) >= 0.5 && (
          <small>{`${move > 0 ? "+" : "−"}${Math.abs(move).toFixed(0)}`}</small>
        )}
      </span>
      {risk > 0 && <small>{`someone falls: ${percent(risk)}`}</small>}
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
        <circle cx={`${x}%`} cy={`${y}%`} r="4" />
      ))}
    </g>
  );
}

/** `rows` is the table `odds_by_round`, which has one for each army in turn. */
export function OddsLine({ rows, isStale }: { rows: Row[]; isStale: boolean }): VNode {
  const armies = TONES.map((tone, army) => ({
    tone,
    rows: rows.filter((_, index) => index % TONES.length === army),
  }));
  const [first, second] = armies.map((army) => rows.length > 0 && <Figures {...army} />);
  return (
    <section class="odds-line" aria-label="The chance of victory" aria-busy={isStale}>
      {first}
      <svg aria-hidden="true">
        <line class="even" x1="0" y1="50%" x2="100%" y2="50%" />
        {armies.map((army) => (
          <Line {...army} />
        ))}
      </svg>
      {second}
    </section>
  );
}
