// What passes between the page and a worker.

import type { Scenario } from "./scenario";

/** Where `battles` is 0, the library fights its default number. */
export type Question =
  | { kind: "check" }
  | { kind: "run"; battles: number }
  | { kind: "sensitivity"; battles: number }
  | { kind: "replay"; battle: number }
  | { kind: "balance"; vary: string; target: string };

export type Row = Record<string, string | number | null>;

/** The parts of the library's JSON that the page reads. */
export interface Facts {
  title: string;
  armies: string[];
  verdict: string | null;
  /** The numbers of battles that are worth replaying. */
  typical: number | null;
  upset: number | null;
  tables: Partial<Record<string, Row[]>>;
}

export interface Report extends Facts {
  kind: "report";
  html: string;
  /** Each table's CSV text, by the table's name. */
  csv: Record<string, string>;
}

/** A wo_error. Lines and columns count from 1, and are 0 for a mistake that has no place. */
export interface Mistake {
  kind: "mistake";
  file: string;
  line: number;
  column: number;
  cause: string;
}

export type Answer = Report | Mistake;

export interface Request {
  module: WebAssembly.Module;
  scenario: Scenario;
  question: Question;
}

export type Reply = Answer | { kind: "progress"; done: number };

export function failure(cause: string): Mistake {
  return { kind: "mistake", file: "", line: 0, column: 0, cause };
}
