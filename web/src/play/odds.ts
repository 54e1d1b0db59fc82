// The game's report: rough at once, and then fine.

import { useEffect, useState } from "preact/hooks";
import type { Report } from "../library/calls";
import { currentGame } from "./game";

const ROUGH_BATTLES = 4000;

export interface Odds {
  report: Report;
  moment: object;
  isFinal: boolean;
}

/** Asked for again whenever `moment`, the state of the game, changes. Until then the earlier odds stay. */
export function useOdds(moment: object): Odds | undefined {
  const [odds, setOdds] = useState<Odds>();
  useEffect(() => {
    const stopper = new AbortController();
    const ask = async (now: object): Promise<void> => {
      const game = currentGame();
      for (const battles of [ROUGH_BATTLES, undefined]) {
        const report = await game.report({ battles, signal: stopper.signal });
        setOdds({ report, moment: now, isFinal: battles === undefined });
      }
    };
    ask(moment).catch(() => stopper.signal.aborted || setOdds(undefined));
    return () => stopper.abort();
  }, [moment]);
  return odds;
}
