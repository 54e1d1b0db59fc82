// A saved game, taken apart into the scenario that it began with and that scenario's files.

import { asText, asYaml, at, edited, listOf, mapOf, removal, treeOfText } from "../library/tree";
import type { Tree, TreeMap } from "../library/tree";
import { attachment, fileNamed, withFiles, type Scenario } from "../store/scenario";

/** The library reads a game as the round in progress. Under another key, it reads what is written. */
const SET_ASIDE = "saved";

/** Empty unless the text is a saved game. */
function asWritten(text: string): TreeMap {
  try {
    return treeOfText(edited(text, [{ kind: "rename", path: "game", argument: SET_ASIDE }]));
  } catch {
    return new Map();
  }
}

export function isSavedGame({ text }: Scenario): boolean {
  return asWritten(text).has(SET_ASIDE);
}

/** docs/play.md has the format: a line to an item, with %XX for a byte. */
function bytesOf(lines: Tree): Uint8Array {
  const pieces = listOf(lines).flatMap((line) => asText(line).split(/(%[\da-f]{2})/i));
  const encoder = new TextEncoder();
  return Uint8Array.from(
    pieces.flatMap((piece) =>
      /^%[\da-f]{2}$/i.test(piece) ? [parseInt(piece.slice(1), 16)] : [...encoder.encode(piece)],
    ),
  );
}

export function scenarioOf(game: Scenario): Scenario {
  const packed = [...mapOf(at(asWritten(game.text), [SET_ASIDE, "files"]))];
  return withFiles(
    { ...game, text: edited(game.text, [removal(["game"])]) },
    packed.map(([name, lines]) => attachment(name, bytesOf(lines))),
  );
}

/** The game with only those of the scenario's files that it does not hold itself, as they were when
 * it began. The monster list stays, since a game may hold only a part of it. */
export function withOwnFiles(scenario: Scenario, game: string): Scenario {
  const tree = asWritten(game);
  const held = [...mapOf(at(tree, [SET_ASIDE, "files"])).keys()]
    .filter((name) => name !== tree.get("bestiary"))
    .map((name) => fileNamed(scenario, name));
  return { ...scenario, text: game, files: scenario.files.filter((file) => !held.includes(file)) };
}

const NO_PART_OF_THE_BATTLE = [SET_ASIDE, "title", "variants", "expect"];

/** The same for two saved games that are fought with the same armies. */
export function openingOf(game: string): string {
  const tree = asWritten(game);
  const keys = [...tree].filter(([key]) => !NO_PART_OF_THE_BATTLE.includes(key));
  return asYaml([new Map(keys), at(tree, [SET_ASIDE, "files"]) ?? null]);
}
