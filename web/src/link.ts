// A link that holds a whole scenario, rosters and all, after its "#".

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { isScenario, type Scenario } from "./scenario";

const PREFIX = "#scenario=";

/** Well within what browsers take, and too short to inflate to more than memory holds. */
const LONGEST = 100_000;

export function linkTo(scenario: Scenario, page: string): string {
  const packed = deflateSync(strToU8(JSON.stringify(scenario)), { level: 9 });
  const base64 = btoa(strFromU8(packed, true));
  const hash = PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (hash.length > LONGEST) {
    throw new Error("This scenario and its files are too large for a link. Download them instead.");
  }
  return new URL(hash, page).href;
}

function unpack(hash: string): unknown {
  try {
    const base64 = hash.slice(PREFIX.length, LONGEST).replaceAll("-", "+").replaceAll("_", "/");
    return JSON.parse(strFromU8(inflateSync(strToU8(atob(base64), true))));
  } catch {
    return undefined;
  }
}

/** Undefined if the hash is not one of linkTo's. */
export function scenarioIn(hash: string): Scenario | undefined {
  if (!hash.startsWith(PREFIX)) {
    return undefined;
  }
  const scenario = unpack(hash);
  if (!isScenario(scenario)) {
    throw new Error("This link is damaged, or was cut short on its way. Ask for it again.");
  }
  return scenario;
}
