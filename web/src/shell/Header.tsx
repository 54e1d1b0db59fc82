// The top of the page: the ways in and out.

import type { VNode } from "preact";
import { lean } from "../sheets/bestiary";
import { asOneFile } from "../store/archive";
import { scenario } from "../store/current";
import { linkTo } from "../store/link";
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

async function copyLink(): Promise<void> {
  const reach = location.protocol === "file:" ? " It opens the page on this computer only." : "";
  if (await copy(linkTo(lean(scenario.value), location.href))) {
    notify(`Copied a link that holds this scenario.${reach}`);
  }
}

export function Header(): VNode {
  const shares = [
    { label: "Download as one file", run: downloadScenario },
    { label: "Copy a link", run: copyLink },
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
