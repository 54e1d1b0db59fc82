// What the library's check says, shown where it applies: the mistake, the warnings and the sums.

import type { RefObject, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Row } from "../library/calls";
import { holdsKeys } from "../library/schema";
import { checkTables, mistake } from "../questions/live";
import { editor, isMistakeInView, showEditor, sought } from "../shell/view";
import { scenario } from "../store/current";
import { sentence } from "../ui/words";
import type { Slot } from "./slots";
import { inFormWords } from "./wording";

export function isWithin(path: unknown, slot: Slot): boolean {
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

/** With its place, where that is in another file. */
export function MistakeText(): VNode {
  const { file, line, message = "" } = mistake.value ?? {};
  const isElsewhere = file && line && file !== scenario.value.name;
  return (
    <span>
      {isElsewhere ? <b>{`${file}, line ${line}: `}</b> : null}
      {editor.value === "text" ? sentence(message) : inFormWords(message)}
    </span>
  );
}

export function MistakeNote(): VNode {
  const note = useRef<HTMLParagraphElement>(null);
  useEffect(() => watchInView(note.current), []);
  return (
    <p id="mistake-note" class="note wrong" ref={note}>
      <MistakeText />
    </p>
  );
}

export function Warnings({ slot }: { slot: Slot }): VNode {
  const warnings = mistake.value ? [] : (checkTables.value.warnings ?? []);
  return (
    <>
      {warnings
        .filter(({ path }) => isAt(path, slot))
        .map(({ text }) => (
          <p class="note caution">{inFormWords(String(text))}</p>
        ))}
    </>
  );
}

export function Problems({ slot }: { slot: Slot }): VNode {
  const path = mistake.value?.path;
  return (
    <>
      {path && isAt(path, slot) && <MistakeNote />}
      <Warnings slot={slot} />
    </>
  );
}

/** A mistake that no field shows is shown in the text. */
function goToMistake(form: HTMLElement | null): void {
  const note = form?.querySelector("#mistake-note");
  if (note) {
    sought.value = undefined;
    note.scrollIntoView({ block: "center" });
    form?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus({ preventScroll: true });
  } else {
    showEditor("text");
  }
}

/** The ref for a form, which goes to the mistake when the user asks to be shown it. */
export function useMistakeSeeking(active: boolean): RefObject<HTMLDivElement | null> {
  const form = useRef<HTMLDivElement>(null);
  const wanted = sought.value;
  // The folds around the mistake open in a layout effect, and so before this.
  useEffect(() => {
    if (active && wanted) {
      goToMistake(form.current);
    }
  }, [active, wanted]);
  return form;
}

export function Refusal({ cause }: { cause: string | undefined }): VNode | null {
  return cause ? (
    <p class="note wrong" role="alert">
      {sentence(cause)}
    </p>
  ) : null;
}

export function sumsOf(army: string | undefined, force: string): Row[] {
  return (checkTables.value.sums ?? []).filter(
    (row) => row.army === army && (row.force ?? "") === force,
  );
}

export function Sums({ army, force = "" }: { army: string | undefined; force?: string }): VNode {
  return (
    <dl class="sums full">
      {sumsOf(army, force).map(({ label, text }) => (
        <div>
          <dt>{label}</dt>
          <dd>{mistake.value ? "–" : text}</dd>
        </div>
      ))}
    </dl>
  );
}
