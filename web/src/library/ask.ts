// Puts a question to the library, with long work shared among all of the machine's cores.

import { callInWorker } from ".";
import type { Asking, Report } from "./calls";
import { CORES, type Watch } from "./workers";

/** Fewer battles are fought sooner than several workers can each load the scenario twice. */
const FEW_BATTLES = 2000;

function workersFor({ kind, battles = Infinity, exact }: Asking): number {
  const isSmall = kind === "check" || kind === "replay" || (kind === "run" && exact);
  return isSmall || battles <= FEW_BATTLES ? 1 : CORES;
}

function joined(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

/** Each pass either ends in the report, or in what each worker found, for all to know in the next.
 * The first worker speaks for the rest. */
export async function askLibrary(asking: Asking, watch: Watch): Promise<Report> {
  const workers = workersFor(asking);
  const ask = (worker: number, known: Uint8Array): Promise<Report | Uint8Array> =>
    worker === 0
      ? callInWorker("ask", { ...asking, worker, workers, known }, watch)
      : callInWorker(
          "ask",
          { ...asking, worker, workers, known, takeaways: false },
          { signal: watch.signal },
        );
  let known: Uint8Array = new Uint8Array();
  for (;;) {
    const answers = await Promise.all(
      Array.from({ length: workers }, (_, worker) => ask(worker, known)),
    );
    const [first] = answers;
    if (first && !(first instanceof Uint8Array)) {
      return first;
    }
    known = joined([known, ...answers.filter((answer) => answer instanceof Uint8Array)]);
  }
}
