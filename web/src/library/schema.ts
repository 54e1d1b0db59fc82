// The library's JSON Schema of a scenario, as far as the page reads it.

import { call } from ".";
import { asText, type TreeMap } from "./tree";

export type Control =
  | "text"
  | "file"
  | "flag"
  | "whole"
  | "modifier"
  | "amount"
  | "modifiers"
  | "word"
  | "words"
  | "weights"
  | "map"
  | "list"
  | "named"
  | "any";

export type NameKind =
  | "army"
  | "unit"
  | "character"
  | "member"
  | "force"
  | "battle"
  | "variant"
  | "event"
  | "round"
  | "measure"
  | "path";

export interface Word {
  word: string;
  label: string;
}

/** One key of a scenario. docs/scenarios.md explains the members that start with `x-`. */
export interface Key {
  title: string;
  description?: string;
  type?: string | string[];
  default?: string | number | boolean;
  minimum?: number;
  maximum?: number;
  examples?: unknown[];
  properties?: Record<string, Key>;
  additionalProperties?: Key | boolean;
  required?: string[];
  items?: Key;
  maxItems?: number;
  maxProperties?: number;
  "x-control": Control;
  "x-show"?: "common" | "folded" | "hidden";
  "x-group"?: string;
  "x-absent"?: string;
  "x-typical"?: [low: number, high: number];
  "x-words"?: Word[];
  /** YAML for a new one, which runs as it is. */
  "x-new"?: string;
  "x-edition"?: string;
  "x-one-of"?: string;
  "x-not-with"?: string;
  "x-optional"?: boolean;
  "x-inherits"?: boolean;
  /** The key that a bare value stands for, as in `Goblin: 400`. */
  "x-shorthand"?: string;
  "x-bare"?: boolean;
  "x-defines"?: NameKind;
  "x-refers"?: NameKind;
  "x-side"?: "own" | "foe";
  "x-file"?: "roster" | "forces" | "bestiary" | "yaml";
}

let definitions: Map<string, Key> | undefined;

/** A word that is all digits comes as a number. */
function readSchema(): { definitions: Record<string, Key> } {
  const json = call("schema", {});
  return JSON.parse(json, (name, value: unknown) =>
    name === "word" ? String(value) : value,
  ) as ReturnType<typeof readSchema>;
}

/** The top of a scenario, for each value of `rules`. */
export function ruleSets(): Map<string, Key> {
  definitions ??= new Map(Object.entries(readSchema().definitions));
  return definitions;
}

export function ruleSetOf(tree: TreeMap): Key | undefined {
  return ruleSets().get(asText(tree.get("rules")));
}

/** The key of each entry of a list or a map by name. */
export function entryKey(key: Key): Key | undefined {
  const entry = key.items ?? key.additionalProperties;
  return typeof entry === "object" ? entry : undefined;
}

export function isNumeric(key: Key): boolean {
  return ["whole", "modifier", "amount"].includes(key["x-control"]);
}

/** Such as those whom a hero challenges, or the forces at a battle. */
export function isListOfNames(key: Key): boolean {
  return key["x-control"] === "list" && key.items?.["x-refers"] !== undefined;
}

export function holdsKeys(key: Key): boolean {
  return ["map", "list", "named"].includes(key["x-control"]) && !isListOfNames(key);
}

export function wordLabel(key: Key, word: string): string {
  return key["x-words"]?.find((known) => known.word === word)?.label ?? word;
}
