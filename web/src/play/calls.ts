// The library's calls for a game at the table. src/web/play.c is the other side.

import type { Effort, Report } from "../library/calls";
import type { Scenario } from "../store/scenario";

export interface Orders {
  spends_point: boolean;
  has_point: boolean;
  /** From 1. */
  attack: number;
  challenge: string | null;
  challengeable: string[];
}

/** The roll or the decision that the game waits for. */
export interface Request {
  prompt: string;
  purpose: string;
  kind: "sum" | "each" | "choice" | "amount";
  army: number;
  who: string;
  count: number;
  sides: number;
  /** The least roll that succeeds, or 0. */
  needed: number;
  choices: string[];
  orders?: Orders;
}

export interface Character {
  name: string;
  is_general: boolean;
  hp: number;
  /** When the round in hand began, which is when a change takes hold. */
  round_hp: number;
  full_hp: number;
  hero_points: number;
  fate: string | null;
  attacks: { kind: string; supply?: number }[];
}

export interface Unit {
  name: string;
  label: string;
  army_path: string;
  /** `name` is then the key that gives the army as one number. */
  is_bare: boolean;
  /** With those who are to join. */
  count: number;
}

export interface Army {
  name: string;
  tokens: number;
  starting_tokens: number;
  /** Such as "routed". */
  broke: string | null;
  troops: number;
  joining: number;
  wins: number;
  units: Unit[];
  characters: Character[];
}

export interface Line {
  /** 0 is a heading, and -1 a battle of a war. */
  depth: number;
  text: string;
  is_news: boolean;
}

export interface GameState {
  stage: string;
  in_battle: boolean;
  in_war: boolean;
  can_undo: boolean;
  has_sequel: boolean;
  /** Stays the same for as long as the odds do. */
  moment: string;
  request?: Request;
  armies: Army[];
  story: Line[];
}

declare module "../library/calls" {
  interface Calls {
    play: {
      request: { scenario: Scenario; seed: number; answer?: string };
      answer: [state: GameState, text: string];
    };
    play_report: { request: { scenario: Scenario } & Effort; answer: Report };
    play_next_names: { request: { scenario: Scenario; name: string }; answer: string[] };
    play_next_file: {
      request: { scenario: Scenario; name: string; index: number };
      answer: Uint8Array;
    };
  }
}
