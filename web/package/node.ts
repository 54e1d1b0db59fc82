// The package in Node, on its worker threads.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { runOn } from "../src/library";
import type { FromWorker } from "../src/library/worker";
import { MOST_CORES, type Thread } from "../src/library/workers";
import { ENGINE } from "./engine";

/** The names that a browser gives a worker. */
const PRELUDE = `
const { parentPort } = require("node:worker_threads");
globalThis.addEventListener = (type, listener) => parentPort.addEventListener(type, listener);
globalThis.postMessage = (message) => parentPort.postMessage(message);
globalThis.reportError = (error) => process.nextTick(() => { throw error; });
`;

/** A thread that nobody listens to does not keep the process alive. */
function start(source: string): Thread {
  let listener: Parameters<Thread["listen"]>[0];
  const worker = new Worker(PRELUDE + source, { eval: true, execArgv: [] });
  worker.on("message", (message: FromWorker) => listener?.(message));
  worker.on("error", (error) => listener?.(error));
  worker.unref();
  return {
    send: (message) => worker.postMessage(message),
    listen(given) {
      listener = given;
      worker[given ? "ref" : "unref"]();
    },
    stop: () => void worker.terminate(),
  };
}

runOn({ cores: Math.min(availableParallelism(), MOST_CORES), start }, ENGINE);

export * from ".";
