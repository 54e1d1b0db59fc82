// Next week's armies: what a game left, as a scenario of its own.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { screen, showEditor } from "../shell/view";
import { openNew, scenario } from "../store/current";
import { isTitleTaken, retitled, titlesOf } from "../store/titles";
import { Dialog, showDialog } from "../ui/Dialog";
import { notify } from "../ui/notice";
import { Box, countIn, Form } from "./form";
import { currentGame, scenarioOfFiles } from "./game";

/** "The ford" is followed by "The ford, week 2", and that by "The ford, week 3". A second try at the
 * same week is "The ford, week 2 (b)". */
function nextTitle(title: string): string {
  const [, stem = title, week = "1"] = /^(.*), week (\d{1,3})(?: \(\w+\))?$/.exec(title) ?? [];
  const plain = `${stem}, week ${Number(week) + 1}`;
  let free = plain;
  for (let attempt = 2; isTitleTaken(free); attempt++) {
    free = `${plain} (${attempt <= 26 ? String.fromCharCode(96 + attempt) : attempt})`;
  }
  return free;
}

function Notes({ notes }: { notes: string[] }): VNode {
  return (
    <Dialog title="These are the survivors">
      <p class="lead">They are a new scenario. The old one is under Scenarios.</p>
      {notes.map((note) => (
        <p>{note}</p>
      ))}
    </Dialog>
  );
}

function openNextWeek(days?: number): void {
  const game = currentGame();
  const { name } = scenario.value;
  const next = scenarioOfFiles(name, game.next(name, days));
  openNew(retitled(next, nextTitle(titlesOf(scenario.value).title)));
  screen.value = "odds";
  showEditor();
  if (game.notes.length > 0) {
    setTimeout(() => showDialog(<Notes notes={game.notes} />));
  } else {
    notify("These are the survivors, as a new scenario. The old one is under Scenarios.");
  }
}

function DaysDialog(): VNode {
  const [days, setDays] = useState("7");
  return (
    <Form
      title="Next week's armies"
      action="Open them"
      onSubmit={() => openNextWeek(countIn(days))}
    >
      <p class="lead">
        The survivors become a new scenario. Meanwhile they rest, and the wounded and the routed may
        come back.
      </p>
      <Box label="Days until the next battle" isCount value={days} onType={setDays} />
    </Form>
  );
}

/** A war that goes on has its own calendar. */
export function askForNextWeek(): void {
  if (currentGame().state.request) {
    openNextWeek();
  } else {
    showDialog(<DaysDialog />);
  }
}
