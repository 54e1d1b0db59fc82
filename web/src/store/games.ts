// The games that are kept with a scenario. They are listed in its extras, but for each one's opening
// (the scenario and files that it began with), which is stored once as a file.

import { Game, type GameState } from "../library/game";
import { asText, asYaml, at, edited, mapOf, removal, treeOfText } from "../library/tree";
import { attachment, baseName, newId, type Attachment, type Scenario } from "./scenario";

export interface KeptGame {
  id: string;
  /** The id of the file that holds the start of the saved game. `answers` is the rest. */
  opening: string;
  answers: string;
  /** As sourceOf gives it, for the scenario that it began with. */
  source: string;
  /** "Round 3", or "Victory for Vale". */
  standing: string;
  isOver: boolean;
  /** When it was last answered, and when it was deleted. */
  saved: number;
  deleted?: number;
}

export interface Games {
  /** The id of the one that Play shows. Without one, Play is ready for a new game. */
  current?: string;
  all: KeptGame[];
}

type Extras = Partial<Record<string, string>>;

/** The parts of a draft that hold its games. */
export interface Shelf {
  extras: Extras;
  extraFiles?: Attachment[];
}

type Holder = Shelf & { id: string; scenario: Scenario; saved: number };

const BIN_MS = 30 * 24 * 60 * 60 * 1000;
const NO_PART_OF_THE_BATTLE = ["title", "variants", "expect"];

export function gamesIn({ games }: Extras): Games {
  return games === undefined ? { all: [] } : (JSON.parse(games) as Games);
}

/** For a list of scenarios: "2 games, 1 under way", or empty. */
export function gamesLabel(extras: Extras): string {
  const kept = gamesIn(extras).all.filter(({ deleted }) => !deleted);
  const count = kept.length + [extras.game, extras.earlierGame].filter(Boolean).length;
  const open = kept.filter(({ isOver }) => !isOver).length;
  if (count <= 1) {
    return count === 0 ? "" : open ? "A game under way" : "1 game";
  }
  return `${count} games${open ? `, ${open} under way` : ""}`;
}

// What a game began with

function hashOf(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (const byte of bytes) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return hash >>> 0;
}

const fileHashes = new WeakMap<Uint8Array, number>();

/** The same for two versions of a scenario that are fought with the same armies. */
export function sourceOf({ text, files }: Scenario): string {
  const keys = [...treeOfText(text)].filter(([key]) => !NO_PART_OF_THE_BATTLE.includes(key));
  const hashes = files.map(({ bytes }) => {
    fileHashes.set(bytes, fileHashes.get(bytes) ?? hashOf(bytes));
    return fileHashes.get(bytes);
  });
  return [hashOf(new TextEncoder().encode(asYaml(new Map(keys)))), ...hashes.sort()].join();
}

// Keeping them

const openings = new WeakMap<Attachment, string>();

function textIn(file: Attachment): string {
  const text = openings.get(file) ?? new TextDecoder().decode(file.bytes);
  openings.set(file, text);
  return text;
}

export function textOfGame({ extraFiles = [] }: Shelf, { opening, answers }: KeptGame): string {
  const file = extraFiles.find(({ id }) => id === opening);
  return (file ? textIn(file) : "") + answers;
}

/** Games that were deleted over 30 days ago go, and so do the openings that none uses. */
export function withGames({ extras, extraFiles = [] }: Shelf, { current, all }: Games): Shelf {
  const kept = all.filter(({ deleted }) => !deleted || deleted > Date.now() - BIN_MS);
  return {
    extras: { ...extras, games: JSON.stringify({ current, all: kept }) },
    extraFiles: extraFiles.filter(({ id }) => kept.some(({ opening }) => opening === id)),
  };
}

function standingOf({ result, stage, armies }: GameState): string {
  if (result === null) {
    return stage;
  }
  return armies.some(({ name }) => name === result) ? `Victory for ${result}` : `A ${result}`;
}

type Facts = Pick<KeptGame, "source"> & Partial<KeptGame>;

function withText(shelf: Shelf, [text, answers]: [string, string], facts: Facts): Shelf {
  const { extraFiles = [] } = shelf;
  const known = extraFiles.find((file) => textIn(file) === text);
  const file = known ?? { ...attachment("game", text), id: facts.opening ?? newId() };
  openings.set(file, text);
  const usual = { id: newId(), standing: "Cannot be opened", isOver: false, saved: Date.now() };
  const game = { ...usual, ...facts, opening: file.id, answers };
  const others = gamesIn(shelf.extras).all.filter(({ id }) => id !== game.id);
  return withGames(
    { ...shelf, extraFiles: known ? extraFiles : [...extraFiles, file] },
    { current: game.id, all: [game, ...others] },
  );
}

/** Keeps a game as it stands, as the current one. With an `id`, it takes that one's place. */
export function withGame(shelf: Shelf, game: Game, facts: Facts): Shelf {
  const { state } = game;
  const standing = { standing: standingOf(state), isOver: state.result !== null };
  return withText(shelf, game.parts, { ...facts, ...standing });
}

// Games that release 0.2.0 kept

/** Such a game took the scenario's monster list, and any file that it did not hold itself. */
function openOldGame({ name, files }: Scenario, text: string): Game {
  const written = treeOfText(edited(text, [{ kind: "rename", path: "game", argument: "saved" }]));
  const bestiary = baseName(asText(written.get("bestiary")));
  const names = [...mapOf(at(written, ["saved", "files"])).keys()].map(baseName);
  const held = (file: Attachment): boolean => names.includes(baseName(file.name));
  try {
    const own = files.filter((file) => baseName(file.name) === bestiary || !held(file));
    return new Game({ name, text, files: own });
  } catch {
    return new Game({ name, text, files: files.filter((file) => !held(file)) });
  }
}

/** One that cannot be opened is kept as it was, so that it can still be downloaded. The ids are
 * the same each time, since the draft is upgraded whenever it is loaded, until it is next stored. */
function withOldGame(shelf: Shelf, draft: Holder, text: string, place: number): Shelf {
  const { scenario, saved } = draft;
  const id = `${saved}-${place}-${hashOf(new TextEncoder().encode(draft.id + text))}`;
  const facts = { id, opening: id, saved };
  try {
    const source = sourceOf({ ...scenario, text: edited(text, [removal(["game"])]) });
    return withGame(shelf, openOldGame(scenario, text), { ...facts, source });
  } catch {
    return withText(shelf, [text, ""], { ...facts, source: "" });
  }
}

/** That release kept two games at most, each as the whole text of a saved game. */
export function withGamesUpgraded<Draft extends Holder>(draft: Draft): Draft {
  const { game, earlierGame, ...extras } = draft.extras;
  if (game === undefined && earlierGame === undefined) {
    return draft;
  }
  const shelf = [earlierGame, game].reduce<Shelf>(
    (kept, text, place) => (text === undefined ? kept : withOldGame(kept, draft, text, place)),
    { extras },
  );
  const games = gamesIn(shelf.extras);
  return { ...draft, ...withGames(shelf, game === undefined ? { all: games.all } : games) };
}
