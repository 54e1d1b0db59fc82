// The parts of a dialog in which the GM steps into a game.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { inFormWords } from "../builder/wording";
import { asMistake } from "../library/calls";
import { closeDialog, Dialog } from "../ui/Dialog";
import { answer } from "./game";

/** If one of them is refused, the others are taken back. */
function answerAll(answers: string[]): void {
  for (const [taken, typed] of answers.entries()) {
    try {
      answer(typed);
    } catch (error) {
      answers.slice(0, taken).forEach(() => answer("undo"));
      throw error;
    }
  }
}

interface InterventionProps {
  title: string;
  /** The button's words. */
  action: string;
  /** What would be typed in a terminal. It may throw, to say why there is nothing to give. */
  answers: () => string[];
  children: ComponentChildren;
}

export function Intervention({ title, action, answers, children }: InterventionProps): VNode {
  const [problem, setProblem] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      answerAll(answers());
      closeDialog();
    } catch (error) {
      setProblem(inFormWords(asMistake(error).message));
    }
  };
  return (
    <Dialog title={title}>
      <form class="intervention" onSubmit={submit} onInput={() => setProblem("")}>
        {children}
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button class="primary">{action}</button>
      </form>
    </Dialog>
  );
}

interface BoxProps {
  label: string;
  value: string;
  onType: (value: string) => void;
  /** A phone then offers its keys for digits. */
  isCount?: boolean;
}

export function Box({ label, value, onType, isCount }: BoxProps): VNode {
  return (
    <label>
      {label}
      <input
        required
        autocomplete="off"
        inputMode={isCount ? "numeric" : undefined}
        value={value}
        onInput={({ currentTarget }) => onType(currentTarget.value)}
      />
    </label>
  );
}

interface ListProps {
  label: string;
  options: string[];
  /** An index into `options`. */
  chosen: number;
  onChoose: (index: number) => void;
}

export function List({ label, options, chosen, onChoose }: ListProps): VNode {
  return (
    <label>
      {label}
      <select required onChange={({ currentTarget }) => onChoose(Number(currentTarget.value))}>
        {chosen < 0 && <option value="">Choose one</option>}
        {options.map((text, index) => (
          <option key={index} value={index} selected={index === chosen}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
