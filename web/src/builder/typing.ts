// A text box that changes the scenario at every keystroke.

import { useId, useState } from "preact/hooks";
import { asMistake } from "../library/calls";
import { change, scenario } from "../store/current";
import type { Scenario } from "../store/scenario";

/** The scenario with this text in the box. It may throw, to refuse the text. */
type Typist = (before: Scenario, typed: string) => Scenario;

/** Each keystroke starts again from the scenario as it was before the first. So a key that is
 * emptied and typed anew keeps its place and its comment, and a half-typed name harms nothing. */
interface Burst {
  before: Scenario;
  typist: Typist;
  typed: string;
  after: Scenario;
  refusal?: string;
}

export interface Typing {
  /** For the input element. */
  box: {
    value: string;
    onInput: (event: { currentTarget: HTMLInputElement }) => void;
    onBlur: () => void;
  };
  refusal: string | undefined;
}

export function useTyping(value: string, typist: Typist): Typing {
  const field = useId();
  const [last, setLast] = useState<Burst | undefined>(undefined);
  const burst = last?.after === scenario.peek() ? last : undefined;
  const type = (typed: string): void => {
    const start = burst ?? { before: scenario.value, typist };
    let refusal: string | undefined;
    try {
      change(start.typist(start.before, typed.trim()), field);
    } catch (error) {
      refusal = asMistake(error).message;
      change(start.before, field);
    }
    setLast({ ...start, typed, after: scenario.value, refusal });
  };
  return {
    box: {
      value: burst?.typed ?? value,
      onInput: ({ currentTarget }) => type(currentTarget.value),
      onBlur: () => setLast(undefined),
    },
    refusal: burst?.refusal,
  };
}
