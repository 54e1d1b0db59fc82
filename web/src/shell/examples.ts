// The scenarios that come with warodds.

import { unpack, type Packed } from "../store/packed";
import type { Scenario } from "../store/scenario";

// tools/bundle.ts defines this.
declare const PACKED_EXAMPLES: [Packed, ...Packed[]];

const [first, ...others] = PACKED_EXAMPLES;

/** The first is what a new visitor sees. */
export const EXAMPLES: [Scenario, ...Scenario[]] = [unpack(first), ...others.map(unpack)];

/** The comment that an example opens with, cut at the first full stop that leaves enough. */
export function blurbOf({ text }: Scenario): string {
  const comment = (/^(#.*\n)+/.exec(text)?.[0] ?? "").replace(/\s*^#\s*/gm, " ").trim();
  return /^.{25,}?[.?!](?=\s|$)/.exec(comment)?.[0] ?? comment;
}
