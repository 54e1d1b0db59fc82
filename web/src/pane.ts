// A tab that answers one kind of question, roughly at first, and offers the answer as files.

import { button, byId, capitalised, find, make, pause } from "./dom";
import type { Engine } from "./engine";
import { download, downloadTables } from "./files";
import type { Answer, Mistake, Question, Report } from "./questions";
import { ReportView } from "./report-view";
import { stem, type Scenario } from "./scenario";

/** Refining waits for a lull, so that a moving slider has the workers to itself. */
const LULL_MS = 100;

/** `stale`: what is shown is about an earlier scenario. */
type State = "stale" | "rough" | "final" | "failed";

export interface Topic {
  /** The panel's id, and part of the name of each download. */
  id: string;
  /** Ever finer ways of asking the same thing, or what is wrong with the tab's fields. */
  questions(): Question[] | Mistake;
  /** Told of each report, and of undefined when the last one no longer holds. */
  onReport?(report: Report | undefined): void;
}

export class Pane {
  private readonly element: HTMLElement;
  private readonly view: ReportView;
  private readonly status = make("p", { className: "status", role: "status" });
  private readonly progress = make("progress", { ariaLabel: "Progress" });
  private readonly downloads = make("div", { className: "downloads" });
  private work: AbortController | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly topic: Topic,
  ) {
    this.element = byId(topic.id);
    const host = make("div", { className: "report" });
    const tools = find(".tools", HTMLElement, this.element);
    tools.append(this.progress, this.downloads);
    tools.after(this.status, host);
    this.view = new ReportView(host);
  }

  get visible(): boolean {
    return !this.element.hidden;
  }

  /** Drops the work in hand, and marks what is shown as out of date. */
  expire(): void {
    this.work?.abort();
    this.work = undefined;
    this.setState("stale");
    this.topic.onReport?.(undefined);
  }

  clear(): void {
    this.expire();
    this.view.clear();
  }

  /** Gives up unfinished work that nobody is looking at. */
  suspend(): void {
    if (this.element.dataset.state !== "final") {
      this.expire();
    }
  }

  /** Does nothing unless the pane has expired. Resolves on the first answer, and goes on. */
  async update(scenario: Scenario): Promise<void> {
    if (this.work) {
      return;
    }
    this.work = new AbortController();
    const questions = this.topic.questions();
    if (Array.isArray(questions)) {
      await this.ask(scenario, questions, this.work.signal);
    } else {
      this.show(scenario, questions, true);
    }
  }

  private async ask(scenario: Scenario, questions: Question[], signal: AbortSignal): Promise<void> {
    const [question, ...finer] = questions;
    if (!question || signal.aborted) {
      return;
    }
    this.progress.removeAttribute("value");
    const onProgress = (done: number): number => (this.progress.value = done);
    const answer = await this.engine.ask(scenario, question, signal, onProgress);
    if (answer) {
      this.show(scenario, answer, finer.length === 0);
    }
    if (answer?.kind === "report") {
      void pause(LULL_MS).then(() => this.ask(scenario, finer, signal));
    }
  }

  private show(scenario: Scenario, answer: Answer, isFinal: boolean): void {
    if (answer.kind === "mistake") {
      this.view.clear();
      this.setState("failed", `${capitalised(answer.cause)}.`);
      return;
    }
    this.view.show(answer.html);
    this.offerDownloads(`${stem(scenario)}-${this.topic.id}`, answer);
    this.setState(isFinal ? "final" : "rough");
    this.topic.onReport?.(answer);
    if (isFinal && this.visible) {
      byId("spoken").textContent = answer.verdict;
    }
  }

  private offerDownloads(name: string, { html, csv }: Report): void {
    const report = button("Download report", () => download(`${name}.html`, html));
    const tables = button("Download tables", () => downloadTables(`${name}.zip`, csv));
    this.downloads.replaceChildren(report, ...(Object.keys(csv).length > 0 ? [tables] : []));
  }

  /** A rough or stale answer cannot be downloaded, and so cannot pass for the real one. */
  private setState(state: State, message = ""): void {
    this.element.dataset.state = state;
    this.status.textContent = message;
    for (const offer of this.downloads.querySelectorAll("button")) {
      offer.disabled = state !== "final";
    }
  }
}
