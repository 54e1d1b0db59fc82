// The foot of a narrow window: the odds at a glance while the form hides them, and the way there.

import type { VNode } from "preact";
import { stateOf } from "../questions/Answer";
import { mistake, odds } from "../questions/live";
import { Icon, type IconName } from "../ui/Icon";
import { percent } from "../ui/words";
import { screen, showEditor, showScreen, side } from "./view";

function Glance(): VNode | null {
  const [first, second] = odds.answer.value.report?.facts.tables.win_rates ?? [];
  if (!first || !second || mistake.value) {
    return null;
  }
  const [left, right] = [Number(first.probability), Number(second.probability)];
  return (
    <button class="glance" data-state={stateOf(odds)} onClick={() => showScreen("odds")}>
      <span class="army">{first.army}</span> <b>{percent(left)}</b>{" "}
      <span class="army">{second.army}</span> <b>{percent(right)}</b>
      <span class="shares">
        <span class="first" style={{ flexGrow: left }} />
        <span class="neither" style={{ flexGrow: Math.max(0, 1 - left - right) }} />
        <span class="second" style={{ flexGrow: right }} />
      </span>
    </button>
  );
}

export function Dock(): VNode {
  const isPlaying = screen.value === "play";
  const here = side.value === "editor" ? "Armies" : isPlaying ? "Play" : "Answers";
  const place = (label: string, icon: IconName, go: () => void): VNode => (
    <button aria-current={label === here && "page"} onClick={go}>
      <Icon name={icon} />
      {label}
    </button>
  );
  return (
    <nav class="dock" aria-label="Parts of the page">
      {here === "Armies" && <Glance />}
      <div class="places">
        {place("Armies", "armies", () => showEditor())}
        {place("Answers", "odds", () => showScreen(isPlaying ? "odds" : undefined))}
        {place("Play", "die", () => showScreen("play"))}
      </div>
    </nav>
  );
}
