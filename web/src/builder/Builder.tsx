// The form: every key of the scenario, drawn from the library's schema.

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Mistake } from "../library/calls";
import { entryKey, ruleSets } from "../library/schema";
import { setting } from "../library/tree";
import { showEditor } from "../shell/view";
import { canUndo, edit, undo } from "../store/current";
import { Icon } from "../ui/Icon";
import { attempt } from "../ui/notice";
import type { ScreenProps } from "../ui/Tabs";
import { counted } from "../ui/words";
import { battles } from "./campaign";
import { WhatIfs } from "./Changes";
import { AddButton, EntryMenu, moving, NameBox } from "./entry";
import { hasMistake, Problems, Sums, useMistakeSeeking } from "./feedback";
import { Fold, Help, type SlotProps } from "./Field";
import { UnusedFiles } from "./FileField";
import { Any, Contents, Keys } from "./Keys";
import { apply, entriesOf, keysOf, labelOf, nameOf, root, tree, type Slot } from "./slots";
import { watchAside } from "./switching";
import { summaryOf } from "./values";

const TONES = ["first", "second"];

/** The keys that ask "what if?", which have a card of their own. */
const WHAT_IFS = ["events", "variants", "expect"];

function SwapButton({ slot }: SlotProps): VNode {
  return (
    <button type="button" class="add swap" onClick={() => apply(slot, [moving(slot, 0)])}>
      <Icon name="swap" />
      Swap the sides
    </button>
  );
}

function Armies({ slot }: SlotProps): VNode {
  const entry = entryKey(slot.key);
  const armies = entriesOf(slot);
  return (
    <>
      {armies.map((army, index) => (
        <>
          {index === 1 && <SwapButton slot={army} />}
          <section class={`army-card ${TONES[index] ?? "neither"}`} aria-label={nameOf(army)}>
            <div class="army-head">
              <NameBox slot={army} label="Army's name" />
              {armies.length > TONES.length && (
                <EntryMenu slot={army} parent={slot} index={index} />
              )}
              <Sums army={nameOf(army)} />
            </div>
            <div class="fields">
              <Contents slot={army} />
            </div>
          </section>
        </>
      ))}
      <Problems slot={slot} />
      {entry && armies.length < TONES.length && <AddButton slot={slot} entry={entry} />}
    </>
  );
}

function WhatIf({ slot }: SlotProps): VNode {
  return (
    <Fold
      title={labelOf(slot)}
      summary={summaryOf([slot])}
      slots={[slot]}
      menu={<Help slot={slot} />}
    >
      <WhatIfs slot={slot} />
    </Fold>
  );
}

/** A war has an editor of its own. */
function WarButton(): VNode {
  const count = battles().length;
  return (
    <button type="button" class="add full" onClick={() => showEditor("war")}>
      {count > 0 ? `See the war's ${counted(count, "battle")}` : "Make it a war of several battles"}
    </button>
  );
}

/** The common keys that the schema has before `armies` go above them, and all others below. */
function Form({ slot }: SlotProps): VNode {
  const keys = keysOf(slot);
  const place = keys.findIndex((inner) => nameOf(inner) === "armies");
  const isAbove = (inner: Slot): boolean =>
    inner.key["x-show"] === "common" && nameOf(inner) !== "rules";
  // Each event has a tick for having happened, so that list is shown only to be mended.
  const elsewhere = [
    ...WHAT_IFS,
    ...keys.filter((inner) => nameOf(inner) === "happened" && !hasMistake(inner)).map(nameOf),
  ];
  const above = keys.slice(0, place).filter(isAbove);
  return (
    <>
      <div class="fields">
        {above.map((inner) => (
          <Any slot={inner} />
        ))}
      </div>
      {keys[place] && <Armies slot={keys[place]} />}
      <section class="fields rest" aria-label="The whole battle">
        <h2 class="full">The whole battle</h2>
        <Keys slot={slot} without={["armies", "war", ...elsewhere, ...above.map(nameOf)]} />
        <WarButton />
      </section>
      <section class="fields rest what-if" aria-label="What if">
        <h2 class="full">What if</h2>
        {WHAT_IFS.flatMap((name) => keys.filter((inner) => nameOf(inner) === name)).map((inner) => (
          <WhatIf slot={inner} />
        ))}
      </section>
      <UnusedFiles />
    </>
  );
}

function WhichRules(): VNode {
  return (
    <div class="unformed">
      <p>Which rules is this battle fought by?</p>
      <div class="buttons">
        {[...ruleSets()].map(([rules, { title }]) => (
          <button onClick={() => attempt(() => edit([setting(["rules"], rules)]))}>{title}</button>
        ))}
      </div>
    </div>
  );
}

function Unreadable({ found: { line } }: { found: Mistake }): VNode {
  return (
    <div class="unformed">
      <p>
        The form is drawn from the scenario's text, which cannot be read
        {line > 0 && ` at line ${line}`}.
      </p>
      <div class="buttons">
        <button class="primary" onClick={() => showEditor("text")}>
          Go to the text
        </button>
        {canUndo.value && <button onClick={undo}>Undo the last change</button>}
      </div>
    </div>
  );
}

export function Builder({ active }: ScreenProps): VNode {
  const form = useMistakeSeeking(active);
  useEffect(watchAside, []);
  const fallback =
    tree.value instanceof Mistake ? <Unreadable found={tree.value} /> : <WhichRules />;
  return (
    <div class="form" ref={form}>
      {root.value ? <Form slot={root.value} /> : fallback}
    </div>
  );
}
