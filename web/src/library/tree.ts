// A scenario as the library reads it, in the schema's spelling, and changes to its text.

import { call } from ".";
import type { Scenario } from "../store/scenario";
import { asMistake, Mistake, type Edit } from "./calls";

/** Maps keep the file's order, which objects would not for names that are numbers. */
export type Tree = string | number | boolean | null | Tree[] | TreeMap;
export type TreeMap = Map<string, Tree>;

/** The keys from the top of a scenario. The items of a list count from "1". */
export type Path = readonly string[];

function parseInOrder(json: string): Tree {
  const marked = json.replace(/"(?:[^"\\]|\\.)*"(\s*:)?/g, (text, colon?: string) =>
    colon ? `"_${text.slice(1)}` : text,
  );
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? new Map(Object.entries(value).map(([key, item]) => [key.slice(1), item]))
      : value,
  ) as Tree;
}

/** A Mistake only where the text is not YAML. */
export function readTree(scenario: Scenario): TreeMap | Mistake {
  try {
    return mapOf(parseInOrder(call("read", { scenario })));
  } catch (error) {
    return asMistake(error);
  }
}

let lastRead: { text: string; tree: TreeMap } | undefined;

/** The same without any file that the text names, and empty where it is not YAML. Many parts of the
 * page ask this of the same text, so the tree is shared and must not be changed. */
export function treeOfText(text: string): TreeMap {
  if (lastRead?.text !== text) {
    const tree = readTree({ name: "", text, files: [] });
    lastRead = { text, tree: tree instanceof Mistake ? new Map<string, Tree>() : tree };
  }
  return lastRead.tree;
}

export function mapOf(tree: Tree | undefined): TreeMap {
  return tree instanceof Map ? tree : new Map<string, Tree>();
}

export function listOf(tree: Tree | undefined): Tree[] {
  return Array.isArray(tree) ? tree : tree === undefined || tree === null ? [] : [tree];
}

export function at(tree: Tree | undefined, path: Path): Tree | undefined {
  return path.reduce<Tree | undefined>(
    (node, key) => (Array.isArray(node) ? node[Number(key) - 1] : mapOf(node).get(key)),
    tree,
  );
}

/** Text that YAML reads as this very string: in quotes unless it is plainly a word or a number. */
export function quoted(text: string): string {
  const isPlain = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ./+%'()_-]*(?<! )$|^[+-]?[\d.]+$/u.test(text);
  return isPlain && !/^null$/i.test(text) ? text : JSON.stringify(text);
}

/** On one line. */
export function asYaml(tree: Tree): string {
  if (tree instanceof Map) {
    return `{${[...tree].map(([key, value]) => `${quoted(key)}: ${asYaml(value)}`).join(", ")}}`;
  }
  if (Array.isArray(tree)) {
    return `[${tree.map(asYaml).join(", ")}]`;
  }
  return typeof tree === "string" ? quoted(tree) : String(tree);
}

/** As a text box shows it. */
export function asText(tree: Tree | undefined): string {
  return typeof tree === "string" ? tree : tree === undefined || tree === null ? "" : asYaml(tree);
}

export function setting(path: Path, value: Tree): Edit {
  return { kind: "set", path: path.join("."), argument: asYaml(value) };
}

export function removal(path: Path): Edit {
  return { kind: "remove", path: path.join(".") };
}

export function edited(text: string, edits: Edit[]): string {
  return edits.reduce((before, edit) => call("edit", { ...edit, text: before }), text);
}
