// The scenario's monster lists: for completing names, and cut down for a link.

import { call } from "../library";
import { asText, listOf, treeOfText } from "../library/tree";
import { mentionsIn, namesFile } from "../store/archive";
import { attachment, fileNamed, type Attachment, type Scenario } from "../store/scenario";
import { loosely } from "../ui/words";
import type { Creature } from "./calls";

const MOST_SUGGESTIONS = 12;

/** As they are written, in their order. */
export function bestiaryNames({ text }: Scenario): string[] {
  return listOf(treeOfText(text).get("bestiary")).map(asText);
}

export class Bestiary {
  private readonly monsters: Map<string, Creature>;

  constructor(monsters: Creature[]) {
    this.monsters = new Map(monsters.map((monster) => [loosely(monster.name), monster]));
  }

  get size(): number {
    return this.monsters.size;
  }

  named(name: string): Creature | undefined {
    return this.monsters.get(loosely(name));
  }

  /** Names that start with what was typed come before those that only have it in them. */
  suggest(typed: string): Creature[] {
    const part = loosely(typed);
    return [...this.monsters]
      .filter(([name]) => name.includes(part) && name !== part)
      .sort(([a], [b]) => Number(b.startsWith(part)) - Number(a.startsWith(part)))
      .slice(0, MOST_SUGGESTIONS)
      .map(([, monster]) => monster);
  }
}

let last: { key: string; bestiary: Bestiary } | undefined;

/** Empty while the scenario has none, or one cannot be read; the check tells the user why. */
export function bestiaryOf(scenario: Scenario): Bestiary {
  const names = bestiaryNames(scenario);
  const settings = ["rules", "encoding"].map((key) => treeOfText(scenario.text).get(key));
  const key = JSON.stringify([
    settings,
    names.map((name) => [name, fileNamed(scenario, name)?.id]),
  ]);
  try {
    if (last?.key !== key) {
      last = { key, bestiary: new Bestiary(names.length ? call("bestiary", { scenario }) : []) };
    }
    return last.bestiary;
  } catch {
    return new Bestiary([]);
  }
}

/** Without the files that it does not name, and with only the monsters that it uses. They all go
 * into the first list. A file that is named elsewhere too, as a roster or in a variant, stays whole. */
export function lean(scenario: Scenario): Scenario {
  const files = scenario.files.filter((file) => namesFile(scenario.text, file));
  const lists = bestiaryNames(scenario).map((name) => fileNamed(scenario, name));
  const isNeededWhole = mentionsIn(scenario).some(
    ({ path, file }) =>
      path[0] !== "bestiary" && (lists.includes(file) || path.includes("bestiary")),
  );
  const cut = (file: Attachment): Attachment =>
    attachment(file.name, file === lists[0] ? call("bestiary_in_use", { scenario }) : "[]");
  try {
    const isCut = (file: Attachment): boolean => !isNeededWhole && lists.includes(file);
    return { ...scenario, files: files.map((file) => (isCut(file) ? cut(file) : file)) };
  } catch {
    return { ...scenario, files };
  }
}
