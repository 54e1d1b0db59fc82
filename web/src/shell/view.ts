// What is in view. A wide window has an editor beside a screen; a narrow one has one or the other.

import { effect, signal } from "@preact/signals";
import type { Mistake } from "../library/calls";

export const editor = signal("build");
export const screen = signal("odds");
export const side = signal<"editor" | "screen">("editor");

/** Set for the editor in view to go to, which then clears it. */
export const sought = signal<Mistake | undefined>(undefined);

/** Whether the form is showing the mistake at its field. */
export const isMistakeInView = signal(false);

export function showEditor(id = editor.value): void {
  editor.value = id;
  side.value = "editor";
}

export function showScreen(id = screen.value): void {
  screen.value = id;
  side.value = "screen";
}

/** A reload comes back to the same tabs. They are kept with the browser's entry for the page. */
export function rememberView(): void {
  const views = { editor, screen, side };
  const before = Object(history.state) as Partial<Record<string, string>>;
  for (const [name, view] of Object.entries(views)) {
    view.value = before[name] ?? view.value;
  }
  effect(() => {
    const now = Object.entries(views).map(([name, view]) => [name, view.value]);
    history.replaceState(Object.fromEntries(now), "");
  });
}
