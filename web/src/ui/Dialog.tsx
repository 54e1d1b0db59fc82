// Modal dialogs. One is open at a time.

import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon";
import { notice } from "./notice";

export const dialog = signal<VNode | undefined>(undefined);

export function showDialog(content: VNode): void {
  notice.value = undefined;
  dialog.value = content;
}

export function closeDialog(): void {
  dialog.value = undefined;
}

/** Nothing behind a modal dialog can be pressed or heard, so an open one shows the notice itself. */
export function NoticeBar(): VNode {
  const { text, action } = notice.value ?? {};
  const act = (): void => {
    notice.value = undefined;
    action?.run();
  };
  return (
    <div class="notice" role="status">
      {text && <span>{text}</span>}
      {action && <button onClick={act}>{action.label}</button>}
    </div>
  );
}

interface DialogProps {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, wide, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    element.current?.showModal();
    return () => queueMicrotask(() => dialog.peek() ?? opener?.focus());
  }, []);
  return (
    <dialog ref={element} class={wide ? "wide" : ""} aria-labelledby={id} onClose={closeDialog}>
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <IconButton icon="close" label="Close" onClick={closeDialog} />
      </div>
      {children}
      <NoticeBar />
    </dialog>
  );
}
