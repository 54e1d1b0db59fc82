// A worker: answers one call at a time, off the caller's thread.

import type { Reply } from "./calls";
import { Instance } from "./instance";

export type ToWorker = WebAssembly.Module | { name: string; request: object };
export type FromWorker = Reply | { done: number };

const PROGRESS_INTERVAL_MS = 100;

let started: Promise<Instance> | undefined;
let lastProgress = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

function reportProgress(done: number): void {
  if (performance.now() - lastProgress >= PROGRESS_INTERVAL_MS) {
    lastProgress = performance.now();
    send({ done });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("request" in data) {
    started?.then((instance) => send(instance.call(data.name, data.request))).catch(reportError);
  } else {
    started = Instance.start(data, reportProgress);
  }
});
