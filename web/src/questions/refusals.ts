// Leaving out of a sweep or a balance the settings and the values that the library would refuse.

import { useEffect, useState } from "preact/hooks";
import { shortPath } from "../builder/Picker";
import { isGiven, nameOf, siblingsOf, type Slot } from "../builder/slots";
import { refusedAmong } from "../builder/trials";
import { asText } from "../library/tree";
import { scenario } from "../store/current";
import { stateOf } from "./Answer";
import type { Asker } from "./asker";
import { takesNumbers, usualEnds, wordsOf } from "./ranges";

/** Waits its turn, so that a long run of these leaves the page responsive. */
async function isRefused(path: string, value: string): Promise<boolean> {
  await new Promise((resolve) => setTimeout(resolve));
  return refusedAmong([{ path, value }]).length > 0;
}

/** Values, other than its default, that a setting which is left out might take. */
function samplesOf(slot: Slot): string[] {
  if (takesNumbers(slot)) {
    const [low, high] = usualEnds(slot, false);
    return [Math.max(low, 1), high].map(String);
  }
  const usual = slot.key.default === true ? "yes" : asText(slot.key.default) || "no";
  return wordsOf(slot)
    .filter((word) => word !== usual && !(slot.key.default === false && word === "no"))
    .slice(0, 2);
}

/** Equal for settings that stand among the same keys and words, such as those of like heroes. */
function situationOf(slot: Slot): string {
  const beside = siblingsOf(slot)
    .filter(isGiven)
    .map((other) => (other.key["x-control"] === "word" ? asText(other.value) : nameOf(other)));
  return [slot.path.length, slot.parent?.key.title, nameOf(slot), ...beside].join();
}

/** Those of the settings that can take some value. They are tried once the asker is at rest. */
export function useSettable(offered: Slot[], asker: Asker): Slot[] {
  const [settable, setSettable] = useState<Record<string, boolean>>({});
  const isAtRest = ["final", "failed"].includes(stateOf(asker));
  useEffect(() => {
    let isWanted = isAtRest;
    const tryAll = async (): Promise<void> => {
      const found = { ...settable };
      for (const slot of offered.filter((one) => !isGiven(one))) {
        for (const value of situationOf(slot) in found ? [] : samplesOf(slot)) {
          if (isWanted) {
            found[situationOf(slot)] ||= !(await isRefused(shortPath(slot), value));
          }
        }
      }
      if (isWanted) {
        setSettable(found);
      }
    };
    void tryAll();
    return () => (isWanted = false);
  }, [isAtRest, scenario.value]);
  return offered.filter((slot) => isGiven(slot) || settable[situationOf(slot)] !== false);
}

/** The values to sweep. Once the sweep has failed, those that the library refuses are left out,
 * unless that leaves fewer than two. */
export function useSweepable(path: string, values: string[], hasFailed: boolean): string[] {
  const [found, setFound] = useState({ about: "", values });
  const about = [scenario.value.text, path, ...values].join("\n");
  useEffect(() => {
    if (hasFailed && found.about !== about) {
      void Promise.all(values.map((value) => isRefused(path, value))).then((refused) => {
        setFound({ about, values: values.filter((_, place) => !refused[place]) });
      });
    }
  }, [hasFailed, about]);
  return found.about === about && found.values.length > 1 ? found.values : values;
}
