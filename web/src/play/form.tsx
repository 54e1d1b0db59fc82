// The parts of a dialog in which the GM steps into a game.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { inFormWords } from "../builder/wording";
import { asMistake } from "../library/calls";
import { closeDialog, Dialog } from "../ui/Dialog";
import { answer } from "./game";

interface InterventionProps {
  title: string;
  /** The button's words. */
  action: string;
  /** The lines that would be typed in a terminal, which one undo takes back. It may throw, to say why there is nothing to give. */
  answers: () => string[];
  children: ComponentChildren;
}

export function Intervention({ answers, ...rest }: InterventionProps): VNode {
  return <Form {...rest} onSubmit={() => answer(answers().join("\n"))} />;
}

type FormProps = Omit<InterventionProps, "answers"> & { onSubmit: () => void };

/** It stays open, and shows why, if `onSubmit` throws. */
export function Form({ title, action, onSubmit, children }: FormProps): VNode {
  const [problem, setProblem] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      onSubmit();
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

/** It may have commas between its thousands. */
export function countIn(typed: string): number {
  if (!/^\+?(\d+|\d{1,3}(,\d{3})+)$/.test(typed.trim())) {
    throw new Error(`“${typed}” is not a whole number`);
  }
  return Number(typed.replaceAll(",", ""));
}

interface BoxProps {
  label: string;
  value: string;
  onType: (value: string) => void;
  /** A phone then offers its keys for digits. */
  isCount?: boolean;
  isOptional?: boolean;
}

export function Box({ label, value, onType, isCount, isOptional }: BoxProps): VNode {
  return (
    <label>
      {label}
      <input
        required={!isOptional}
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
