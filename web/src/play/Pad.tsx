// Whose roll it is, what he needs, and buttons to give it.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Menu } from "../ui/Menu";
import { attempt } from "../ui/notice";
import { capitalised } from "../ui/words";

import type { GameState, Order, Request } from "../library/game";
import { answer } from "./game";
import { TONES } from "./OddsLine";

const MOST_FACES = 31;

export function give(typed: string): () => void {
  return () => attempt(() => answer(typed));
}

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 24;

let lastPress: MouseEvent | undefined;

/** The second press of a double tap would answer a roll that nobody has seen yet. Keys are not
 * taps, and a digit or Undo may be pressed twice in a row. */
export function ignoreDoubleTap(event: MouseEvent): void {
  const button = (event.target as Element).closest(":is(.at-hand, .ending) button");
  if (!button || event.detail === 0 || button.closest(":popover-open")) {
    return;
  }
  const { timeStamp = -Infinity, clientX = 0, clientY = 0 } = lastPress ?? {};
  const isNear = Math.hypot(event.clientX - clientX, event.clientY - clientY) < DOUBLE_TAP_PIXELS;
  if (isNear && event.timeStamp - timeStamp < DOUBLE_TAP_MS) {
    event.stopPropagation();
    event.preventDefault();
  } else {
    lastPress = button.matches(".digits *, .undo") ? undefined : event;
  }
}

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

interface FacesProps {
  faces: number[];
  needed?: number;
  onPick: (face: number) => void;
}

function Faces({ faces, needed = 0, onPick }: FacesProps): VNode {
  const columns = faces.length % 6 === 0 || faces.length === 11 ? 6 : 7;
  return (
    <div class="faces" style={{ "--columns": columns }}>
      {faces.map((face) => (
        <button class={needed > 0 && face >= needed ? "enough" : ""} onClick={() => onPick(face)}>
          {face}
        </button>
      ))}
    </div>
  );
}

/** The dice of an aftermath, one press each. */
function EachDie({ request: { count, sides, needed } }: { request: Request }): VNode {
  const [dice, setDice] = useState<number[]>([]);
  const pick = (face: number): void => {
    const all = [...dice, face];
    setDice(all.length < count ? all : []);
    if (all.length === count) {
      give(all.join(" "))();
    }
  };
  return (
    <>
      <p class="entered" role="status">
        {range(1, count)
          .map((number) => dice[number - 1] ?? "–")
          .join(" ")}{" "}
        {dice.length > 0 && (
          <button class="link" onClick={() => setDice(dice.slice(0, -1))}>
            Take one back
          </button>
        )}
      </p>
      <Faces faces={range(1, sides)} needed={needed} onPick={pick} />
    </>
  );
}

/** For a d100, or the damage of a duel. */
function Keypad(): VNode {
  const [digits, setDigits] = useState("");
  const enter = (event: Event): void => {
    event.preventDefault();
    attempt(() => answer(digits));
    setDigits("");
  };
  return (
    <>
      <form class="keyed" onSubmit={enter}>
        <input
          aria-label="The number"
          inputMode="none"
          autocomplete="off"
          value={digits}
          onInput={({ currentTarget }) => setDigits(currentTarget.value)}
        />
        <button type="button" disabled={!digits} onClick={() => setDigits("")}>
          Clear
        </button>
        <button class="primary" disabled={!digits}>
          Enter
        </button>
      </form>
      <div class="faces digits" style={{ "--columns": 5 }}>
        {[...range(1, 9), 0].map((digit) => (
          <button onClick={() => setDigits(`${digits}${digit}`)}>{digit}</button>
        ))}
      </div>
    </>
  );
}

function Entry({ request }: { request: Request }): VNode {
  const { kind, count, sides, needed, choices, orders } = request;
  if (kind === "choice") {
    return (
      <div class="faces words" style={{ "--columns": Math.min(choices.length, 3) }}>
        {choices.map((choice) => (
          <button onClick={give(choice)}>{capitalised(choice)}</button>
        ))}
      </div>
    );
  }
  if (kind === "order") {
    return (
      <div class="faces words" style={{ "--columns": 2 }}>
        {orders.slice(0, 2).map(({ answer: typed, label }) => (
          <button onClick={give(typed)}>{label}</button>
        ))}
      </div>
    );
  }
  if (kind === "each") {
    return <EachDie key={request.prompt} request={request} />;
  }
  if (kind === "amount" || count * (sides - 1) >= MOST_FACES) {
    return <Keypad />;
  }
  return (
    <Faces
      faces={range(count, count * sides)}
      needed={needed}
      onPick={(face) => give(String(face))()}
    />
  );
}

function OrdersMenu({ orders }: { orders: Order[] }): VNode {
  const actions = orders.map(
    ({ answer: typed, label, in_force }) => !in_force && { label, run: give(typed) },
  );
  return <Menu label="Orders" actions={actions} />;
}

function leavingLabel({ kind, purpose }: Request): string {
  if (kind === "amount") {
    return purpose === "duel" ? "Fight it for me" : "Leave it to the rules";
  }
  if (purpose === "tactic") {
    return "Choose for me";
  }
  return purpose === "mercy" || kind === "order" ? "As planned" : "Roll for me";
}

export function Pad({ game, request }: { game: GameState; request: Request }): VNode {
  const { who, prompt, orders, army } = request;
  const challenge = orders.find((order) => order.in_force && order.answer.startsWith("challenge "));
  return (
    <section class={`pad ${TONES[army] ?? "neither"}`} aria-label="The next roll">
      <p class="asked" role="status">
        <strong>{who}</strong>
        {prompt.slice(who.length)}
        {challenge && `, to ${challenge.answer}`}
      </p>
      <Entry request={request} />
      <div class="buttons">
        <button class="undo" disabled={!game.can_undo} onClick={give("undo")}>
          Undo
        </button>
        {orders.length > 0 && <OrdersMenu orders={orders} />}
        <button class="primary" onClick={give("")}>
          {leavingLabel(request)}
        </button>
      </div>
    </section>
  );
}
