// A game at the table. src/web/play.c is the other side.

import { call, callInWorker, startLibrary } from ".";
import type { Effort, Report, Scenario, Watch } from "./calls";
import { scenarioFrom, type Loading, type Source } from "./source";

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

declare module "./calls" {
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

export interface GameOptions extends Loading {
  /** For the rolls that are left to warodds. Without it they are fresh each time. */
  seed?: number;
}

function freshSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

/** A battle or a war that is fought with the players' own dice. Start one with `play`. */
export class Game {
  private position: [state: GameState, text: string];

  constructor(
    private readonly scenario: Scenario,
    private seed = freshSeed(),
  ) {
    this.position = call("play", { scenario, seed });
  }

  /** The roll that it waits for, how the armies stand, and the story so far. */
  get state(): GameState {
    return this.position[0];
  }

  /** The saved game, which `play` and the command line both open. */
  get text(): string {
    return this.position[1];
  }

  /** Takes what would be typed in a terminal. After a Mistake the game is as it was. */
  answer(typed: string | number): GameState {
    // Each call opens the game anew, and must not roll the dice that the last one rolled.
    this.position = call("play", {
      scenario: this.saved,
      seed: ++this.seed,
      answer: String(typed),
    });
    return this.state;
  }

  /** The odds from where the game stands or, once it is over, the survivors. */
  report({ signal, onProgress, ...effort }: Effort & Watch = {}): Promise<Report> {
    return callInWorker("play_report", { scenario: this.saved, ...effort }, { signal, onProgress });
  }

  /** Next week's armies: the scenario that the last finished battle left, and then its files. */
  next(name = this.scenario.name): Scenario["files"] {
    const request = { scenario: this.saved, name };
    return call("play_next_names", request).map((file, index) => ({
      name: file,
      bytes: call("play_next_file", { ...request, index }),
    }));
  }

  private get saved(): Scenario {
    return { name: this.scenario.name, text: this.text, files: this.scenario.files };
  }
}

/** Starts a game of a scenario, or goes on with a saved game. */
export async function play(source: Source, options: GameOptions = {}): Promise<Game> {
  await startLibrary();
  return new Game(scenarioFrom(source, options), options.seed);
}
