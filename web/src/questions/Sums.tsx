// What the library made of the scenario, sum by sum.

import type { VNode } from "preact";
import { Answer } from "./Answer";
import { check } from "./live";

export function Sums(): VNode {
  return <Answer asker={check} name="sums" />;
}
