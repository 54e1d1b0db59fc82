// The game of the scenario that is open. It is stored after every answer.

import { computed } from "@preact/signals";
import { asMistake, Mistake } from "../library/calls";
import { Game, type GameState } from "../library/game";
import { at, readTree } from "../library/tree";
import type { Path, Tree } from "../library/tree";
import { screen, showEditor, showScreen } from "../shell/view";
import { extras, openDraft, openNew, scenario, setExtra } from "../store/current";
import { load } from "../store/database";
import { drafts } from "../store/drafts";
import { attachment, baseName, type Scenario } from "../store/scenario";
import { retitled, titlesOf, withFreeTitle } from "../store/titles";
import { download } from "../ui/download";
import { notify } from "../ui/notice";
import { openingOf, scenarioOf, withOwnFiles } from "./saved";

export const hasBegun = computed(() => extras.value.game !== undefined);

/** The saved game or, before its first answer, the scenario. */
export const played = computed(() => {
  const { game } = extras.value;
  return game === undefined ? scenario.value : withOwnFiles(scenario.value, game);
});

const position = computed(() => readTree(played.value));

/** What a key is at the start of the round in hand, with the GM's changes. */
export function valueNow(path: Path): Tree | undefined {
  return position.value instanceof Mistake ? undefined : at(position.value, path);
}

/** The game that took the last answer. It knows which lines are news, as a reopened one cannot. */
let latest: Game | undefined;

export function currentGame(): Game {
  return latest?.text === played.value.text ? latest : new Game(played.value);
}

export const state = computed<GameState | Mistake>(() => {
  try {
    return currentGame().state;
  } catch (error) {
    return asMistake(error);
  }
});

const presentOpening = computed(() => {
  try {
    return openingOf(new Game(scenario.value).text);
  } catch {
    return undefined;
  }
});

/** Whether the scenario has been edited since its game began. */
export const isOutdated = computed(() => {
  const { game } = extras.value;
  return game !== undefined && openingOf(game) !== presentOpening.value;
});

/** Gives the game what would be typed in a terminal. Throws a Mistake if it is refused. */
export function answer(typed: string): void {
  latest = currentGame();
  setExtra("game", latest.answer(typed).can_undo ? latest.text : undefined);
}

/** The game that was put aside for a new one can be gone back to. */
export const hasEarlierGame = computed(() => extras.value.earlierGame !== undefined);

function putAsideFor(game: string | undefined): void {
  setExtra("earlierGame", extras.value.game);
  setExtra("game", game);
}

export function startAgain(): void {
  putAsideFor(undefined);
}

export function goBackToEarlierGame(): void {
  putAsideFor(extras.value.earlierGame);
}

/** It is kept as any other: as its scenario, with the game beside that. */
export async function openSavedGame(saved: Scenario): Promise<void> {
  const known = drafts.value.find((draft) => draft.extras.game === saved.text && !draft.deleted);
  if (known) {
    openDraft(await load(known));
  } else {
    openNew(withFreeTitle(scenarioOf(saved)), { game: saved.text });
  }
  showScreen("play");
}

function ownName(): string {
  return baseName(scenario.value.name).replace(/\.ya?ml$/i, "");
}

export function downloadGame(): void {
  download(`${ownName()}.game.yaml`, currentGame().text);
}

/** "The ford" is followed by "The ford, week 2", and that by "The ford, week 3". */
function nextTitle(title: string): string {
  const [, stem = title, week = "1"] = /^(.*), week (\d{1,3})$/.exec(title) ?? [];
  return `${stem}, week ${Number(week) + 1}`;
}

export function openNextWeek(): void {
  const { name } = scenario.value;
  const [own, ...files] = currentGame()
    .next(name)
    .map((file) => attachment(file.name, file.bytes));
  const next = { name, text: new TextDecoder().decode(own?.bytes), files };
  openNew(withFreeTitle(retitled(next, nextTitle(titlesOf(scenario.value).title))));
  screen.value = "odds";
  showEditor();
  notify("These are the survivors, as a new scenario. The old one is under Scenarios.");
}
