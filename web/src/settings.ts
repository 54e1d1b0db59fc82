// The `settings` table of a check: what in a scenario can be offered as a slider or a menu.

import type { Facts } from "./questions";

export interface Setting {
  path: string;
  /** As YAML; a list is in brackets. */
  value: string;
  kind: string;
  /** Empty for a ruling. */
  army: string;
  choices: string[];
}

export function splitWords(list: string): string[] {
  return list.match(/[^\s,[\]]+/g) ?? [];
}

/** A number may be written as a fraction. */
export function amount(value: string): number {
  const [over, under = 1] = value.split("/");
  return Number(over) / Number(under);
}

export function settingsOf(check: Facts): Setting[] {
  return (check.tables.settings ?? []).map((row) => ({
    path: String(row.path),
    value: String(row.value ?? ""),
    kind: String(row.kind),
    army: String(row.army ?? ""),
    choices: splitWords(String(row.choices ?? "")),
  }));
}

/** The keys of a path that come after the army's name, or after `rulings`. */
export function keysOf({ path, army }: Setting): string[] {
  const owner = [`armies.${army}.`, `${army}.`, "rulings."].find((start) => path.startsWith(start));
  return owner ? path.slice(owner.length).split(".") : [];
}

/** A key or a word as it reads in a sentence. */
export function spoken(word: string): string {
  return word.replace(/[-_]/g, " ").replace(/\b(ac|dc|br|bfr)\b/g, (short) => short.toUpperCase());
}
