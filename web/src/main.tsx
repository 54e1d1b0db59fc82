// Starts the page.

import { render } from "preact";
import { runOn, startLibrary } from "./library";
import { browserThreads } from "./library/workers";
import { startAnswering } from "./questions/live";
import { keepPinRenamed } from "./questions/pin";
import { App } from "./shell/App";
import { EXAMPLES } from "./shell/examples";
import { acceptDrops, followLink } from "./shell/opening";
import { rememberView } from "./shell/view";
import { watchForInstalling, workOffline } from "./site/site";
import { openDraft, openExample, scenario, watchCurrent } from "./store/current";
import { load } from "./store/database";
import { drafts, openDrafts } from "./store/drafts";
import { lastShown } from "./store/local";
import { titlesOf } from "./store/titles";
import { attempt } from "./ui/notice";
import "./styles/page.css";

async function reopenLast(): Promise<void> {
  const last = lastShown();
  const stored = drafts.value.find(({ id, deleted }) => id === last && !deleted);
  if (stored) {
    openDraft(await load(stored));
  } else {
    openExample(EXAMPLES.find(({ name }) => name === last) ?? EXAMPLES[0]);
  }
}

async function start(): Promise<void> {
  watchForInstalling();
  runOn(browserThreads());
  await Promise.all([startLibrary(), openDrafts()]);
  await reopenLast();
  watchCurrent();
  scenario.subscribe((open) => (document.title = `${titlesOf(open).title} · warodds`));
  startAnswering();
  keepPinRenamed();
  rememberView();
  render(<App />, document.getElementById("page") ?? document.body);
  acceptDrops();
  attempt(followLink);
  addEventListener("hashchange", () => attempt(followLink));
  workOffline();
}

start().catch((error: unknown) => {
  document.body.textContent = `This page needs a browser from 2024 or later, with WebAssembly turned on. (${String(error)})`;
});
