// The library's calls for rosters and bestiaries. src/web/sheets.c is the other side.

import type { Scenario } from "../store/scenario";

/** A unit or a monster: its name, and the keys that a scenario would give it. */
export type Creature = { name: string } & Partial<Record<string, string | string[]>>;

export interface Roster {
  rows: string[][];
  separator: string;
  /** The index of the row of headings, or -1. */
  headings: number;
  /** The line of the file that each row starts on. */
  lines: number[];
  /** The index of each column that is read, by its key: `name`, `count`, `side` and so on. */
  columns: Partial<Record<string, number>>;
  units?: Creature[];
  notes?: string[];
  mistake?: { line: number; cause: string };
}

/** A file's name as it is written, and the key that it stands under. */
export interface SheetUse {
  name: string;
  key: string;
  army?: string;
  force?: string;
}

declare module "../library/calls" {
  interface Calls {
    sheet_choices: { request: SheetUse & { scenario: Scenario }; answer: string[] };
    workbook: {
      request: SheetUse & { scenario: Scenario };
      answer: { title: string; text: string };
    };
    bestiary: { request: { scenario: Scenario }; answer: Creature[] };
    bestiary_in_use: { request: { scenario: Scenario }; answer: string };
    roster: {
      request: Partial<SheetUse> & { scenario: Scenario; text: string };
      answer: Roster;
    };
  }
}
