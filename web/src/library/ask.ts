// The questions. Long work is shared among all of the machine's cores.

import { callInWorker, cores } from ".";
import type { Effort, Facts, OneOrMore, Question, Questions, Report, Watch } from "./calls";
import { scenarioFrom, type Loading, type Source } from "./source";

/** Fewer battles are fought sooner than several workers can each load the scenario twice. */
const FEW_BATTLES = 2000;

export type Options = Loading & Effort & Watch;

/** A search takes dozens of passes, and each plans the earlier ones' battles again. That pays only
 * for a search of more battles than this. */
const SHORT_SEARCH = 200_000;

function workersFor({ kind, battles = Infinity, exact }: Question & Effort): number {
  const isSmall = kind === "check" || kind === "replay" || (kind === "run" && exact);
  const isSearch = kind === "balance" || kind === "advise";
  return isSmall || Number(battles) <= (isSearch ? SHORT_SEARCH : FEW_BATTLES) ? 1 : cores();
}

function joined(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

/** Puts any question, and gives the answer ready to show as well as its facts. Only `compare` and
 * `verify` take several scenarios. */
export async function ask(
  sources: OneOrMore<Source>,
  options: Question & Options,
): Promise<Report> {
  const { name, files, variant, set, signal, onProgress, ...asking } = options;
  const scenarios = [sources].flat().map((one) => scenarioFrom(one, { name, files, variant, set }));
  const workers = workersFor(asking);
  // The first worker speaks for the rest.
  const askWorker = (worker: number, known: Uint8Array): Promise<Report | Uint8Array> => {
    const request = { ...asking, scenarios, share: { worker, workers, known } };
    return callInWorker("ask", request, worker === 0 ? { signal, onProgress } : { signal });
  };
  // Each pass ends in the report, or else in what each worker found, for all to know in the next.
  let known: Uint8Array = new Uint8Array();
  for (;;) {
    const answers = await Promise.all(
      Array.from({ length: workers }, (_, worker) => askWorker(worker, known)),
    );
    const [first] = answers;
    if (first && !(first instanceof Uint8Array)) {
      return first;
    }
    known = joined([known, ...answers.filter((answer) => answer instanceof Uint8Array)]);
  }
}

type OptionsOf<Kind extends keyof Questions> = Questions[Kind] &
  Omit<Options, "takeaways" | "facts_only">;

/** A question's function. It needs options only if the question does. */
export type Asks<Kind extends keyof Questions, Scenarios = Source> = object extends Questions[Kind]
  ? (scenario: Scenarios, options?: OptionsOf<Kind>) => Promise<Facts>
  : (scenario: Scenarios, options: OptionsOf<Kind>) => Promise<Facts>;

function asks(
  kind: keyof Questions,
): (sources: OneOrMore<Source>, options?: object) => Promise<Facts> {
  return async (sources, options) =>
    (await ask(sources, { ...options, kind, facts_only: true } as Question)).facts;
}

// Each gives the object that the command of the same name prints with `--json`.

/** Who wins, how fast, and at what cost? */
export const run: Asks<"run"> = asks("run");
/** Is the scenario right, and what does it add up to? */
export const check: Asks<"check"> = asks("check");
/** What happened in one battle, die by die? */
export const replay: Asks<"replay"> = asks("replay");
/** How do the odds move as a value changes? */
export const sweep: Asks<"sweep"> = asks("sweep");
/** What value gives the odds that I want? */
export const balance: Asks<"balance"> = asks("balance");
/** Which inputs and rulings matter most? */
export const sensitivity: Asks<"sensitivity"> = asks("sensitivity");
/** How do a scenario's variants, or several scenarios, differ? */
export const compare: Asks<"compare", OneOrMore<Source>> = asks("compare");
/** Is every variant as hard as it was meant to be? */
export const verify: Asks<"verify", OneOrMore<Source>> = asks("verify");
/** What is each event worth, and what are the odds for every combination of them? */
export const events: Asks<"events"> = asks("events");
/** What should this army do? */
export const advise: Asks<"advise"> = asks("advise");

/** A page for each battle, from which to run it on paper: HTML, or else Markdown. */
export async function sheet(
  scenario: Source,
  { markdown, ...options }: OptionsOf<"sheet"> & { markdown?: boolean } = {},
): Promise<string> {
  const { takeaways } = await ask(scenario, { ...options, kind: "sheet", takeaways: true });
  return (markdown ? takeaways?.markdown : takeaways?.page) ?? "";
}
