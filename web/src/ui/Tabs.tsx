// A row of tabs, and their panels. A panel is made when it is first shown and then kept, so that
// its fields and its work in progress outlast a look at another.

import type { Signal } from "@preact/signals";
import type { FunctionComponent, VNode } from "preact";
import { useRef } from "preact/hooks";

export interface ScreenProps {
  /** False while another tab is chosen. */
  active: boolean;
}

export interface Screen {
  /** Also the id of its panel. */
  id: string;
  label: string;
  Component: FunctionComponent<ScreenProps>;
}

interface TabsProps {
  screens: Screen[];
  chosen: Signal<string>;
}

const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

export function TabList({ screens, chosen, label }: TabsProps & { label: string }): VNode {
  const move = (index: number, { key }: KeyboardEvent): void => {
    const next = screens.at((index + (STEPS[key] ?? 0)) % screens.length);
    if (next && next.id !== chosen.value) {
      chosen.value = next.id;
      document.getElementById(`${next.id}-tab`)?.focus();
    }
  };
  return (
    <div role="tablist" aria-label={label}>
      {screens.map(({ id, label }, index) => (
        <button
          id={`${id}-tab`}
          role="tab"
          aria-controls={id}
          aria-selected={id === chosen.value}
          tabindex={id === chosen.value ? 0 : -1}
          onClick={() => (chosen.value = id)}
          onKeyDown={(event) => move(index, event)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function TabPanels({ screens, chosen }: TabsProps): VNode {
  const visited = useRef(new Set<string>()).current.add(chosen.value);
  return (
    <>
      {screens.map(({ id, Component }) => (
        <div id={id} role="tabpanel" aria-labelledby={`${id}-tab`} hidden={id !== chosen.value}>
          {visited.has(id) && <Component active={id === chosen.value} />}
        </div>
      ))}
    </>
  );
}
