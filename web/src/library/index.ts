// Starting the library, and the two ways to call it. Both throw a Mistake when it refuses.

import { answerIn, type Answer, type CallName, type Request, type Watch } from "./calls";
import { Instance } from "./instance";
import { Workers, type Threads } from "./workers";

// tools/compile.ts defines this.
declare const WORKER_SOURCE: string;

let threads: Threads;
let engine: string;
let started: Promise<void> | undefined;
let instance: Instance;
let workers: Workers;

/** Says what the library's workers run on, and gives its WebAssembly, gzipped and in base64. This
 * comes before anything else. */
export function runOn(givenThreads: Threads, givenEngine: string): void {
  [threads, engine] = [givenThreads, givenEngine];
}

/** How many workers share a long question. */
export function cores(): number {
  return threads.cores;
}

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(engine);
  const gzipped = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    gzipped[index] = text.charCodeAt(index);
  }
  const stream = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(stream, { headers }));
}

/** The first workers start up while the module is being compiled. */
async function start(): Promise<void> {
  const ready = [threads.start(WORKER_SOURCE), threads.start(WORKER_SOURCE)];
  const module = await compile();
  workers = new Workers(threads, WORKER_SOURCE, module, ready);
  instance = await Instance.start(module);
}

/** Only the first call does anything. */
export function startLibrary(): Promise<void> {
  return (started ??= start());
}

/** At once, on this thread, after startLibrary: for calls that fight no battles. */
export function call<Name extends CallName>(name: Name, request: Request<Name>): Answer<Name> {
  return answerIn<Name>(instance.call(name, request));
}

export async function callInWorker<Name extends CallName>(
  name: Name,
  request: Request<Name>,
  watch: Watch = {},
): Promise<Answer<Name>> {
  await startLibrary();
  return answerIn<Name>(await workers.call(name, request, watch));
}
