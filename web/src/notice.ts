// A passing word to the user, at the foot of the window.

import { byId } from "./dom";

const SHOWN_MS = 8000;

let timer: number | undefined;

export function notify(message: string): void {
  byId("notice").textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => byId("notice").replaceChildren(), SHOWN_MS);
}

/** Does something that may fail for a reason that the user can mend, and gives the reason. */
export async function attempt(action: () => Promise<void> | void): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(error instanceof Error ? error.message : String(error));
  }
}
