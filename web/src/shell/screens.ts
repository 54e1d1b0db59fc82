// The page's tabs. A new screen is a component and a line here.

import { Builder } from "../builder/Builder";
import { War } from "../builder/War";
import { Play } from "../play/Play";
import { Advice } from "../questions/Advice";
import { Balance } from "../questions/Balance";
import { Compare } from "../questions/Compare";
import { Events } from "../questions/Events";
import { Odds } from "../questions/Odds";
import { Replay } from "../questions/Replay";
import { Sensitivity } from "../questions/Sensitivity";
import { Sheet } from "../questions/Sheet";
import { Sums } from "../questions/Sums";
import { Sweep } from "../questions/Sweep";
import { TextScreen } from "../text/TextScreen";
import type { Screen } from "../ui/Tabs";

/** The ways to change the scenario. */
export const EDITORS: Screen[] = [
  { id: "build", label: "Armies", Component: Builder },
  { id: "war", label: "War", Component: War },
  { id: "text", label: "Text", Component: TextScreen },
];

/** What can be done with it. */
export const SCREENS: Screen[] = [
  { id: "odds", label: "Odds", Component: Odds },
  { id: "balance", label: "Balance", Component: Balance },
  { id: "advice", label: "Advice", Component: Advice },
  { id: "events", label: "Events", Component: Events },
  { id: "sensitivity", label: "What matters", Component: Sensitivity },
  { id: "sweep", label: "Sweep", Component: Sweep },
  { id: "compare", label: "Compare", Component: Compare },
  { id: "replay", label: "Replay", Component: Replay },
  { id: "sums", label: "Sums", Component: Sums },
  { id: "sheet", label: "Sheet", Component: Sheet },
  { id: "play", label: "Play", Component: Play },
];
