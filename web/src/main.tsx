// Starts the page.

import { effect } from "@preact/signals";
import { render } from "preact";
import { runOn, startLibrary } from "./library";
import { browserThreads } from "./library/workers";
import { mistake, odds, startAnswering } from "./questions/live";
import { keepPinRenamed } from "./questions/pin";
import { App } from "./shell/App";
import { EXAMPLES } from "./shell/examples";
import { remindToBackUp } from "./shell/Keeping";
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

/** How long the form waits for the first odds, which a large scenario holds up. */
const FIRST_ODDS_MS = 300;

let database: Promise<void> | undefined;

function openDatabase(): Promise<void> {
  return (database ??= openDrafts());
}

/** An example does without the database, which is slow to open on a first visit. */
async function reopenLast(): Promise<void> {
  const library = startLibrary();
  const last = lastShown() ?? EXAMPLES[0].name;
  const example = EXAMPLES.find(({ name }) => name === last);
  await Promise.all([library, example ? undefined : openDatabase()]);
  const stored = drafts.value.find(({ id, deleted }) => id === last && !deleted);
  if (stored) {
    openDraft(await load(stored));
  } else {
    openExample(example ?? EXAMPLES[0]);
  }
}

/** Resolves once the first odds have been drawn, or when they have had their chance. */
function afterFirstOdds(): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, FIRST_ODDS_MS);
    const stop = effect(() => {
      if (odds.answer.value.report ?? mistake.value) {
        requestAnimationFrame(() => setTimeout(resolve));
        queueMicrotask(() => stop());
      }
    });
  });
}

/** Does only what the first odds need before them, and all the rest after. */
async function start(): Promise<void> {
  const page = document.getElementById("page") ?? document.body;
  // The text editor and the licences come after this script.
  const loaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  watchForInstalling();
  runOn(browserThreads(), document.getElementById("engine")?.textContent ?? "");
  await reopenLast();
  watchCurrent();
  startAnswering();
  rememberView();
  render(<App hasForm={false} />, page);
  acceptDrops();

  // The odds of a scenario that a link is about to replace are not worth waiting for.
  await Promise.all([loaded, location.hash ? undefined : afterFirstOdds()]);
  void openDatabase();
  scenario.subscribe((open) => (document.title = `${titlesOf(open).title} · warodds`));
  keepPinRenamed();
  render(<App hasForm />, page);

  await openDatabase();
  attempt(followLink);
  addEventListener("hashchange", () => attempt(followLink));
  remindToBackUp();
  workOffline();
}

start().catch((error: unknown) => {
  document.body.textContent = `This page needs a browser from 2024 or later, with WebAssembly turned on. (${String(error)})`;
});
