// The story of a game.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import type { Line } from "../library/game";

const LATEST_LINES = 80;

/** `first` is the place of the first of them in the whole story. */
export function Lines({ lines, first = 0 }: { lines: Line[]; first?: number }): VNode {
  return (
    <div class="told">
      {lines.map(({ depth, text, is_news }, index) => (
        <p
          key={first + index}
          class={`${depth < 1 ? "heading" : ""} ${is_news ? "news" : ""}`}
          style={{ "--depth": depth }}
        >
          {text}
        </p>
      ))}
    </div>
  );
}

export function Latest({ story }: { story: Line[] }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, 0), [story]);
  const first = Math.max(0, story.length - LATEST_LINES);
  return (
    <div ref={box} class="latest" role="log" aria-label="What just happened" tabIndex={0}>
      <Lines lines={story.slice(first)} first={first} />
    </div>
  );
}

export function StoryDialog({ story }: { story: Line[] }): VNode {
  return (
    <Dialog title="The story so far" wide>
      <div role="document" tabIndex={0}>
        <Lines lines={story} />
      </div>
    </Dialog>
  );
}

/** If the last answer ended a battle of a war that goes on: what was told before the next one. */
export function endOfBattle(story: Line[]): Line[] {
  const news = story.filter(({ is_news }) => is_news);
  return news.slice(
    0,
    Math.max(
      0,
      news.findIndex(({ depth }) => depth < 0),
    ),
  );
}
