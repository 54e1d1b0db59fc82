// What a scenario is called: in lists, and as a file.

import { asText, mapOf, treeOfText } from "../library/tree";
import { slug, stem } from "../store/scenario";

export interface Titles {
  title: string;
  /** "Wardens against Horde", or empty. */
  armies: string;
}

export function titlesOf({ name, text }: { name: string; text: string }): Titles {
  const tree = treeOfText(text);
  const armies = [...mapOf(tree.get("armies")).keys()].join(" against ");
  return { title: asText(tree.get("title")) || armies || stem(name), armies };
}

export function fileNameFor(text: string): string {
  return `${slug(titlesOf({ name: "", text }).title)}.yaml`;
}
