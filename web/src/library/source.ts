// A scenario as a caller gives it: its text alone, or with its files and changes.

import { Mistake, type OneOrMore, type Scenario } from "./calls";

/** The contents of a file. Bytes may be in any encoding that the command line reads. */
export type Contents = string | Uint8Array | ArrayBuffer;

export interface Loading {
  /** The scenario's name in messages, and its title if it has none. */
  name?: string;
  /** Its rosters, bestiaries and party files, under the names that it calls them. No other file
   * is ever read. */
  files?: Record<string, Contents> | Scenario["files"];
  /** One of its `variants`, by name. */
  variant?: string;
  /** Changes, made after the variant: "Horde.terrain=major", or { "Horde.terrain": "major" }. */
  set?: OneOrMore<string> | Record<string, string | number | boolean | null>;
}

/** A scenario's YAML or JSON, or a saved game. */
export type Source = Contents | (Loading & { text: Contents });

function isContents(value: unknown): value is Contents {
  return typeof value === "string" || value instanceof Uint8Array || value instanceof ArrayBuffer;
}

function bytesOf(contents: unknown, name: string): Uint8Array {
  if (!isContents(contents)) {
    throw new Mistake({ file: name, cause: `give '${name}' as a string or as bytes` });
  }
  if (typeof contents === "string") {
    return new TextEncoder().encode(contents);
  }
  // Node's Buffer is a Uint8Array that turns itself into JSON, so it is copied into a plain one.
  return contents.constructor === Uint8Array ? contents : new Uint8Array(contents);
}

function filesOf(files: Loading["files"] = []): Scenario["files"] {
  const named: [string, Contents][] = Array.isArray(files)
    ? files.map(({ name, bytes }) => [name, bytes])
    : Object.entries(files);
  return named.map(([name, contents]) => ({ name, bytes: bytesOf(contents, name) }));
}

function changesOf(set: Loading["set"] = []): string[] {
  return typeof set === "string" || Array.isArray(set)
    ? [set].flat()
    : Object.entries(set).map(([path, value]) => `${path}=${String(value)}`);
}

/** What the source says for itself comes before `loading`, but for changes, where both hold. */
export function scenarioFrom(source: Source, loading: Loading = {}): Scenario {
  const own: Loading & { text?: Contents } = isContents(source) ? { text: source } : { ...source };
  const name = own.name ?? loading.name ?? "scenario.yaml";
  return {
    name,
    text: typeof own.text === "string" ? own.text : bytesOf(own.text, name),
    files: filesOf(own.files ?? loading.files),
    variant: own.variant ?? loading.variant,
    set: [...changesOf(own.set), ...changesOf(loading.set)],
  };
}
