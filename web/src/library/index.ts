// Starting the library, and the two ways to call it. Both throw a Mistake when it refuses.

import { answerIn, type Answer, type CallName, type Request, type Watch } from "./calls";
import { Instance } from "./instance";
import { Workers, type Threads } from "./workers";

// tools/compile.ts defines these.
declare const GZIPPED_WASM_BASE64: string;
declare const WORKER_SOURCE: string;

let threads: Threads;
let started: Promise<void> | undefined;
let instance: Instance;
let workers: Workers;

/** Says what the library's workers run on. This comes before anything else. */
export function runOn(given: Threads): void {
  threads = given;
}

/** How many workers share a long question. */
export function cores(): number {
  return threads.cores;
}

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(GZIPPED_WASM_BASE64);
  const gzipped = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    gzipped[index] = text.charCodeAt(index);
  }
  const stream = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** Only the first call does anything. */
export function startLibrary(): Promise<void> {
  return (started ??= compile().then(async (module) => {
    workers = new Workers(threads, WORKER_SOURCE, module);
    instance = await Instance.start(module);
  }));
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
