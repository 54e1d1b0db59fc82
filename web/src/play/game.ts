// The game of the scenario that is open. It is stored after every answer.

import { computed } from "@preact/signals";
import { call } from "../library";
import { asMistake, Mistake } from "../library/calls";
import { edited, removal, treeOfText } from "../library/tree";
import { change, extras, openNew, scenario, setExtra } from "../store/current";
import { attachment, baseName, type Scenario } from "../store/scenario";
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

/** "ford" is followed by "ford-2", and that by "ford-3". */
function nextName(name: string): string {
  const [, stem = name, number = "1"] = /^(.*)-(\d{1,3})$/.exec(name) ?? [];
  return `${stem}-${Number(number) + 1}.yaml`;
}

export function openNextWeek(): void {
  const request = { scenario: played.value, name: nextName(ownName()) };
  const [own, ...files] = call("play_next_names", request).map((name, index) =>
    attachment(name, call("play_next_file", { ...request, index })),
  );
  openNew({ name: request.name, text: new TextDecoder().decode(own?.bytes), files });
  notify("These are the survivors, as a new scenario. The old one is under Scenarios.");
}
