// One of the battles behind the odds, die by die.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ScreenProps } from "../ui/Tabs";
import { Answer } from "./Answer";
import { lastSample, useAsker } from "./live";

const BATTLES = 1_000_000;

export function Replay({ active }: ScreenProps): VNode {
  const [typed, setTyped] = useState("0");
  const battle = /^\d{1,15}$/.test(typed) ? Number(typed) : undefined;
  const asker = useAsker(battle === undefined ? undefined : { kind: "replay", battle }, active);
  const { typical, upset, upset_label } = lastSample.value ?? {};
  const offer = (label: string, number: number | null | undefined): VNode => (
    <button disabled={typeof number !== "number"} onClick={() => setTyped(String(number))}>
      {label}
    </button>
  );
  return (
    <>
      <div class="question">
        <p class="lead">Follow one of the battles behind the odds, die by die.</p>
        <div class="sentence">
          <label>
            Number
            <input
              class="short"
              inputmode="numeric"
              value={typed}
              onInput={({ currentTarget }) => setTyped(currentTarget.value.trim())}
            />
          </label>
          {offer("A typical one", typical)}
          {offer(upset_label ?? "An upset", upset)}
          <button onClick={() => setTyped(String(Math.floor(Math.random() * BATTLES)))}>
            At random
          </button>
        </div>
        {battle === undefined && <p class="wrong">Give a whole number, from 0.</p>}
      </div>
      {battle !== undefined && <Answer asker={asker} name={`replay-${battle}`} />}
    </>
  );
}
