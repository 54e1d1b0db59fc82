// The library's mistake and warnings, at the fields that they are about.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { holdsKeys } from "../library/schema";
import { checkTables, mistake } from "../questions/live";
import { MistakeText } from "../shell/MistakeBar";
import { isMistakeInView } from "../shell/view";
import { sentence } from "../ui/words";
import type { Slot } from "./slots";
import { inFormWords } from "./wording";

function isWithin(path: unknown, slot: Slot): boolean {
  return `${String(path)}.`.startsWith(`${slot.path.join(".")}.`);
}

/** A map has only its own problems, since each of its keys shows theirs. */
function isAt(path: unknown, slot: Slot): boolean {
  return holdsKeys(slot.key) ? path === slot.path.join(".") : isWithin(path, slot);
}

export function hasMistake(slot: Slot): boolean {
  return isWithin(mistake.value?.path, slot);
}

export function hasWarning(slot: Slot): boolean {
  return (checkTables.value.warnings ?? []).some(({ path }) => isWithin(path, slot));
}

function watchInView(note: Element | null): () => void {
  const see = (entries: IntersectionObserverEntry[]): void => {
    isMistakeInView.value = entries.at(-1)?.isIntersecting ?? false;
  };
  const observer = new IntersectionObserver(see);
  if (note) {
    observer.observe(note);
  }
  return () => {
    observer.disconnect();
    isMistakeInView.value = false;
  };
}

function MistakeNote(): VNode {
  const note = useRef<HTMLParagraphElement>(null);
  useEffect(() => watchInView(note.current), []);
  return (
    <p id="mistake-note" class="note wrong" ref={note}>
      <MistakeText />
    </p>
  );
}

export function Problems({ slot }: { slot: Slot }): VNode {
  const found = mistake.value;
  const warnings = found ? [] : (checkTables.value.warnings ?? []);
  return (
    <>
      {found?.path && isAt(found.path, slot) && <MistakeNote />}
      {warnings
        .filter(({ path }) => isAt(path, slot))
        .map(({ text }) => (
          <p class="note caution">{inFormWords(String(text))}</p>
        ))}
    </>
  );
}

export function Refusal({ cause }: { cause: string | undefined }): VNode | null {
  return cause ? (
    <p class="note wrong" role="alert">
      {sentence(cause)}
    </p>
  ) : null;
}
