// Keys that are folded away, with a line that says what is written in them.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { sought } from "../shell/view";
import { Icon } from "../ui/Icon";
import { hasMistake, hasWarning } from "./Problems";
import type { Slot } from "./slots";

interface FoldProps {
  title: string;
  summary: string;
  /** What is in it. It opens by itself on a mistake in any of these. */
  slots: Slot[];
  startsOpen?: boolean;
  /** Beside the title. */
  menu?: ComponentChildren;
  children: ComponentChildren;
}

export function Fold({
  title,
  summary,
  slots,
  startsOpen = false,
  menu,
  children,
}: FoldProps): VNode {
  const isWrong = slots.some(hasMistake);
  const [isOpen, setOpen] = useState(startsOpen || isWrong);
  const wanted = sought.value;
  useLayoutEffect(() => setOpen((was) => was || isWrong), [isWrong, wanted]);
  const tone = isWrong ? "wrong" : slots.some(hasWarning) ? "caution" : "";
  return (
    <div class="fold" role="group" aria-label={title}>
      <div class="fold-head">
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="down" />
          <b class={tone}>{title}</b> <small>{!isOpen && summary}</small>
        </button>
        {menu}
      </div>
      {isOpen && <div class="fields fold-body">{children}</div>}
    </div>
  );
}
