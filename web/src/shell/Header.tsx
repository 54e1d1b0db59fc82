// The top of the page: the ways in and out.

import type { VNode } from "preact";
import { downloadGame, hasGames, savedGame } from "../play/game";
import { lean } from "../sheets/bestiary";
import { asOneFile } from "../store/archive";
import { scenario } from "../store/current";
import { linkTo } from "../store/link";
import type { Scenario } from "../store/scenario";
import { showDialog } from "../ui/Dialog";
import { chooseFiles, copy, download } from "../ui/download";
import { Menu } from "../ui/Menu";
import { attempt, notify } from "../ui/notice";
import icon from "../icon.svg";
import { NewScenario } from "./NewScenario";
import { openFiles } from "./opening";
import { ScenarioList } from "./ScenarioList";

export function downloadScenario(): void {
  const { name, bytes } = asOneFile(scenario.value);
  download(name, bytes);
}

async function copyLink(linked: Scenario, what: string): Promise<void> {
  const reach = location.protocol === "file:" ? " It opens the page on this computer only." : "";
  if (await copy(linkTo(linked, location.href))) {
    notify(`Copied a link that holds this ${what}.${reach}`);
  }
}

export function Header(): VNode {
  const shares = [
    { label: "Download as one file", run: downloadScenario },
    { label: "Copy a link", run: () => copyLink(lean(scenario.value), "scenario") },
    hasGames.value && { label: "Download with its game", run: () => downloadGame() },
    hasGames.value && {
      label: "Copy a link with its game",
      run: () => copyLink(savedGame(), "scenario and its game"),
    },
  ];
  return (
    <header>
      <h1>
        <img src={icon} alt="" width="28" height="28" />
        <span>warodds</span>
      </h1>
      <p>Who wins, how fast, at what cost</p>
      <nav aria-label="Scenarios">
        <button class="primary" onClick={() => showDialog(<NewScenario />)}>
          New
        </button>
        <button onClick={() => showDialog(<ScenarioList />)}>Scenarios</button>
        <button
          title="Open a scenario, a roster, a monster list or a backup, or drop it on the page"
          onClick={() => attempt(async () => openFiles(await chooseFiles(true)))}
        >
          Open
        </button>
        <Menu label="Share" actions={shares} />
      </nav>
    </header>
  );
}
