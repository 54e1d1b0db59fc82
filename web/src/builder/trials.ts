// Whether a choice can work at all, such as a threshold of hit points for a general who has none.
// The form knows no rule, so it has the library check the scenario with that choice made.

import { call } from "../library";
import { asYaml, type Tree } from "../library/tree";
import { mistake } from "../questions/live";
import { scenario } from "../store/current";
import type { Scenario } from "../store/scenario";

/** How much may be read for one menu, so that it opens at once. Choices past that go untried. */
const MOST_BYTES = 200_000;

/** "PATH=VALUE". A PATH that has an equals sign goes in quotes. */
export function assignment(path: string, value: string): string {
  return /=|^"/.test(path) ? `"${path}"=${value}` : `${path}=${value}`;
}

export interface Trial {
  path: string;
  value: Tree;
}

const verdicts = new WeakMap<Scenario, Map<string, boolean>>();

function isRefused(tried: Scenario, change: string): boolean {
  const share = { worker: 0, workers: 1, known: new Uint8Array() };
  try {
    call("ask", {
      kind: "check",
      facts_only: true,
      scenarios: [{ ...tried, set: [change] }],
      share,
    });
    return false;
  } catch {
    return true;
  }
}

/** The PATHs of those trials that the library refuses. */
export function refusedAmong(trials: Trial[]): string[] {
  const open = scenario.peek();
  const size = open.files.reduce((sum, { bytes }) => sum + bytes.length, open.text.length);
  const known = verdicts.get(open) ?? new Map<string, boolean>();
  const fails = (change: string): boolean => {
    if (!known.has(change)) {
      known.set(change, isRefused(open, change));
    }
    return known.get(change) ?? false;
  };
  verdicts.set(open, known);
  const tried = mistake.peek() ? [] : trials.slice(0, Math.floor(MOST_BYTES / (size + 1000)));
  const refused = tried.filter(({ path, value }) => fails(assignment(path, asYaml(value))));
  // If the scenario is refused as it stands, a refusal says nothing of the choice.
  return refused.length > 0 && !fails("title=null") ? refused.map(({ path }) => path) : [];
}
