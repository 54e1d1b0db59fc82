// Puts questions to workers, so that no scenario can freeze the page.

import { failure, type Answer, type Question, type Reply, type Request } from "./questions";
import type { Scenario } from "./scenario";

/** How long unwanted work may go on. Letting it finish is cheaper than starting a worker. */
const GRACE_MS = 150;
const MOST_IDLE_WORKERS = 3;

export class Engine {
  private readonly workerUrl: string;
  private readonly idle: Worker[] = [];

  constructor(
    private readonly module: WebAssembly.Module,
    workerSource: string,
  ) {
    this.workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  }

  /** Once `signal` is aborted the answer is undefined, and the worker is soon free or gone. */
  async ask(
    scenario: Scenario,
    question: Question,
    signal: AbortSignal,
    onProgress: (done: number) => void = () => undefined,
  ): Promise<Answer | undefined> {
    const worker = this.hire();
    const request: Request = { module: this.module, scenario, question };
    worker.postMessage(request);
    const answer = await this.answerFrom(worker, signal, onProgress);
    return signal.aborted ? undefined : answer;
  }

  /** One worker is always left ready, so that an edit need not wait for one to start. */
  private hire(): Worker {
    const worker = this.idle.pop() ?? new Worker(this.workerUrl);
    if (this.idle.length === 0) {
      this.idle.push(new Worker(this.workerUrl));
    }
    return worker;
  }

  private answerFrom(
    worker: Worker,
    signal: AbortSignal,
    onProgress: (done: number) => void,
  ): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      let deadline: number | undefined;
      const finish = (answer: Answer | undefined, reusable: boolean): void => {
        clearTimeout(deadline);
        signal.removeEventListener("abort", abandon);
        this.dismiss(worker, reusable);
        resolve(answer);
      };
      const abandon = (): void => {
        deadline = window.setTimeout(() => finish(undefined, false), GRACE_MS);
      };
      signal.addEventListener("abort", abandon);
      worker.onerror = ({ message }) => finish(failure(`the engine stopped (${message})`), false);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (data.kind !== "progress") {
          finish(data, true);
        } else if (!signal.aborted) {
          onProgress(data.done);
        }
      };
    });
  }

  private dismiss(worker: Worker, reusable: boolean): void {
    worker.onmessage = worker.onerror = null;
    if (reusable && this.idle.length < MOST_IDLE_WORKERS) {
      this.idle.push(worker);
    } else {
      worker.terminate();
    }
  }
}
