// The Play screen: a battle fought with the players' own dice.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { inFormWords } from "../builder/wording";
import { Mistake } from "../library/calls";
import { ReportView } from "../questions/Answer";
import { mistake } from "../questions/live";
import { showDialog } from "../ui/Dialog";
import { Menu, type Action } from "../ui/Menu";
import { attempt } from "../ui/notice";
import { Armies } from "./Armies";
import type { GameState, Line, Request } from "../library/game";
import { ChangeDialog } from "./Change";
import { downloadGame, hasBegun, isOutdated, keptGames, startAgain, state } from "./game";
import { GamesDialog } from "./Games";
import { EndDialog, HealDialog, JoinDialog } from "./Interventions";
import { askForNextWeek } from "./NextWeek";
import { useOdds, type Odds } from "./odds";
import { OddsLine } from "./OddsLine";
import { give, ignoreDoubleTap, Pad } from "./Pad";
import { endOfBattle, Latest, Lines, StoryDialog } from "./Story";
import "./play.css";

function opening(label: string, dialog: VNode): Action {
  return { label, run: () => showDialog(dialog) };
}

function listing(): Action | false {
  return (
    keptGames.value.all.length > 0 && opening("All the games of this scenario…", <GamesDialog />)
  );
}

function GameMenu({ game }: { game: GameState }): VNode {
  const { in_battle, request, round, battles_finished, armies, story } = game;
  const goesOn = request !== null;
  const canHeal = goesOn && armies.some(({ characters }) => characters.length > 0);
  const hasSurvivors = battles_finished > 0 && (in_battle || !goesOn);
  return (
    <Menu
      label="Game"
      actions={[
        round !== null && { label: "Roll the rest of the round", run: give("auto") },
        goesOn && { label: "Roll the rest of the battle", run: give("finish") },
        canHeal && opening("Heal or wound…", <HealDialog game={game} />),
        goesOn && opening("Troops join…", <JoinDialog game={game} />),
        in_battle && opening("Change something else…", <ChangeDialog game={game} />),
        in_battle && opening("End the battle…", <EndDialog game={game} />),
        goesOn && opening("The story so far", <StoryDialog story={story} />),
        hasSurvivors && { label: "Next week's armies", run: askForNextWeek },
        hasBegun.value && { label: "Download the game", run: () => downloadGame() },
        hasBegun.value && { label: "Start a new game", run: startAgain },
        listing(),
      ]}
    />
  );
}

function Outdated({ game }: { game: GameState }): VNode {
  return (
    <p class="outdated" role="status">
      Your edits to the armies are not in this game.{" "}
      {game.in_battle && "Make them from the Game menu, or "}
      <button class="link" onClick={() => attempt(startAgain)}>
        {game.in_battle ? "start a new game" : "Start a new game"}
      </button>
    </p>
  );
}

/** Between two battles of a war, where many a session ends. */
function Pause({ lines, onGoOn }: { lines: Line[]; onGoOn: () => void }): VNode {
  return (
    <div class="at-hand">
      <Latest story={lines} />
      <div class="buttons">
        <button onClick={give("undo")}>Undo</button>
        <button onClick={() => attempt(askForNextWeek)}>Next week's armies</button>
        <button class="primary" onClick={onGoOn}>
          On to the next battle
        </button>
      </div>
    </div>
  );
}

function Ending({ game, odds }: { game: GameState; odds?: Odds }): VNode {
  return (
    <>
      <div class="buttons ending">
        <button class="primary" onClick={() => attempt(askForNextWeek)}>
          Next week's armies
        </button>
        <button disabled={!game.can_undo} onClick={give("undo")}>
          Undo
        </button>
      </div>
      {odds && <ReportView html={odds.report.html} />}
      {odds && <Lines lines={game.story} />}
    </>
  );
}

function AtHand({ game, request }: { game: GameState; request: Request }): VNode {
  return (
    <div class="at-hand">
      <Latest story={game.story} />
      <Pad game={game} request={request} />
    </div>
  );
}

function Game({ game }: { game: GameState }): VNode {
  const [goneOnFrom, goOn] = useState<GameState>();
  const odds = useOdds(game);
  const isFresh = odds?.moment === game;
  const { request } = game;
  const ended =
    request && game.battles_finished > 0 && game !== goneOnFrom ? endOfBattle(game.story) : [];
  const isPaused = ended.length > 0;
  return (
    <div
      class="game"
      onClickCapture={ignoreDoubleTap}
      data-state={!isFresh ? "stale" : odds.isFinal ? "final" : "rough"}
    >
      <div class="game-head">
        <h2>{isPaused ? "The battle is over" : game.stage}</h2>
        {request && <OddsLine odds={odds} />}
        <GameMenu game={game} />
      </div>
      {isOutdated.value && <Outdated game={game} />}
      {!request && <Ending game={game} odds={isFresh ? odds : undefined} />}
      {isPaused && <Pause lines={ended} onGoOn={() => goOn(game)} />}
      {request && !isPaused && (
        <>
          <Armies game={game} odds={odds} />
          <AtHand game={game} request={request} />
        </>
      )}
    </div>
  );
}

/** A mistake in the scenario is shown at the foot of the page already. */
function Stopped({ cause }: { cause: Mistake }): VNode {
  return (
    <div class="game">
      {mistake.value && !hasBegun.value ? (
        <p class="lead">The game waits for the mistake to be mended.</p>
      ) : (
        <p class="problem" role="alert">
          {inFormWords(cause.message)}
        </p>
      )}
      {hasBegun.value && <button onClick={() => attempt(startAgain)}>Start a new game</button>}
      {keptGames.value.all.length > 0 && (
        <button onClick={() => showDialog(<GamesDialog />)}>All the games of this scenario</button>
      )}
    </div>
  );
}

export function Play({ active }: { active: boolean }): VNode | null {
  const game = active ? state.value : undefined;
  return game instanceof Mistake ? <Stopped cause={game} /> : game ? <Game game={game} /> : null;
}
