// Bringing a scenario that an earlier release stored up to date.

import { call } from "../library";
import type { Scenario } from "./scenario";

declare module "../library/calls" {
  interface Calls {
    upgrade: { request: { scenario: Scenario }; answer: string };
  }
}

/** Stored with each draft and link. Those of version 1 have no mark. */
export const VERSION = 2;

/** In version 1, a nested value in a variant replaced all that stood at its PATH. */
export function upgraded(scenario: Scenario, version = 1): Scenario {
  if (version >= VERSION || !/variants/i.test(scenario.text)) {
    return scenario;
  }
  try {
    return { ...scenario, text: call("upgrade", { scenario }) };
  } catch {
    return scenario; // It is not YAML, so it had no odds to keep.
  }
}
