// The page: the scenario beside its answers, or one at a time where the window is narrow.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { odds } from "../questions/live";
import { currentId } from "../store/current";
import { dialog, NoticeBar } from "../ui/Dialog";
import { TabList, TabPanels } from "../ui/Tabs";
import { About } from "./About";
import { Dock } from "./Dock";
import { Header } from "./Header";
import { Offers } from "./Keeping";
import { MistakeBar } from "./MistakeBar";
import { ScenarioBar } from "./ScenarioBar";
import { EDITORS, SCREENS } from "./screens";
import { editor, screen, side } from "./view";

/** For screen readers: the verdict, each time that it is settled. */
function SpokenVerdict(): VNode {
  const { state, report } = odds.answer.value;
  return (
    <p class="unseen" role="status">
      {state === "final" && report?.facts.verdict}
    </p>
  );
}

/** How long the form waits for the first odds, which a large scenario or a mistake holds up. */
const FORM_WAIT_MS = 150;

/** The form takes longer to draw than the odds do, so on opening it comes just after them. */
function useIsFormDue(): boolean {
  const [isDue, setDue] = useState(false);
  const hasOdds = !isDue && odds.answer.value.report !== undefined;
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), hasOdds ? 0 : FORM_WAIT_MS);
    return () => clearTimeout(timer);
  }, [hasOdds]);
  return isDue;
}

export function App(): VNode {
  const screens = useRef<HTMLDivElement>(null);
  const isFormDue = useIsFormDue();
  useLayoutEffect(() => screens.current?.scrollTo(0, 0), [screen.value, currentId.value]);
  return (
    <>
      <Header />
      <Offers />
      <main data-side={side.value} data-screen={screen.value}>
        <section id="scenario" aria-label="Scenario">
          <ScenarioBar>
            <TabList screens={EDITORS} chosen={editor} label="Ways to change the scenario" />
          </ScenarioBar>
          {isFormDue && <TabPanels key={currentId.value} screens={EDITORS} chosen={editor} />}
        </section>
        <section id="results" aria-label="Answers">
          <div class="strip">
            <TabList screens={SCREENS} chosen={screen} label="Questions" />
          </div>
          <div class="screens" ref={screens}>
            <TabPanels key={currentId.value} screens={SCREENS} chosen={screen} />
            <About />
          </div>
        </section>
        <MistakeBar />
        <SpokenVerdict />
      </main>
      <Dock />
      {dialog.value ?? <NoticeBar />}
    </>
  );
}
