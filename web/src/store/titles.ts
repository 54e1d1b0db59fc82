// What a scenario is called: in lists, and as a file.

import { Mistake } from "../library/calls";
import { ruleSetOf } from "../library/schema";
import { asText, edited, mapOf, readTree, setting, treeOfText } from "../library/tree";
import { drafts } from "./drafts";
import { slug, stem, type Scenario } from "./scenario";

export interface Titles {
  title: string;
  /** "Wardens against Horde", or empty. */
  armies: string;
  /** "War Machine", or empty. */
  rules: string;
}

export function titlesOf({ name, text }: { name: string; text: string }): Titles {
  const tree = treeOfText(text);
  const armies = [...mapOf(tree.get("armies")).keys()].join(" against ");
  const title = asText(tree.get("title")) || armies || stem(name);
  return { title, armies, rules: ruleSetOf(tree)?.title ?? "" };
}

function fileNameFor(title: string): string {
  return `${slug(title)}.yaml`;
}

/** Text that is not YAML can take no title, and is known by its file's name. */
export function retitled(old: Scenario, title: string): Scenario {
  const isYaml = !(readTree(old) instanceof Mistake);
  const text = isYaml ? edited(old.text, [setting(["title"], title)]) : old.text;
  return { ...old, name: fileNameFor(title), text };
}

function takenTitles(): Set<string> {
  return new Set(drafts.value.filter(({ deleted }) => !deleted).map((one) => titlesOf(one).title));
}

export function isTitleTaken(title: string): boolean {
  return takenTitles().has(title);
}

/** With a number after its title if one of the user's scenarios has that already. */
export function withFreeTitle(scenario: Scenario): Scenario {
  const taken = takenTitles();
  const { title } = titlesOf(scenario);
  let free = title;
  for (let number = 2; taken.has(free); number++) {
    free = `${title} ${number}`;
  }
  return retitled(scenario, free);
}

/** A file that was named after its title follows a change of that. */
export function followingTitle(before: Scenario, after: Scenario): Scenario {
  const follows = before.name === fileNameFor(titlesOf(before).title);
  return follows ? { ...after, name: fileNameFor(titlesOf(after).title) } : after;
}
