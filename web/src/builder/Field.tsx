// What stands around the controls: a label with its help and problems, or a fold.

import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { asText, mapOf, removal } from "../library/tree";
import { sought } from "../shell/view";
import { Icon } from "../ui/Icon";
import { placePopover } from "../ui/Menu";
import { hasMistake, hasWarning, Problems } from "./feedback";
import { apply, child, keysOf, labelOf, nameOf, type Slot } from "./slots";

export interface SlotProps {
  slot: Slot;
}

/** What ties a control to its label, help and mistake. */
export interface Ties {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

export function Help({ id, slot }: SlotProps & { id?: string }): VNode | null {
  const ownId = useId();
  const { description } = slot.key;
  return description ? (
    <>
      <button
        type="button"
        class="help"
        tabindex={id ? -1 : 0}
        aria-label={`About ${labelOf(slot)}`}
        popovertarget={id ?? ownId}
        onClick={placePopover}
      >
        <Icon name="help" />
      </button>
      <div id={id ?? ownId} class="help-text" popover="auto">
        {description}
      </div>
    </>
  ) : null;
}

/** Tab passes over a field's help, so that a form can be typed through. F1 shows it. */
function helpByKey(event: KeyboardEvent): void {
  if (event.key === "F1") {
    event.preventDefault();
    (event.currentTarget as Element).querySelector<HTMLElement>(".help")?.click();
  }
}

interface FieldProps extends SlotProps {
  /** `half` and `full` take more of a row than a number does. */
  width?: "half" | "full";
  children: (ties: Ties) => ComponentChildren;
}

export function Field({ slot, width, children }: FieldProps): VNode {
  const id = useId();
  const isWrong = hasMistake(slot);
  const described = `${id}-help${isWrong ? " mistake-note" : ""}`;
  return (
    <>
      <div class={`field ${width ?? ""}`} onKeyDown={helpByKey}>
        <div class="label">
          <label for={id}>{labelOf(slot)}</label>
          <Help id={`${id}-help`} slot={slot} />
        </div>
        {children({ id, "aria-describedby": described, "aria-invalid": isWrong })}
      </div>
      <Problems slot={slot} />
    </>
  );
}

interface FieldGroupProps extends SlotProps {
  /** One of the controls shows the mistake itself. */
  showsMistake?: boolean;
  children: ComponentChildren;
}

/** The same around several controls. */
export function FieldGroup({ slot, showsMistake, children }: FieldGroupProps): VNode {
  return (
    <div class="field full" role="group" aria-label={labelOf(slot)}>
      <div class="label">
        <span>{labelOf(slot)}</span>
        <Help slot={slot} />
      </div>
      {children}
      {!showsMistake && <Problems slot={slot} />}
    </div>
  );
}

/** Whether something is open. It opens by itself on a mistake, and when the user asks to see that. */
export function useOpening(
  isWrong: boolean,
  startsOpen: boolean,
): [boolean, (isOpen: boolean) => void] {
  const [isOpen, setOpen] = useState(startsOpen || isWrong);
  const wanted = sought.value;
  useLayoutEffect(() => setOpen((was) => was || isWrong), [isWrong, wanted]);
  return [isOpen, setOpen];
}

interface FoldProps {
  title: string;
  summary: string;
  /** What is in it. It opens by itself on a mistake in any of these. */
  slots: Slot[];
  /** Parts of those that are shown elsewhere. */
  except?: Slot[];
  startsOpen?: boolean;
  /** Beside the title. */
  menu?: ComponentChildren;
  children: ComponentChildren;
}

/** Keys that are folded away, with a line that says what is written in them. */
export function Fold({
  title,
  summary,
  slots,
  except = [],
  startsOpen = false,
  menu,
  children,
}: FoldProps): VNode {
  const isWrong = slots.some(hasMistake) && !except.some(hasMistake);
  const [isOpen, setOpen] = useOpening(isWrong, startsOpen);
  const tone = isWrong
    ? "wrong"
    : slots.some(hasWarning) && !except.some(hasWarning)
      ? "caution"
      : "";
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

/** Something written that has no control: an unknown key, or a value of the wrong shape. */
export function Stray({ slot }: SlotProps): VNode {
  return (
    <div class="stray full" role="group" aria-label={labelOf(slot)}>
      <p>
        <b>{labelOf(slot)}</b> {asText(slot.value)}
      </p>
      <button type="button" onClick={() => apply(slot, [removal(slot.path)])}>
        Remove
      </button>
      <Problems slot={{ ...slot, key: { ...slot.key, "x-control": "any" } }} />
    </div>
  );
}

export function Strays({ slot }: SlotProps): VNode {
  const known = keysOf(slot).map(nameOf);
  const strays = [...mapOf(slot.value).keys()].filter((name) => !known.includes(name));
  return (
    <>
      {strays.map((name) => (
        <Stray key={name} slot={child(slot, name, { title: name, "x-control": "any" })} />
      ))}
    </>
  );
}
