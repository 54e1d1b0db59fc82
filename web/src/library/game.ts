// A game at the table. src/web/play.c is the other side, and docs/play.md describes the state.

import { call, callInWorker, startLibrary } from ".";
import type { Effort, Report, Scenario, Watch } from "./calls";
import { scenarioFrom, type Loading, type Source } from "./source";

/** Something that a player may say in place of a roll. */
export interface Order {
  answer: string;
  label: string;
  in_force: boolean;
}

/** The roll or the decision that the game waits for. */
export interface Request {
  prompt: string;
  purpose: string;
  kind: "sum" | "each" | "choice" | "amount" | "order";
  army: number;
  who: string;
  count: number;
  sides: number;
  /** The least roll that succeeds, or 0. */
  needed: number;
  choices: string[];
  orders: Order[];
}

export interface Character {
  name: string;
  hp: number;
  full_hp: number;
  is_general: boolean;
  hero_points: number;
  fate: "withdrawn" | "fallen" | "dead" | null;
  /** From this battle of a war. */
  absent: boolean;
  attacks: { kind: string; supply?: number }[];
}

export interface Unit {
  name: string;
  /** What `join` calls it. */
  label: string;
  /** `name` is then the key that gives an army or a force as one number. */
  is_bare: boolean;
  count: number;
  lost: number;
  joining: number;
  absent: boolean;
}

export interface Army {
  name: string;
  /** These three are only in a token battle. */
  tokens?: number;
  starting_tokens?: number;
  tokens_lost_path?: string;
  /** Such as "routed". */
  broke: string | null;
  wins: number;
  troops: number;
  lost: number;
  joining: number;
  /** The first 200 of `unit_count`. */
  units: Unit[];
  unit_count: number;
  /** The key that rates a new unit, if the army can have one. */
  new_unit_key: string | null;
  characters: Character[];
}

export interface Line {
  /** 0 is a heading, and -1 a battle of a war. */
  depth: number;
  text: string;
  is_news: boolean;
}

export interface GameState {
  /** Null once the game is over. */
  request: Request | null;
  /** Then it is the winner's name, "draw" or "stalemate". */
  result: string | null;
  stage: string;
  /** Its name, in a war. */
  battle: string | null;
  round: number | null;
  in_battle: boolean;
  can_undo: boolean;
  battles_finished: number;
  armies: Army[];
  story: Line[];
}

/** The saved game is `opening` and then `answers`. */
interface Position {
  state: GameState;
  opening?: string;
  answers: string;
}

declare module "./calls" {
  interface Calls {
    is_game: { request: { scenario: Scenario }; answer: boolean };
    play_open: { request: { scenario: Scenario; seed: number }; answer: Required<Position> };
    play_answer: { request: { answer: string }; answer: Position };
    play_scenario: { request: object; answer: string[] };
    play_next: {
      request: { name: string; days?: number };
      answer: { names: string[]; notes: string[] };
    };
    play_file: { request: { index: number }; answer: Uint8Array };
    play_report: { request: { scenario: Scenario } & Effort; answer: Report };
  }
}

export interface GameOptions extends Loading {
  /** For the rolls that are left to warodds. Without it they are fresh each time. */
  seed?: number;
}

type Files = Scenario["files"];

function freshSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

function filesNamed(names: string[]): Files {
  return names.map((name, index) => ({ name, bytes: call("play_file", { index }) }));
}

/** A battle or a war that is fought with the players' own dice. Start one with `play`. */
export class Game {
  /** The library holds one game at a time. Any other is opened again when it is next used. */
  private static held: Game | undefined;

  private position: Required<Position>;
  private readonly name: string;
  private readonly files: Files;

  /** What to tell a user of the armies that `next` last gave, such as a variant that was left out. */
  notes: string[] = [];

  constructor(
    scenario: Scenario,
    private readonly seed = freshSeed(),
  ) {
    this.name = scenario.name;
    this.files = scenario.files;
    this.position = this.open(scenario);
  }

  /** The roll that it waits for, how the armies stand, and the story so far. */
  get state(): GameState {
    return this.position.state;
  }

  /** The saved game, which `play` and the command line both open. */
  get text(): string {
    return this.position.opening + this.position.answers;
  }

  /** The same in two parts, for storing: the first has the scenario and its files, and seldom changes. */
  get parts(): [opening: string, answers: string] {
    return [this.position.opening, this.position.answers];
  }

  /** Takes what would be typed in a terminal. Several lines are one answer, which one "undo" takes
   * back. After a Mistake the game is as it was. */
  answer(typed: string | number): GameState {
    this.hold();
    this.position = { ...this.position, ...call("play_answer", { answer: String(typed) }) };
    return this.state;
  }

  /** The odds from where the game stands or, once it is over, the survivors. */
  report({ signal, onProgress, ...effort }: Effort & Watch = {}): Promise<Report> {
    const scenario = { name: this.name, text: this.text, files: [] };
    return callInWorker("play_report", { scenario, ...effort }, { signal, onProgress });
  }

  /** The scenario as the game began, and then its files. */
  scenario(): Files {
    this.hold();
    return filesNamed(call("play_scenario", {}));
  }

  /** Next week's armies, 7 or so many days later: the scenario that the game left, and then its files.
   * A war that is not over takes no `days`. */
  next(name = this.name, days?: number): Files {
    this.hold();
    const { names, notes } = call("play_next", { name, days });
    this.notes = notes;
    return filesNamed(names);
  }

  private open(scenario: Scenario): Required<Position> {
    Game.held = undefined;
    const position = call("play_open", { scenario, seed: this.seed });
    Game.held = this;
    return position;
  }

  private hold(): void {
    if (Game.held !== this) {
      this.open({ name: this.name, text: this.text, files: this.files });
    }
  }
}

/** Starts a game of a scenario, or goes on with a saved game. */
export async function play(source: Source, options: GameOptions = {}): Promise<Game> {
  await startLibrary();
  return new Game(scenarioFrom(source, options), options.seed);
}
