// What every control has around it: its label, its help and its problems.

import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { placePopover } from "../ui/Menu";
import { hasMistake, Problems } from "./Problems";
import { labelOf, type Slot } from "./slots";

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

/** The same around several controls. */
export function FieldGroup({ slot, children }: SlotProps & { children: ComponentChildren }): VNode {
  return (
    <div class="field full" role="group" aria-label={labelOf(slot)}>
      <div class="label">
        <span>{labelOf(slot)}</span>
        <Help slot={slot} />
      </div>
      {children}
      <Problems slot={slot} />
    </div>
  );
}
