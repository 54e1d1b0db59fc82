// A pool of workers, so that no scenario can freeze a page or a server.

import type { Reply, Watch } from "./calls";
import type { FromWorker, ToWorker } from "./worker";

/** How long unwanted work may go on. Letting it finish is cheaper than starting a worker. */
const GRACE_MS = 150;

/** More workers than this take longer to start and to hear from than they save. */
export const MOST_CORES = 16;

export interface Thread {
  send(message: ToWorker): void;
  /** Until it is called again, this listener hears what the thread says, or why it ended. */
  listen(listener: ((message: FromWorker | Error) => void) | undefined): void;
  stop(): void;
}

/** All that differs between a browser and Node. */
export interface Threads {
  cores: number;
  start(source: string): Thread;
}

export function browserThreads(): Threads {
  let url: string | undefined;
  return {
    get cores() {
      return Math.min(navigator.hardwareConcurrency || 1, MOST_CORES);
    },
    start(source) {
      url ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      const worker = new Worker(url);
      return {
        send: (message) => worker.postMessage(message),
        listen(listener) {
          worker.onmessage = ({ data }: MessageEvent<FromWorker>) => listener?.(data);
          worker.onerror = ({ message }) => listener?.(new Error(message));
        },
        stop: () => worker.terminate(),
      };
    },
  };
}

export class Workers {
  /** What resumes each call that waits for a worker. */
  private readonly waiting = new Set<() => void>();
  private busy = 0;

  constructor(
    private readonly threads: Threads,
    private readonly source: string,
    private readonly module: WebAssembly.Module,
    private readonly idle: Thread[],
  ) {
    idle.forEach((worker) => worker.send(module));
  }

  async call(name: string, request: object, { signal, onProgress }: Watch): Promise<Reply> {
    signal?.throwIfAborted();
    while (this.busy >= this.mostBusy) {
      await this.turn(signal);
      signal?.throwIfAborted();
    }
    const worker = this.take();
    const outcome = await this.outcomeOf(worker, { name, request }, { signal, onProgress });
    signal?.throwIfAborted();
    if (outcome instanceof Error) {
      throw new Error(`the engine stopped (${outcome.message})`);
    }
    return outcome;
  }

  /** Enough that a short question seldom waits for long ones, and so few that a hundred questions
   * at once do not fill the memory. */
  private get mostBusy(): number {
    return 4 * this.threads.cores + 4;
  }

  /** Resolves when a worker comes free, or the call is no longer wanted. */
  private turn(signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const resume = (): void => {
        this.waiting.delete(resume);
        signal?.removeEventListener("abort", resume);
        resolve();
      };
      this.waiting.add(resume);
      signal?.addEventListener("abort", resume);
    });
  }

  private start(): Thread {
    const worker = this.threads.start(this.source);
    worker.send(this.module);
    return worker;
  }

  /** One worker is always left ready, so that an edit need not wait for one to start. */
  private take(): Thread {
    const worker = this.idle.pop() ?? this.start();
    if (this.idle.length === 0) {
      this.idle.push(this.start());
    }
    this.busy++;
    return worker;
  }

  /** An abandoned call ends at once, while its worker has a little longer. */
  private outcomeOf(worker: Thread, task: ToWorker, watch: Watch): Promise<Reply | Error> {
    const { signal, onProgress } = watch;
    return new Promise((resolve) => {
      let deadline: ReturnType<typeof setTimeout> | undefined;
      const finish = (outcome: Reply | Error): void => {
        clearTimeout(deadline);
        signal?.removeEventListener("abort", abandon);
        this.release(worker, !(outcome instanceof Error));
        resolve(outcome);
      };
      const abandon = (): void => {
        const unwanted = new Error("no longer wanted");
        deadline = setTimeout(() => finish(unwanted), GRACE_MS);
        resolve(unwanted);
      };
      signal?.addEventListener("abort", abandon);
      worker.listen((message) => {
        if (!("done" in message)) {
          finish(message);
        } else if (!signal?.aborted) {
          onProgress?.(message.done);
        }
      });
      try {
        worker.send(task);
      } catch (error) {
        finish(error as Error); // The request holds what cannot be copied, such as a function.
      }
    });
  }

  private release(worker: Thread, isSound: boolean): void {
    worker.listen(undefined);
    this.busy--;
    if (isSound && this.idle.length < this.threads.cores + 2) {
      this.idle.push(worker);
    } else {
      worker.stop();
    }
    this.waiting.forEach((resume) => resume());
  }
}
