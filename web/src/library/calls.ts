// The library's calls, with what each takes and gives. src/web/*.c is the other side.

/** Other files add their calls to this, by `declare module`. */
export interface Calls {
  schema: { request: object; answer: string };
  starter: { request: { name: string }; answer: string };
  read: { request: { scenario: Scenario }; answer: string };
  edit: { request: Edit & { text: string }; answer: string };
  apply: { request: { scenario: Scenario }; answer: string };
  ask: {
    request: Question & Effort & { scenarios: Scenario[]; share: Share };
    answer: Report | Uint8Array;
  };
}

export type CallName = keyof Calls;
export type Request<Name extends CallName> = Calls[Name]["request"];
export type Answer<Name extends CallName> = Calls[Name]["answer"];

/** A scenario with the files that it names. */
export interface Scenario {
  /** The file's name, as in messages. */
  name: string;
  text: string | Uint8Array;
  files: { name: string; bytes: Uint8Array }[];
  variant?: string;
  /** Changes, each as PATH=VALUE. */
  set?: string[];
}

/** As for wo_edit. */
export interface Edit {
  kind: "set" | "add" | "rename" | "remove" | "move";
  path: string;
  argument?: string;
}

/** What is written once or several times, as an option of the command line is. */
export type OneOrMore<Item> = Item | Item[];

/** What each question takes, besides its Effort. */
export interface Questions {
  check: object;
  run: object;
  replay: { battle?: number };
  sweep: { vary: OneOrMore<string>; measure?: string };
  balance: { vary: string | [string]; target: string; keep?: OneOrMore<string> };
  sensitivity: { measure?: string };
  events: { measure?: string };
  compare: { measure?: string };
  verify: object;
  sheet: object;
  advise: { army: string; send?: OneOrMore<string>; measure?: string; keep?: OneOrMore<string> };
}

export type Question = {
  [Kind in keyof Questions]: { kind: Kind } & Questions[Kind];
}[keyof Questions];

/** How a question comes by its odds, and how much it gives. */
export interface Effort {
  /** A number, or text such as "10M". Without it, the library fights its default number. */
  battles?: number | string;
  /** Fight until every 95% interval is this near: 0.0025, or "0.25%". */
  precision?: number | string;
  /** 1 unless given. */
  seed?: number | bigint | string;
  /** Solve, instead of fighting battles. */
  exact?: boolean;
  /** Give the report's `takeaways` too. */
  takeaways?: boolean;
  /** Give only the report's `facts`, worded as the command line words them. */
  facts_only?: boolean;
}

export interface Watch {
  /** Once this is aborted, the call throws its reason and the work stops. */
  signal?: AbortSignal;
  /** Told the share of the work that is done, from 0 to 1, up to ten times a second. */
  onProgress?: (done: number) => void;
}

/** As for wo_share_new. */
interface Share {
  worker: number;
  workers: number;
  known: Uint8Array;
}

export type Row = Partial<Record<string, string | number | null>>;

/** The object that a command prints with `--json`. */
export interface Facts {
  version: string;
  question: string;
  title: string;
  variant: string | null;
  armies: string[];
  /** The answer in a sentence. */
  verdict: string | null;
  /** The text of a check or a replay. */
  story: string | null;
  setup: string[];
  notes: string[];
  warnings: string[];
  /** The numbers of battles that are worth replaying. */
  typical: number | null;
  upset: number | null;
  upset_label: string | null;
  /** What a balance or advice recommends, each as PATH=VALUE. */
  changes: string[];
  /** False if an expectation was not met. */
  passed: boolean;
  /** Whether a target or a condition could not be met. */
  out_of_reach: boolean;
  interrupted: boolean;
  tables: Partial<Record<string, Row[]>>;
}

export interface Takeaways {
  /** HTML that needs no other file. */
  page: string;
  markdown: string;
  /** CSV and SVG, by name. */
  tables: Record<string, string>;
  charts: Record<string, string>;
}

export interface Report {
  /** With its own styles, to show in a shadow root. */
  html: string;
  facts: Facts;
  takeaways?: Takeaways;
}

/** A wo_error. */
export interface MistakeFields {
  cause: string;
  file: string;
  line: number;
  column: number;
  path: string;
  remedy: "" | "start-anew" | "supply-file" | "sample" | "hidden-rows" | "choose-sheet";
}

export type Reply = { answer: unknown } | { mistake: MistakeFields };

/** What a call throws when the library refuses it. */
export class Mistake extends Error {
  override readonly name = "Mistake";
  /** The file or the option that holds the mistake. */
  readonly file: string;
  /** These count from 1, and are 0 for a mistake that has no place in a file. */
  readonly line: number;
  readonly column: number;
  /** The PATH of the key at fault, if there is one. */
  readonly path: string;
  /** What would help: a scenario from `starter`, a file that is missing, or asking without `exact`. */
  readonly remedy: MistakeFields["remedy"];

  constructor(fields: Partial<MistakeFields>) {
    super(fields.cause);
    this.file = fields.file ?? "";
    this.line = fields.line ?? 0;
    this.column = fields.column ?? 0;
    this.path = fields.path ?? "";
    this.remedy = fields.remedy ?? "";
  }
}

export function asMistake(error: unknown): Mistake {
  const cause = error instanceof Error ? error.message : String(error);
  return error instanceof Mistake ? error : new Mistake({ cause });
}

export function answerIn<Name extends CallName>(reply: Reply): Answer<Name> {
  if ("mistake" in reply) {
    throw new Mistake(reply.mistake);
  }
  return reply.answer as Answer<Name>;
}
