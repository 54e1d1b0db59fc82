// An answer as every question's screen shows it: the library's report, and ways to take it away.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { inFormWords } from "../builder/wording";
import type { Takeaways } from "../library/calls";
import { scenario } from "../store/current";
import { stem } from "../store/scenario";
import { copy, download, downloadZip } from "../ui/download";
import { Menu, type Action } from "../ui/Menu";
import { notify } from "../ui/notice";

import type { Asker } from "./asker";
import { check, mistake } from "./live";
import { SamplingButton } from "./Sampling";

/** The form shows a warning at its field, so a line and a column would tell a GM nothing. */
function reword(line: Element): void {
  line.textContent = inFormWords(line.textContent.replace(/^.*?\.ya?ml:\d+:\d+: /i, ""));
}

/** In a shadow root, which keeps the report's styles to itself. */
export function ReportView({ html }: { html: string }): VNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    if (root) {
      const wasOpen = [...root.querySelectorAll("details")].map(({ open }) => open);
      root.innerHTML = html;
      root.querySelectorAll(".warning, .note").forEach(reword);
      root.querySelectorAll("details").forEach((details, index) => {
        details.open = wasOpen[index] ?? details.open;
      });
    }
  }, [html]);
  return <div class="report" ref={host} />;
}

function waysToTake(
  name: string,
  { page, markdown, tables, charts }: Takeaways,
): (Action | false)[] {
  const copySummary = async (): Promise<void> => {
    if (await copy(markdown)) {
      notify("Copied the summary, as Markdown for a chat or a wiki.");
    }
  };
  return [
    { label: "Report, to print or send", run: () => download(`${name}.html`, page) },
    { label: "Copy the summary", run: copySummary },
    Object.keys(tables).length > 0 && {
      label: "Tables, as CSV",
      run: () => downloadZip(`${name}-tables.zip`, tables, "csv"),
    },
    Object.keys(charts).length > 0 && {
      label: "Charts, as SVG",
      run: () => downloadZip(`${name}-charts.zip`, charts, "svg"),
    },
  ];
}

interface AnswerProps {
  asker: Asker;
  /** Part of the name of each download. */
  name: string;
  /** Buttons that act on the answer. */
  tools?: ComponentChildren;
  /** Shown above the report. */
  children?: ComponentChildren;
}

/** The asker's state, or `stale` from the moment that the scenario is changed. */
export function stateOf({ answer: { value } }: Asker): string {
  return value.scenario === scenario.value ? value.state : "stale";
}

function Progress({ asker }: { asker: Asker }): VNode {
  return <progress aria-label="Progress" value={asker.done.value} />;
}

/** A rough or stale answer cannot be taken away, and so cannot pass for the real one. */
export function Answer({ asker, name, tools, children }: AnswerProps): VNode {
  const { report, mistake: refusal, stoppedAt } = asker.answer.value;
  const state = stateOf(asker);
  const isWorking = (state === "stale" || state === "rough") && !check.answer.value.mistake;
  const takeaways = state === "final" ? report?.takeaways : undefined;
  const actions = takeaways ? waysToTake(`${stem(scenario.value.name)}-${name}`, takeaways) : [];
  return (
    <div class="answer" data-state={state}>
      <div class="tools">
        {tools}
        <p class="effort">
          {mistake.value
            ? "Waiting for the mistake to be mended"
            : state === "rough" &&
              `${stoppedAt ? `Good to ±${stoppedAt} points` : "A rough answer"}, getting finer`}
          {state === "final" && stoppedAt && (
            <>
              Good to ±{stoppedAt} points.{" "}
              <button class="link" onClick={() => asker.goOn()}>
                Go on
              </button>
            </>
          )}
        </p>
        {name !== "sums" && <SamplingButton />}
        <Menu label="Take away" actions={actions} disabled={!takeaways} />
        {isWorking && <Progress asker={asker} />}
      </div>
      {state === "failed" && refusal && (
        <p class="problem" role="alert">
          {inFormWords(refusal.message)}
        </p>
      )}
      {children}
      {report && <ReportView html={report.html} />}
    </div>
  );
}
