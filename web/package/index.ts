// All that the npm package exports. browser.ts and node.ts add what its workers run on.

import { call, startLibrary } from "../src/library";
import type { Edit } from "../src/library/calls";
import { scenarioFrom, type Loading, type Source } from "../src/library/source";

export * from "../src/library/ask";
export * from "../src/library/game";
export { Mistake } from "../src/library/calls";
export type {
  Edit,
  Effort,
  Facts,
  Question,
  Questions,
  Report,
  Row,
  Takeaways,
  Watch,
} from "../src/library/calls";
export type { Contents, Loading, Source } from "../src/library/source";

/** A commented scenario to start from, for "tokens" or "war-machine". */
export async function starter(rules: string): Promise<string> {
  await startLibrary();
  return call("starter", { name: rules });
}

/** The JSON Schema of a scenario: each key's label, help, range and default. */
export async function schema(): Promise<object> {
  await startLibrary();
  return JSON.parse(call("schema", {})) as object;
}

/** The scenario's text with the changes of `set` written in, and its comments and layout kept.
 * To follow a balance or advice, give its `changes`. */
export async function apply(source: Source, options?: Loading): Promise<string> {
  await startLibrary();
  return call("apply", { scenario: scenarioFrom(source, options) });
}

/** The text with one key set, added, renamed, removed or moved. It need only be YAML. */
export async function edit(text: string, change: Edit): Promise<string> {
  await startLibrary();
  return call("edit", { ...change, text });
}
