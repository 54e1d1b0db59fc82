// Values as the form words them and makes them.

import { entryKey, isListOfNames, wordLabel, type Key } from "../library/schema";
import { asText, listOf, mapOf, treeOfText, type Tree } from "../library/tree";
import { loosely } from "../ui/words";
import { childrenOf, isGiven, labelOf, type Slot } from "./slots";

/** Names are spelt loosely: in any case, with space, `-` and `_` alike. */
export function sameName(a: string, b: string): boolean {
  return loosely(a) === loosely(b);
}

export function signed(value: Tree | undefined): string {
  return typeof value === "number" && value > 0 ? `+${value}` : asText(value);
}

/** A number may be written as a fraction or a percentage. NaN if it is none of these. */
export function amountOf(value: Tree | undefined): number {
  const text = asText(value);
  const [numerator, denominator = 1] = text.replace("%", "/100").split("/");
  return text === "" ? NaN : Number(numerator) / Number(denominator);
}

/** A spreadsheet stores 1/3 as 0.333333333333333. Any other text is given back as it is. */
export function withFraction(text: string): string {
  const amount = /^\d+\.\d{6,}$/.test(text) ? Number(text) : NaN;
  const isWhole = (parts: number): boolean =>
    Math.abs(amount * parts - Math.round(amount * parts)) < 1e-5;
  const parts = [3, 6, 7, 9, 12].find(isWhole);
  return parts ? `${Math.round(amount * parts)}/${parts}` : text;
}

export function valueText(key: Key, value: Tree | undefined): string {
  switch (key["x-control"]) {
    case "list":
      return isListOfNames(key) ? listOf(value).map(asText).join(", ") : asText(value);
    case "modifier":
      // One that has no default, such as an armour class, is not a bonus.
      return key.default === undefined ? asText(value) : signed(value);
    case "amount":
      return withFraction(asText(value));
    case "modifiers":
      return listOf(value).map(signed).join(", ");
    case "word":
    case "words":
    case "weights":
      return (value instanceof Map ? [...value.keys()] : listOf(value))
        .map((word) => wordLabel(key, asText(word)).replace(/:.*/, ""))
        .join(", ");
    case "flag":
      return typeof value === "boolean" ? (value ? "yes" : "no") : asText(value);
    default:
      return asText(value);
  }
}

/** What an empty box stands for. */
export function absentText({ key, inherits }: Slot): string {
  if (inherits) {
    return "As before";
  }
  const example = key.examples?.[0];
  const hint = key["x-control"] === "text" && typeof example === "string" ? `e.g. ${example}` : "";
  return key["x-absent"] ?? (key.default === undefined ? hint : valueText(key, key.default));
}

function brief(slot: Slot): string {
  const { key, value } = slot;
  switch (key["x-control"]) {
    case "list":
      return isListOfNames(key)
        ? `${labelOf(slot)} ${valueText(key, value)}`
        : childrenOf(slot)
            .map((item) => summaryOf(childrenOf(item), ", "))
            .join(" · ");
    case "named":
      return (
        childrenOf(slot).map(labelOf).join(", ") || (value instanceof Map ? "" : asText(value))
      );
    case "map":
      return labelOf(slot);
    case "flag":
      return value === true ? labelOf(slot) : `${labelOf(slot)}: ${valueText(key, value)}`;
    case "words":
      return valueText(key, value) || `${labelOf(slot)}: none`;
    case "word":
    case "weights":
      return slot.isRequired ? valueText(key, value) : `${labelOf(slot)}: ${valueText(key, value)}`;
    default:
      return key["x-defines"] ? asText(value) : `${labelOf(slot)} ${valueText(key, value)}`;
  }
}

/** What is written in these slots, on one line: for what is folded away. */
export function summaryOf(slots: Slot[], separator = " · "): string {
  return slots.filter(isGiven).map(brief).filter(Boolean).join(separator);
}

function treeOf(json: unknown): Tree {
  if (Array.isArray(json)) {
    return json.map(treeOf);
  }
  return json instanceof Object
    ? new Map(Object.entries(json).map(([name, value]) => [name, treeOf(value)]))
    : (json as Tree);
}

/** Something to start from, which runs as it is where the schema has an example. */
export function firstValue(key: Key): Tree {
  const example = key.examples?.[0] ?? key.default;
  const entry = entryKey(key);
  if (key["x-new"]) {
    return treeOfText(`new: ${key["x-new"]}`).get("new") ?? null;
  }
  if (example !== undefined) {
    return treeOf(example);
  }
  switch (key["x-control"]) {
    case "map": {
      const needed = Object.entries(key.properties ?? {}).filter(([name]) =>
        key.required?.includes(name),
      );
      return new Map(needed.map(([name, inner]) => [name, firstValue(inner)]));
    }
    case "named":
      return entry && key["x-defines"]
        ? new Map([[`${entry.title} 1`, firstValue(entry)]])
        : mapOf(null);
    case "word":
    case "weights":
      return key["x-words"]?.[0]?.word ?? "";
    case "list":
    case "words":
      return [];
    case "flag":
      return true;
    case "text":
      return key.title;
    default:
      return Math.max(key["x-typical"]?.[0] ?? 0, key.minimum ?? 0);
  }
}
