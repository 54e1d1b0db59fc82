// A worker: answers one question at a time, off the page's thread.

import { Library } from "./library";
import type { Reply, Request } from "./questions";

const PROGRESS_INTERVAL_MS = 100;

let library: Library | undefined;
let lastProgress = 0;

function reply(message: Reply): void {
  postMessage(message);
}

function reportProgress(done: number): void {
  if (performance.now() - lastProgress >= PROGRESS_INTERVAL_MS) {
    lastProgress = performance.now();
    reply({ kind: "progress", done });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  library ??= new Library(data.module, reportProgress);
  reply(library.ask(data.scenario, data.question));
});
