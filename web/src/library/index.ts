// The two ways to call the library. Both throw a Mistake when it refuses.

import { answerIn, type Answer, type CallName, type Request } from "./calls";
import { Instance } from "./instance";
import { Workers, type Watch } from "./workers";

let instance: Instance;
let workers: Workers;

export async function startLibrary(wasm: BufferSource, workerSource: string): Promise<void> {
  const module = await WebAssembly.compile(wasm);
  workers = new Workers(module, workerSource);
  instance = await Instance.start(module);
}

/** At once, on the page's own thread: for calls that fight no battles. */
export function call<Name extends CallName>(name: Name, request: Request<Name>): Answer<Name> {
  return answerIn<Name>(instance.call(name, request));
}

export async function callInWorker<Name extends CallName>(
  name: Name,
  request: Request<Name>,
  watch: Watch = {},
): Promise<Answer<Name>> {
  return answerIn<Name>(await workers.call(name, request, watch));
}
