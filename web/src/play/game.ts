// The games of the scenario that is open. The current one is stored after every answer.

import { computed } from "@preact/signals";
import { descendantsOf, rootOf, type Slot } from "../builder/slots";
import { call } from "../library";
import { asMistake, Mistake } from "../library/calls";
import { Game, type GameState } from "../library/game";
import { at, readTree, type Path, type Tree } from "../library/tree";
import { showScreen } from "../shell/view";
import { openDraft, openNew, scenario, setShelf, shelf } from "../store/current";
import { findDraft, loadDrafts } from "../store/drafts";
import { gamesIn, sourceOf, textOfGame, withGame, withGames } from "../store/games";
import type { Games, KeptGame, Shelf } from "../store/games";
import { attachment, baseName, type Scenario } from "../store/scenario";
import { withFreeTitle } from "../store/titles";
import { download } from "../ui/download";

const listed = computed(() => shelf.value.extras.games);

export const keptGames = computed(() => gamesIn({ games: listed.value }));

const kept = computed(() => keptGames.value.all.find(({ id }) => id === keptGames.value.current));

export const hasBegun = computed(() => kept.value !== undefined);

// The game on the table

/** The one that was last used. It knows which lines are news, as one that is opened again cannot. */
let latest: { game: Game; of: Scenario | KeptGame } | undefined;

function isSame(a: Scenario | KeptGame, b: Scenario | KeptGame): boolean {
  return "answers" in a && "answers" in b
    ? a.id === b.id && a.opening === b.opening && a.answers === b.answers
    : a === b;
}

/** Before its first answer, it is a game of the scenario as that is now. */
export function currentGame(): Game {
  const wanted = kept.value ?? scenario.value;
  if (!latest || !isSame(latest.of, wanted)) {
    const source =
      "answers" in wanted
        ? { name: scenario.peek().name, text: textOfGame(shelf.peek(), wanted), files: [] }
        : wanted;
    latest = { game: new Game(source), of: wanted };
  }
  return latest.game;
}

export const state = computed<GameState | Mistake>(() => {
  try {
    return currentGame().state;
  } catch (error) {
    return asMistake(error);
  }
});

/** Whether the scenario has been edited since its game began. */
export const isOutdated = computed(
  () => kept.value !== undefined && kept.value.source !== sourceOf(scenario.value),
);

/** Gives the game what would be typed in a terminal. Throws a Mistake if it is refused. A game that
 * is undone to its start has nothing to keep. */
export function answer(typed: string): void {
  const game = currentGame();
  const old = kept.value;
  if (!game.answer(typed).can_undo) {
    latest = undefined;
    setGames({ all: keptGames.value.all.filter((other) => other !== old) });
    return;
  }
  const facts = old ? { id: old.id, source: old.source } : { source: sourceOf(scenario.value) };
  const next = withGame(shelf.value, game, facts);
  const [stored] = gamesIn(next.extras).all;
  latest = stored && { game, of: stored };
  setShelf(next);
}

// The scenario as the game has it

function asScenario(game: Game): Scenario {
  return { name: scenario.value.name, text: game.text, files: [] };
}

const position = computed(() =>
  state.value instanceof Mistake ? state.value : readTree(asScenario(currentGame())),
);

/** The game's own keys, whatever has been done to the scenario since it began. */
export function slotsNow(): Slot[] {
  return position.value instanceof Mistake ? [] : descendantsOf(rootOf(position.value));
}

/** What one of an army's keys is now, with the GM's changes and those of a war's battle. */
export function valueNow(path: Path): Tree | undefined {
  const [tree, game] = [position.value, state.value];
  if (tree instanceof Mistake || game instanceof Mistake) {
    return undefined;
  }
  return at(tree, ["war", "battles", game.battle ?? "", ...path.slice(1)]) ?? at(tree, path);
}

// The list of games

function setGames(games: Games): void {
  setShelf(withGames(shelf.value, games));
}

export function showGame(id: string | undefined): void {
  setGames({ ...keptGames.value, current: id });
}

export function startAgain(): void {
  showGame(undefined);
}

export function setGameDeleted(id: string, isDeleted: boolean): void {
  const { current, all } = keptGames.value;
  const deleted = isDeleted ? Date.now() : undefined;
  setGames({
    current: isDeleted && current === id ? undefined : current,
    all: all.map((game) => (game.id === id ? { ...game, deleted } : game)),
  });
}

// In and out

export function isSavedGame(file: Scenario): boolean {
  try {
    return /game/i.test(file.text) && call("is_game", { scenario: file });
  } catch {
    return false; // It is not YAML, and opens as a scenario with that mistake.
  }
}

/** A game's files, of which the first is its scenario. */
export function scenarioOfFiles(name: string, all: ReturnType<Game["next"]>): Scenario {
  const [own, ...files] = all.map((file) => attachment(file.name, file.bytes));
  return { name, text: new TextDecoder().decode(own?.bytes), files };
}

function gameWithText(holder: Shelf, text: string): KeptGame | undefined {
  return gamesIn(holder.extras).all.find(
    (game) => !game.deleted && text.endsWith(game.answers) && textOfGame(holder, game) === text,
  );
}

/** It joins the games of its scenario if the user has that, and otherwise brings the scenario along. */
export async function openSavedGame(saved: Scenario): Promise<void> {
  const game = new Game(saved);
  const name = saved.name.replace(/\.game(\.ya?ml)$/i, "$1");
  const own = scenarioOfFiles(name, game.scenario());
  const source = sourceOf(own);
  const relatives = await loadDrafts(({ extras }) =>
    gamesIn(extras).all.some((other) => other.source === source),
  );
  const home =
    relatives.find((draft) => gameWithText(draft, game.text)) ??
    relatives[0] ??
    (await findDraft(own));
  if (home) {
    openDraft(home);
  } else {
    openNew(withFreeTitle(own));
  }
  const known = gameWithText(shelf.value, game.text);
  if (known) {
    showGame(known.id);
  } else if (scenario.value === home?.scenario || sourceOf(scenario.value) === source) {
    setShelf(withGame(shelf.value, game, { source }));
  }
  showScreen("play");
}

/** The current game or, if Play is ready for a new one, the last that was played. */
const shared = computed(() => kept.value ?? keptGames.value.all.find(({ deleted }) => !deleted));

export const hasGames = computed(() => shared.value !== undefined);

/** A game as a file that is whole by itself. */
export function savedGame(game = shared.value): Scenario {
  const stem = baseName(scenario.value.name).replace(/(\.game)?\.ya?ml$/i, "");
  const text = game ? textOfGame(shelf.value, game) : currentGame().text;
  return { name: `${stem}.game.yaml`, text, files: [] };
}

export function downloadGame(game?: KeptGame): void {
  const { name, text } = savedGame(game);
  download(name, text);
}
