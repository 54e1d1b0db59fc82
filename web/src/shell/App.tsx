// The page: the scenario beside its answers, or one at a time where the window is narrow.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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

/** The form takes longer to draw than the odds do, so on opening it comes just after them. */
export function App({ hasForm }: { hasForm: boolean }): VNode {
  const screens = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (hasForm ? screens.current?.scrollTo(0, 0) : undefined),
    [screen.value, currentId.value],
  );
  return (
    <>
      <Header />
      <Offers />
      <main data-side={side.value} data-screen={screen.value}>
        <section id="scenario" aria-label="Scenario">
          <ScenarioBar>
            <TabList screens={EDITORS} chosen={editor} label="Ways to change the scenario" />
          </ScenarioBar>
          {hasForm && <TabPanels key={currentId.value} screens={EDITORS} chosen={editor} />}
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
