// The scenario's monster list: for completing names, and cut down for a link.

import { call } from "../library";
import { asText, treeOfText } from "../library/tree";
import { namesFile } from "../store/archive";
import { attachment, fileNamed, type Attachment, type Scenario } from "../store/scenario";
import { loosely } from "../ui/words";
import type { Creature } from "./calls";

const MOST_SUGGESTIONS = 12;

function bestiaryFile(scenario: Scenario): Attachment | undefined {
  return fileNamed(scenario, asText(treeOfText(scenario.text).get("bestiary")));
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

let last: { file: Attachment | undefined; bestiary: Bestiary } | undefined;

/** Empty while the scenario has none, or it cannot be read; the check tells the user why. */
export function bestiaryOf(scenario: Scenario): Bestiary {
  const file = bestiaryFile(scenario);
  try {
    if (!last || last.file !== file) {
      last = { file, bestiary: new Bestiary(file ? call("bestiary", { scenario }) : []) };
    }
    return last.bestiary;
  } catch {
    return new Bestiary([]);
  }
}

/** Without the files that it does not name, and with only the monsters that it uses. */
export function lean(scenario: Scenario): Scenario {
  const bestiary = bestiaryFile(scenario);
  const cut = (file: Attachment): Attachment => {
    try {
      return attachment(file.name, call("bestiary_in_use", { scenario }));
    } catch {
      return file;
    }
  };
  const used = scenario.files.filter((file) => namesFile(scenario.text, file));
  return { ...scenario, files: used.map((file) => (file === bestiary ? cut(file) : file)) };
}
