// A short message at the foot of the window.

import { signal } from "@preact/signals";
import { asMistake } from "../library/calls";
import { sentence } from "./words";

export interface Notice {
  text: string;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 8000;

export const notice = signal<Notice | undefined>(undefined);

let timer: number | undefined;

export function notify(text: string, action?: Notice["action"]): void {
  notice.value = { text, action };
  clearTimeout(timer);
  timer = window.setTimeout(() => (notice.value = undefined), SHOWN_MS);
}

export function withdraw(action: Notice["action"]): void {
  if (notice.peek()?.action === action) {
    notice.value = undefined;
  }
}

/** Does something that the user asked for, and tells him if it fails. */
export function attempt(action: () => unknown): void {
  void (async () => {
    try {
      await action();
    } catch (error) {
      notify(sentence(asMistake(error).message));
    }
  })();
}
