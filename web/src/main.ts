// Starts the page, and wires up the ways in and out: examples, files and links.

import { inflateSync, strToU8 } from "fflate";
import type { Desk } from "./desk";
import { byId, find } from "./dom";
import { allDrafts, lastShown } from "./drafts";
import { Engine } from "./engine";
import { acceptDrops, download, readFiles } from "./files";
import { linkTo, scenarioIn } from "./link";
import { attempt, notify } from "./notice";
import { Picker } from "./picker";
import { withFiles, type Scenario } from "./scenario";
import { Workbench } from "./workbench";

// tools/bundle.ts defines these.
declare const DEFLATED_WASM_BASE64: string;
declare const WORKER_SOURCE: string;
declare const EXAMPLES: [Scenario, ...Scenario[]];

async function startEngine(): Promise<Engine> {
  const wasm = inflateSync(strToU8(atob(DEFLATED_WASM_BASE64), true));
  return new Engine(await WebAssembly.compile(wasm), WORKER_SOURCE);
}

function reopenLast(desk: Desk): void {
  const last = lastShown();
  const draft = allDrafts().find(({ key }) => key === last);
  if (draft) {
    desk.open(draft.scenario, draft);
  } else {
    desk.openExample(EXAMPLES.find(({ name }) => name === last) ?? EXAMPLES[0]);
  }
}

/** The link leaves the address bar, or a reload would bring it back over later edits. */
function followLink(desk: Desk): void {
  const { hash, href } = location;
  history.replaceState(null, "", href.slice(0, href.length - hash.length));
  const scenario = scenarioIn(hash);
  if (scenario) {
    desk.open(scenario);
  }
}

async function copyLink(scenario: Scenario): Promise<void> {
  const link = linkTo(scenario, location.href);
  const reach = location.protocol === "file:" ? " It opens the page on this computer." : "";
  try {
    await navigator.clipboard.writeText(link);
    notify(`Copied a link that holds this scenario.${reach}`);
  } catch {
    prompt(`Copy this link, which holds the scenario.${reach}`, link);
  }
}

async function openFiles(desk: Desk, chosen: File[]): Promise<void> {
  const { scenario, files } = await readFiles(chosen, desk.scenario.text);
  if (scenario) {
    desk.open(withFiles(scenario, files));
  } else if (files.length > 0) {
    desk.edit(withFiles(desk.scenario, files));
    const unused = files.find(({ name }) => !desk.scenario.text.includes(name));
    if (unused) {
      notify(`To use ${unused.name}, write “roster: ${unused.name}” in place of an army's units.`);
    }
  }
}

function wireHeader(desk: Desk): void {
  const picker = new Picker(desk, EXAMPLES);
  const chooser = find("#chooser", HTMLInputElement);
  const open = (files: File[]): void => void attempt(() => openFiles(desk, files));
  chooser.onchange = () => {
    open([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  acceptDrops(open);
  byId("pick").onclick = () => picker.show();
  byId("open").onclick = () => chooser.click();
  byId("save").onclick = () => download(desk.scenario.name, desk.scenario.text);
  byId("link").onclick = () => void attempt(() => copyLink(desk.scenario));
  byId("show-licences").onclick = () => find("#licences", HTMLDialogElement).showModal();
}

function start(engine: Engine): void {
  const { desk } = new Workbench(engine);
  wireHeader(desk);
  reopenLast(desk);
  void attempt(() => followLink(desk));
  addEventListener("hashchange", () => void attempt(() => followLink(desk)));
}

startEngine().then(start, (error: unknown) => {
  byId("mistake").textContent =
    `This page needs a browser from 2024 or later, with WebAssembly turned on. (${String(error)})`;
});
