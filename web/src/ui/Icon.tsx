// Small line drawings, on a square of 24.

import type { VNode } from "preact";

const DRAWINGS = {
  armies: "M12 3l8 3v6c0 4.5-3.4 7.7-8 9-4.6-1.3-8-4.5-8-9V6z",
  close: "M6 6l12 12M18 6L6 18",
  die: "M12 2.5l8.5 4.8v9.4L12 21.5l-8.5-4.8V7.3zM12 7.5l4.5 8h-9z",
  down: "M6 9l6 6 6-6",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  help: "M12 21a9 9 0 100-18 9 9 0 000 18zM9.5 9.5a2.5 2.5 0 114 2c-.9.6-1.5 1-1.5 2M12 16.7v.1",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  odds: "M5 20V11M12 20V4M19 20v-6",
  pin: "M9 4h6l-1 6 3 4H7l3-4zM12 14v7",
  plus: "M12 5v14M5 12h14",
  redo: "M15 5l5 5-5 5M20 10H9.5a5 5 0 000 10H13",
  swap: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  undo: "M9 5l-5 5 5 5M4 10h10.5a5 5 0 010 10H11",
};

export type IconName = keyof typeof DRAWINGS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={DRAWINGS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, ...rest }: IconButtonProps): VNode {
  return (
    <button type="button" class="bare" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
