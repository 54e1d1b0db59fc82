// A pool of workers, so that no scenario can freeze the page.

import type { Reply } from "./calls";
import type { FromWorker } from "./worker";

/** How long unwanted work may go on. Letting it finish is cheaper than starting a worker. */
const GRACE_MS = 150;

export const CORES = Math.min(navigator.hardwareConcurrency || 1, 16);

export interface Watch {
  /** Once this is aborted the call throws, and its worker is soon free or gone. */
  signal?: AbortSignal;
  onProgress?: (done: number) => void;
}

export class Workers {
  private readonly url: string;
  private readonly idle: Worker[];

  constructor(
    private readonly module: WebAssembly.Module,
    source: string,
  ) {
    this.url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.idle = [this.start(), this.start()];
  }

  async call(name: string, request: object, watch: Watch): Promise<Reply> {
    watch.signal?.throwIfAborted();
    const worker = this.take();
    worker.postMessage({ name, request });
    const reply = await this.replyFrom(worker, watch);
    watch.signal?.throwIfAborted();
    return reply;
  }

  private start(): Worker {
    const worker = new Worker(this.url);
    worker.postMessage(this.module);
    return worker;
  }

  /** One worker is always left ready, so that an edit need not wait for one to start. */
  private take(): Worker {
    const worker = this.idle.pop() ?? this.start();
    if (this.idle.length === 0) {
      this.idle.push(this.start());
    }
    return worker;
  }

  private replyFrom(worker: Worker, { signal, onProgress }: Watch): Promise<Reply> {
    return new Promise((resolve, reject) => {
      let deadline: number | undefined;
      const finish = (outcome: Reply | Error): void => {
        clearTimeout(deadline);
        signal?.removeEventListener("abort", abandon);
        this.release(worker, !(outcome instanceof Error));
        if (outcome instanceof Error) {
          reject(outcome);
        } else {
          resolve(outcome);
        }
      };
      const abandon = (): void => {
        deadline = window.setTimeout(() => finish(new Error("no longer wanted")), GRACE_MS);
      };
      signal?.addEventListener("abort", abandon);
      worker.onerror = ({ message }) => finish(new Error(`the engine stopped (${message})`));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (!("done" in data)) {
          finish(data);
        } else if (!signal?.aborted) {
          onProgress?.(data.done);
        }
      };
    });
  }

  private release(worker: Worker, reusable: boolean): void {
    worker.onmessage = worker.onerror = null;
    if (reusable && this.idle.length < CORES + 2) {
      this.idle.push(worker);
    } else {
      worker.terminate();
    }
  }
}
