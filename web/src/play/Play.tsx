// The Play screen: a battle fought with the players' own dice.

import type { VNode } from "preact";
import { Mistake } from "../library/calls";
import { ReportView } from "../questions/Answer";
import { scenario } from "../store/current";
import { showDialog } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { attempt } from "../ui/notice";
import { sentence } from "../ui/words";
import { Armies } from "./Armies";
import type { GameState, Line } from "./calls";
import { downloadGame, hasBegun, openNextWeek, startAgain, state } from "./game";
import { ChangeDialog, EndDialog } from "./Interventions";
import { useOdds } from "./odds";
import { OddsLine } from "./OddsLine";
import { give, Pad } from "./Pad";
import "./play.css";

const LATEST_LINES = 3;

function Lines({ lines }: { lines: Line[] }): VNode {
  return (
    <>
      {lines.map(({ depth, text, is_news }) => (
        <p
          class={`${depth < 1 ? "heading" : ""} ${is_news ? "news" : ""}`}
          style={{ "--depth": depth }}
        >
          {text}
        </p>
      ))}
    </>
  );
}

function GameMenu({ game }: { game: GameState }): VNode {
  const { in_battle, request, has_sequel, armies } = game;
  const hasRounds = in_battle && armies.some(({ starting_tokens }) => starting_tokens > 0);
  return (
    <Menu
      label="Game"
      actions={[
        hasRounds && { label: "Roll the rest of the round", run: give("auto") },
        request !== undefined && { label: "Roll the rest of the battle", run: give("finish") },
        in_battle && { label: "Change something…", run: () => showDialog(<ChangeDialog />) },
        in_battle && { label: "End the battle…", run: () => showDialog(<EndDialog game={game} />) },
        has_sequel && { label: "Next week's armies", run: openNextWeek },
        { label: "Download the game", run: downloadGame },
        hasBegun.value && { label: "Start a new game", run: startAgain },
      ]}
    />
  );
}

function Game({ game }: { game: GameState }): VNode {
  const moment = hasBegun.value ? game.moment : scenario.value.text;
  const odds = useOdds(moment);
  const isFresh = odds?.moment === moment;
  const { request, story } = game;
  const told = story.filter(({ depth }) => depth > 0);
  return (
    <div class="game" data-state={!isFresh ? "stale" : odds.isFinal ? "final" : "rough"}>
      <div class="game-head">
        <h2>{game.stage}</h2>
        <GameMenu game={game} />
      </div>
      {request ? (
        <>
          <OddsLine
            rows={odds?.report.facts.tables.odds_by_round ?? []}
            isStale={!isFresh || !game.in_battle}
          />
          <Armies game={game} />
        </>
      ) : (
        <>
          <div class="buttons">
            <button class="primary" onClick={() => attempt(openNextWeek)}>
              Next week's armies
            </button>
            <button disabled={!game.can_undo} onClick={give("undo")}>
              Undo
            </button>
          </div>
          {isFresh && <ReportView html={odds.report.html} />}
        </>
      )}
      <details class="story">
        <summary>The story so far</summary>
        <Lines lines={story} />
      </details>
      {request && (
        <div class="at-hand">
          {game.can_undo && (
            <div class="story latest" role="log" aria-label="What just happened">
              <Lines lines={told.slice(-LATEST_LINES)} />
            </div>
          )}
          <Pad game={game} request={request} />
        </div>
      )}
    </div>
  );
}

export function Play({ active }: { active: boolean }): VNode | null {
  const game = active ? state.value : undefined;
  if (game instanceof Mistake) {
    return (
      <div class="game">
        <p class="problem" role="alert">
          {sentence(game.message)}
        </p>
        {hasBegun.value && <button onClick={() => attempt(startAgain)}>Start a new game</button>}
      </div>
    );
  }
  return game ? <Game game={game} /> : null;
}
