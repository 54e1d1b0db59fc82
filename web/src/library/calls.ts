// The library's calls, with what each takes and gives. src/web/*.c is the other side.

import type { Scenario } from "../store/scenario";

/** Other folders add their calls to this, by `declare module`. */
export interface Calls {
  schema: { request: object; answer: string };
  starter: { request: { name: string }; answer: string };
  read: { request: { scenario: Scenario }; answer: string };
  edit: { request: Edit & { text: string }; answer: string };
  apply: { request: { scenario: Scenario; changes: string[] }; answer: string };
  ask: { request: Asking & Share; answer: Report | Uint8Array };
}

export type CallName = keyof Calls;
export type Request<Name extends CallName> = Calls[Name]["request"];
export type Answer<Name extends CallName> = Calls[Name]["answer"];

/** As for wo_edit. */
export interface Edit {
  kind: "set" | "add" | "rename" | "remove" | "move";
  path: string;
  argument?: string;
}

export type Question =
  | { kind: "check" | "run" | "compare" | "verify" }
  | { kind: "replay"; battle: number }
  | { kind: "sweep"; vary: string[]; measure?: string }
  | { kind: "sensitivity"; measure?: string }
  | { kind: "balance"; vary: [string]; target: string; keep: string[] }
  | { kind: "advise"; army: string; keep: string[] };

export interface Effort {
  /** Without it, the library fights its default number. */
  battles?: number;
  exact?: boolean;
  takeaways?: boolean;
}

export type Asking = Question & Effort & { scenario: Scenario };

/** As for wo_share_new. */
interface Share {
  worker: number;
  workers: number;
  known: Uint8Array;
}

export type Row = Partial<Record<string, string | number | null>>;

/** The parts of the library's JSON that the page reads. */
export interface Facts {
  title: string;
  armies: string[];
  verdict: string | null;
  /** The numbers of battles that are worth replaying. */
  typical?: number | null;
  upset?: number | null;
  upset_label?: string | null;
  /** What a balance or advice recommends, each as PATH=VALUE. */
  changes?: string[];
  tables: Partial<Record<string, Row[]>>;
}

export interface Takeaways {
  page: string;
  markdown: string;
  /** CSV and SVG, by name. */
  tables: Record<string, string>;
  charts: Record<string, string>;
}

export interface Report {
  html: string;
  facts: Facts;
  takeaways?: Takeaways;
}

/** A wo_error. Lines and columns count from 1, and are 0 for a mistake that has no place. */
export interface MistakeFields {
  cause: string;
  file: string;
  line: number;
  column: number;
  path: string;
  remedy: "" | "start-anew" | "supply-file" | "sample";
}

export type Reply = { answer: unknown } | { mistake: MistakeFields };

/** What a call throws when the library refuses it. */
export class Mistake extends Error {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly path: string;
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
