// A link that holds a whole scenario, files and all, after its "#".

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { isPacked, pack, unpack } from "./packed";
import type { Scenario } from "./scenario";

const PREFIX = "#scenario=";

/** Well within what browsers take, and too short to inflate to more than memory holds. */
const LONGEST = 100_000;

/** Zeros after the deflated bytes make the link end in a letter, which no chat program trims. */
const ENDING = "\0\0";

export function linkTo(scenario: Scenario, page: string): string {
  const deflated = deflateSync(strToU8(JSON.stringify(pack(scenario))), { level: 9 });
  const base64 = btoa(strFromU8(deflated, true) + ENDING);
  const hash = PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (hash.length > LONGEST) {
    throw new Error("This scenario and its files are too large for a link. Download them instead.");
  }
  return new URL(hash, page).href;
}

/** Whatever follows the base64 is the end of a sentence that the link stood in. */
function contentsOf(hash: string): unknown {
  try {
    const [code = ""] = /^[\w-]*/.exec(hash.slice(PREFIX.length, LONGEST)) ?? [];
    const base64 = code.replaceAll("-", "+").replaceAll("_", "/");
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
  const packed = contentsOf(hash);
  if (!isPacked(packed)) {
    throw new Error("This link is damaged, or was cut short on its way. Ask for it again.");
  }
  return unpack(packed);
}
