// The game of the scenario that is open. It is stored after every answer.

import { computed } from "@preact/signals";
import { call } from "../library";
import { asMistake, Mistake } from "../library/calls";
import { asYaml, at, edited, readTree, removal, setting, treeOfText } from "../library/tree";
import type { Path, Tree } from "../library/tree";
import { screen, showEditor } from "../shell/view";
import { change, extras, openNew, scenario, setExtra } from "../store/current";
import { attachment, baseName, type Scenario } from "../store/scenario";
import { retitled, titlesOf, withFreeTitle } from "../store/titles";
import { download } from "../ui/download";
import { notify } from "../ui/notice";
import type { GameState } from "./calls";

/** A saved game that was opened is its own scenario. Any other keeps its game beside it. */
const isOpenedGame = computed(
  () => scenario.value.text.includes("game") && treeOfText(scenario.value.text).has("game"),
);

const savedText = computed(() => (isOpenedGame.value ? scenario.value.text : extras.value.game));

export const hasBegun = computed(() => savedText.value !== undefined);

/** The saved game or, before its first answer, the scenario. */
export const played = computed<Scenario>(() => ({
  ...scenario.value,
  text: savedText.value ?? scenario.value.text,
}));

const position = computed(() => readTree(played.value));

/** What a key is at the start of the round in hand, with the GM's changes. */
export function valueNow(path: Path): Tree | undefined {
  return position.value instanceof Mistake ? undefined : at(position.value, path);
}

function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

/** What the last answer led to. It knows which lines are news, as a game that is reopened cannot. */
let latest: [GameState, string] | undefined;

export const state = computed<GameState | Mistake>(() => {
  const game = played.value;
  try {
    return latest?.[1] === game.text
      ? latest[0]
      : call("play", { scenario: game, seed: freshSeed() })[0];
  } catch (error) {
    return asMistake(error);
  }
});

/** What a saved game is fought with: its scenario, and the files that it uses. */
function openingOf(game: string): string {
  const tree = treeOfText(edited(game, [setting(["game", "answers"], [])]));
  const keys = [...tree].filter(([key]) => !["game", "title", "variants", "expect"].includes(key));
  return asYaml([new Map(keys), at(tree, ["game", "files"]) ?? null]);
}

const presentOpening = computed(() => {
  try {
    return openingOf(call("play", { scenario: scenario.value, seed: 0 })[1]);
  } catch {
    return undefined;
  }
});

/** Whether the scenario has been edited since its game began. */
export const isOutdated = computed(() => {
  const { game } = extras.value;
  return !isOpenedGame.value && game !== undefined && openingOf(game) !== presentOpening.value;
});

function keep(text: string | undefined): void {
  if (isOpenedGame.value) {
    const own = scenario.value;
    change({ ...own, text: text ?? edited(own.text, [removal(["game"])]) }, "game");
  } else {
    setExtra("game", text);
  }
}

/** Gives the game what would be typed in a terminal. Throws a Mistake if it is refused. */
export function answer(typed: string): void {
  latest = call("play", { scenario: played.value, seed: freshSeed(), answer: typed });
  const [{ can_undo }, text] = latest;
  keep(can_undo || isOpenedGame.value ? text : undefined);
}

export function startAgain(): void {
  const [before, game] = [scenario.value, extras.value.game];
  const restore = (): void => (game === undefined ? change(before) : setExtra("game", game));
  keep(undefined);
  notify("This is a new game.", { label: "Back to the old one", run: restore });
}

function ownName(): string {
  return baseName(scenario.value.name).replace(/(\.game)?\.ya?ml$/i, "");
}

export function downloadGame(): void {
  const [, text] = call("play", { scenario: played.value, seed: freshSeed() });
  download(`${ownName()}.game.yaml`, text);
}

/** "The ford" is followed by "The ford, week 2", and that by "The ford, week 3". */
function nextTitle(title: string): string {
  const [, stem = title, week = "1"] = /^(.*), week (\d{1,3})$/.exec(title) ?? [];
  return `${stem}, week ${Number(week) + 1}`;
}

export function openNextWeek(): void {
  const request = { scenario: played.value, name: scenario.value.name };
  const [own, ...files] = call("play_next_names", request).map((name, index) =>
    attachment(name, call("play_next_file", { ...request, index })),
  );
  const next = { name: request.name, text: new TextDecoder().decode(own?.bytes), files };
  openNew(withFreeTitle(retitled(next, nextTitle(titlesOf(scenario.value).title))));
  screen.value = "odds";
  showEditor();
  notify("These are the survivors, as a new scenario. The old one is under Scenarios.");
}
