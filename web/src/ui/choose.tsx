// Asks the user to pick one of a few things.

import { closeDialog, dialog, Dialog, showDialog } from "./Dialog";

export interface Option<Value> {
  title: string;
  detail?: string;
  value: Value;
}

/** Undefined if the dialog is closed without a choice. */
export function choose<Value>(
  question: string,
  options: Option<Value>[],
): Promise<Value | undefined> {
  return new Promise((resolve) => {
    const pick = (value: Value): void => {
      resolve(value);
      closeDialog();
    };
    const shown = (
      <Dialog key={question} title={question}>
        <ul class="cards">
          {options.map(({ title, detail, value }) => (
            <li>
              <button class="card" onClick={() => pick(value)}>
                <strong>{title}</strong> {detail && <small>{detail}</small>}
              </button>
            </li>
          ))}
        </ul>
      </Dialog>
    );
    showDialog(shown);
    const stop = dialog.subscribe((open) => {
      if (open !== shown) {
        stop();
        resolve(undefined);
      }
    });
  });
}
