// Every game of the scenario that is open, with how it stands and when it was played.

import type { VNode } from "preact";
import type { KeptGame } from "../store/games";
import { closeDialog, Dialog } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { notify } from "../ui/notice";
import { dateAndTime } from "../ui/words";
import { downloadGame, keptGames, setGameDeleted, showGame, startAgain } from "./game";

function discard({ id }: KeptGame): void {
  setGameDeleted(id, true);
  notify("Deleted the game.", { label: "Undo", run: () => setGameDeleted(id, false) });
}

function GameCard({ game }: { game: KeptGame }): VNode {
  const { id, standing, isOver, saved } = game;
  const open = (): void => {
    showGame(id);
    closeDialog();
  };
  const actions = [
    { label: "Download", run: () => downloadGame(game) },
    { label: "Delete", run: () => discard(game) },
  ];
  return (
    <>
      <button class="card" aria-current={id === keptGames.value.current} onClick={open}>
        <strong>{standing}</strong>
        <small>{`${isOver ? "Finished" : "Under way"} · ${dateAndTime(saved)}`}</small>
      </button>
      <Menu label={`More for ${standing}`} actions={actions} dots />
    </>
  );
}

function Bin({ deleted }: { deleted: KeptGame[] }): VNode {
  return (
    <details class="bin">
      <summary>Deleted in the last 30 days ({deleted.length})</summary>
      <ul>
        {deleted.map(({ id, standing, saved }) => (
          <li key={id}>
            <span>{`${standing} · ${dateAndTime(saved)}`}</span>
            <button onClick={() => setGameDeleted(id, false)}>Bring back</button>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function GamesDialog(): VNode {
  const { all } = keptGames.value;
  const deleted = all.filter((game) => game.deleted);
  const start = (): void => {
    startAgain();
    closeDialog();
  };
  return (
    <Dialog title="Games of this scenario">
      <ul id="games" class="cards">
        {all
          .filter((game) => !game.deleted)
          .map((game) => (
            <li key={game.id}>
              <GameCard game={game} />
            </li>
          ))}
      </ul>
      {deleted.length > 0 && <Bin deleted={deleted} />}
      <div class="buttons">
        <button onClick={start}>Start a new game</button>
      </div>
    </Dialog>
  );
}
