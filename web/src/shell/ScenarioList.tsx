// The user's scenarios and the examples, with what can be done to each.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { change, currentId, openDraft, openExample, scenario } from "../store/current";
import { load, type Stored } from "../store/database";
import { drafts, emptyBinNow, newDraft, saveDraft, setDeleted } from "../store/drafts";
import { gamesLabel } from "../store/games";
import type { Scenario } from "../store/scenario";
import { retitled, titlesOf, withFreeTitle } from "../store/titles";
import { closeDialog, Dialog } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { attempt, notify } from "../ui/notice";
import { dateAndTime } from "../ui/words";
import { blurbOf, EXAMPLES } from "./examples";
import { Keeping } from "./Keeping";

async function rename(stored: Stored, title: string): Promise<void> {
  if (stored.id === currentId.value) {
    change(retitled(scenario.value, title));
  } else {
    const draft = await load(stored);
    const renamed = retitled(draft.scenario, title);
    await saveDraft(
      { ...draft, scenario: renamed, saved: Date.now(), note: undefined },
      stored.saved,
    );
  }
}

async function duplicate(stored: Stored): Promise<void> {
  await saveDraft(newDraft(withFreeTitle((await load(stored)).scenario)));
}

async function discard({ id }: Stored, title: string): Promise<void> {
  await setDeleted(id, true);
  notify(`Deleted ${title}.`, { label: "Undo", run: () => attempt(() => setDeleted(id, false)) });
}

async function open(stored: Stored): Promise<void> {
  openDraft(await load(stored));
  closeDialog();
}

function Renaming({ title, done }: { title: string; done: (title: string) => void }): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    done((event.target as HTMLFormElement).querySelector("input")?.value.trim() ?? "");
  };
  return (
    <form class="renaming" onSubmit={submit}>
      <input aria-label="New name" defaultValue={title} required ref={(input) => input?.select()} />
      <button class="primary">Rename</button>
    </form>
  );
}

function DraftCard({ stored }: { stored: Stored }): VNode {
  const [isRenaming, setRenaming] = useState(false);
  const { title, armies, rules } = useMemo(() => titlesOf(stored), [stored]);
  const finishRenaming = (typed: string): void => {
    setRenaming(false);
    attempt(() => typed && rename(stored, typed));
  };
  const actions = [
    { label: "Rename", run: () => setRenaming(true) },
    { label: "Duplicate", run: () => duplicate(stored) },
    { label: "Delete", run: () => discard(stored, title) },
  ];
  const facts = [
    armies !== title && armies,
    rules,
    gamesLabel(stored.extras),
    dateAndTime(stored.saved),
    stored.note,
  ];
  return isRenaming ? (
    <Renaming title={title} done={finishRenaming} />
  ) : (
    <>
      <button
        class="card"
        aria-current={stored.id === currentId.value}
        onClick={() => attempt(() => open(stored))}
      >
        <strong>{title}</strong>
        <small>{facts.filter(Boolean).join(" · ")}</small>
      </button>
      <Menu label={`More for ${title}`} actions={actions} dots />
    </>
  );
}

function Bin({ deleted }: { deleted: Stored[] }): VNode {
  const empty = async (): Promise<void> => {
    if (confirm("Delete these for good? This cannot be undone.")) {
      await emptyBinNow();
    }
  };
  return (
    <details class="bin">
      <summary>Deleted in the last 30 days ({deleted.length})</summary>
      <ul>
        {deleted.map((stored) => (
          <li key={stored.id}>
            <span>{titlesOf(stored).title}</span>
            <button onClick={() => attempt(() => setDeleted(stored.id, false))}>Bring back</button>
          </li>
        ))}
      </ul>
      <button class="link" onClick={() => attempt(empty)}>
        Delete them for good
      </button>
    </details>
  );
}

function Yours(): VNode {
  const kept = drafts.value.filter(({ deleted }) => !deleted);
  const deleted = drafts.value.filter(({ deleted }) => deleted);
  return (
    <>
      <h3>Yours</h3>
      <p class="lead">Whatever you make, change or open is kept here, in this browser.</p>
      <ul id="drafts" class="cards">
        {kept.map((stored) => (
          <li key={stored.id}>
            <DraftCard stored={stored} />
          </li>
        ))}
      </ul>
      {deleted.length > 0 && <Bin deleted={deleted} />}
      <Keeping />
    </>
  );
}

export function ScenarioList(): VNode {
  const pick = (example: Scenario): void => {
    openExample(example);
    closeDialog();
  };
  return (
    <Dialog title="Scenarios" wide>
      <Yours />
      <h3>Examples</h3>
      <ul id="examples" class="cards">
        {EXAMPLES.map((example) => (
          <li>
            <button class="card" data-file={example.name} onClick={() => pick(example)}>
              <strong>{titlesOf(example).title}</strong>
              <small>{blurbOf(example)}</small>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
