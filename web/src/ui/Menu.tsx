// A button that opens a short list of actions.

import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { Icon } from "./Icon";
import { attempt } from "./notice";

export interface Action {
  label: string;
  run: () => unknown;
}

interface MenuProps {
  label: string;
  /** What is false is left out. */
  actions: (Action | false)[];
  /** Shows three dots in place of the label. */
  dots?: boolean;
  disabled?: boolean;
}

const MARGIN = 8;

/** Under the button, or over it where there is no room, and always inside the window. */
function place(list: HTMLElement, button: HTMLElement): void {
  const { right, top, bottom } = button.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = list;
  const fitsBelow = bottom + height + MARGIN < innerHeight;
  list.style.left = `${Math.max(MARGIN, right - width)}px`;
  list.style.top = `${fitsBelow ? bottom + 4 : Math.max(MARGIN, top - height - 4)}px`;
}

/** For the click of a button that has a `popovertarget`, which opens just afterwards. */
export function placePopover({
  currentTarget: button,
}: {
  currentTarget: HTMLButtonElement;
}): void {
  requestAnimationFrame(() => place(button.popoverTargetElement as HTMLElement, button));
}

export function Menu({ label, actions, dots, disabled }: MenuProps): VNode {
  const id = useId();
  const pick = (run: Action["run"]): void => {
    document.getElementById(id)?.hidePopover();
    attempt(run);
  };
  const item = ({ label, run }: Action): ComponentChildren => (
    <button type="button" onClick={() => pick(run)}>
      {label}
    </button>
  );
  return (
    <>
      <button
        type="button"
        class={dots ? "bare" : ""}
        aria-label={dots ? label : undefined}
        disabled={disabled}
        popovertarget={id}
        onClick={placePopover}
      >
        {!dots && label}
        <Icon name={dots ? "more" : "down"} />
      </button>
      <div id={id} class="menu" popover="auto">
        {actions.map((action) => action && item(action))}
      </div>
    </>
  );
}
