// The scenarios that come with warodds.

import { unpack, type Packed } from "../store/packed";
import type { Scenario } from "../store/scenario";
import { VERSION } from "../store/upgrade";

// tools/bundle.ts defines this.
declare const PACKED_EXAMPLES: [Packed, ...Packed[]];

const [first, ...others] = PACKED_EXAMPLES;

const current = (example: Packed): Scenario => unpack({ ...example, version: VERSION });

/** The first is what a new visitor sees. */
export const EXAMPLES: [Scenario, ...Scenario[]] = [current(first), ...others.map(current)];

/** The comment that an example opens with, cut at the first full stop that leaves enough. */
export function blurbOf({ text }: Scenario): string {
  const comment = (/^(#.*\n)+/.exec(text)?.[0] ?? "").replace(/\s*^#\s*/gm, " ").trim();
  return /^.{25,}?[.?!](?=\s|$)/.exec(comment)?.[0] ?? comment;
}
