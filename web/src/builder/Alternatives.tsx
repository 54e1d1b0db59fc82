// Keys of which only one may be given, such as an army's units, its roster and its bare score.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { holdsKeys } from "../library/schema";
import { attempt } from "../ui/notice";
import { capitalised } from "../ui/words";
import { Help } from "./Field";
import { Any, Contents } from "./Keys";
import { switchTo } from "./replacing";
import { isGiven, labelOf, nameOf, type Slot } from "./slots";

/** All that are given are shown, since two at once is a mistake that must be seen to be mended.
 * One that has been emptied stays in view. */
export function Alternatives({ slots }: { slots: [Slot, ...Slot[]] }): VNode {
  const given = slots.filter(isGiven);
  const last = useRef(0);
  const chosen = given[0] ?? slots[last.current] ?? slots[0];
  last.current = slots.indexOf(chosen);
  const shown = given.length > 0 ? given : [chosen];
  return (
    <>
      <div class="alternatives full">
        <div class="switch" role="group" aria-label={capitalised(chosen.key["x-one-of"] ?? "")}>
          {slots.map((slot) => (
            <button
              type="button"
              aria-pressed={shown.includes(slot)}
              onClick={() => attempt(() => switchTo(slot))}
            >
              {labelOf(slot)}
            </button>
          ))}
        </div>
        {holdsKeys(chosen.key) && <Help slot={chosen} />}
      </div>
      {shown.map((slot) =>
        holdsKeys(slot.key) && shown.length === 1 ? (
          <Contents key={nameOf(slot)} slot={slot} />
        ) : (
          <Any key={nameOf(slot)} slot={slot} />
        ),
      )}
    </>
  );
}
