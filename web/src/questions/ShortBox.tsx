// A box for a number in a question.

import type { VNode } from "preact";

interface ShortBoxProps {
  label: string;
  value: string | undefined;
  placeholder?: string | number;
  onType: (typed: string) => void;
}

export function ShortBox({ label, value = "", placeholder, onType }: ShortBoxProps): VNode {
  return (
    <input
      class="short"
      aria-label={label}
      autocomplete="off"
      value={value}
      placeholder={placeholder?.toString()}
      onInput={({ currentTarget }) => onType(currentTarget.value)}
    />
  );
}
