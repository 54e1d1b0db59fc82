// Changes that put one thing in the place of another: the kind of an army's troops, a force's way of
// being rated, or the rules. The scenario still runs afterwards. What goes is put aside with the
// scenario, and comes back when the user switches back.

import type { Edit } from "../library/calls";
import { entryKey, holdsKeys, ruleSets, type Key } from "../library/schema";
import { asText, asYaml, at, edited, mapOf, removal } from "../library/tree";
import { setting, treeOfText, type Path, type Tree, type TreeMap } from "../library/tree";
import { change, extras, notifyWithUndo, scenario, setExtra } from "../store/current";
import { attempt } from "../ui/notice";
import { addition, markFresh } from "./entry";
import { sumsOf } from "./feedback";
import { chooseFileFor } from "./files";
import { onRename } from "./renames";
import {
  armyOf,
  isGiven,
  labelOf,
  nameOf,
  rivalsOf,
  ruledOutBy,
  siblingsOf,
  type Slot,
} from "./slots";
import { firstValue, sameName } from "./values";

// What is put aside

/** YAML, for the key at `path`. */
interface Aside {
  path: Path;
  text: string;
}

function allAside(): Aside[] {
  return JSON.parse(extras.value.aside ?? "[]") as Aside[];
}

function asideFor(path: Path): string | undefined {
  return allAside().find((aside) => aside.path.join() === path.join())?.text;
}

function putAside(path: Path, text: string): void {
  const others = allAside().filter((aside) => aside.path.join() !== path.join());
  setExtra("aside", JSON.stringify([...others, { path, text }]));
}

/** Keeps what is put aside with its army or force when that is renamed. */
export function watchAside(): () => void {
  return onRename(({ kind, from, to }) => {
    const depth = kind === "army" ? 1 : kind === "force" ? 3 : undefined;
    const follow = ({ path, text }: Aside): Aside => ({
      path: path.map((name, index) => (index === depth && name === from ? to : name)),
      text,
    });
    if (depth && extras.value.aside) {
      setExtra("aside", JSON.stringify(allAside().map(follow)));
    }
  });
}

// The kind of troops

/** An army that becomes allied forces is the first of them: its own force's keys move there. */
function becomingFirstEntry(slot: Slot, entry: Key, moved: Slot[]): Edit[] {
  const keys = new Map(moved.map((other) => [nameOf(other), other.value ?? null]));
  return [addition(slot, `${entry.title} 1`, keys), ...moved.map(({ path }) => removal(path))];
}

/** What the army adds up to now, if that is among its sums and is not scaled. */
function sumFor(slot: Slot): string | undefined {
  const force = slot.parent?.parent?.key["x-defines"] === "force" ? nameOf(slot.parent) : "";
  const isScaled = siblingsOf(slot).some((other) => nameOf(other) === "scale" && isGiven(other));
  const sum = sumsOf(armyOf(slot), force).find(({ label }) =>
    sameName(String(label), nameOf(slot)),
  );
  return sum && !isScaled ? String(sum.value).replaceAll(",", "") : undefined;
}

/** Bare figures are how a new army starts. They come with what else a new one has, and in place of
 * the maps that a single force is rated from. */
function becomingBare(slot: Slot, bare: TreeMap): Edit[] {
  const siblings = siblingsOf(slot);
  const missing = [slot, ...siblings].filter((other) => bare.has(nameOf(other)) && !isGiven(other));
  const needless = siblings.filter(
    (other) => other.key["x-control"] === "map" && other.key["x-not-with"] && isGiven(other),
  );
  return [
    ...missing.map((other) =>
      setting(other.path, sumFor(other) ?? bare.get(nameOf(other)) ?? null),
    ),
    ...needless.map(({ path }) => removal(path)),
  ];
}

/** The keys that come back with `slot`: those of the army's only force, or those put aside. A key that
 * the switch away brought in, such as a Battle Rating, comes back as null. */
function returningWith(slot: Slot): TreeMap | undefined {
  const name = nameOf(slot);
  const forces = rivalsOf(slot).filter(({ key }) => key["x-defines"] === "force");
  const allies = forces.flatMap(({ value }) => [...mapOf(value).values()].map(mapOf));
  const first = allies.find((force) => force.has(name));
  const text = asideFor(slot.path);
  const aside = text === undefined ? undefined : mapOf(treeOfText(`kept: ${text}`).get("kept"));
  if (slot.key["x-defines"] === "force" && mapOf(aside?.get(name)).size === 1) {
    return undefined;
  }
  return allies.length === 1 ? (first ?? aside) : (aside ?? first);
}

function switching(slot: Slot): Edit[] {
  const entry = entryKey(slot.key);
  const bare = mapOf(slot.parent && firstValue(slot.parent.key));
  const removals = [...rivalsOf(slot), ...ruledOutBy(slot)].map(({ path }) => removal(path));
  if (isGiven(slot)) {
    return rivalsOf(slot).map(({ path }) => removal(path));
  }
  const returning = [...(returningWith(slot) ?? [])];
  if (returning.length > 0) {
    const place = slot.path.slice(0, -1);
    return [...returning.map(([name, value]) => setting([...place, name], value)), ...removals];
  }
  if (bare.has(nameOf(slot))) {
    return [...becomingBare(slot, bare), ...removals];
  }
  return entry && ruledOutBy(slot).length > 0
    ? becomingFirstEntry(slot, entry, ruledOutBy(slot))
    : [setting(slot.path, firstValue(slot.key)), ...removals];
}

/** What the edits take away is put aside, to come back with the key that was `replaced`. */
function replace(slot: Slot, edits: Edit[], replaced: Slot | undefined): void {
  const after = slot.write(scenario.value, edits);
  const now = mapOf(at(treeOfText(after.text), slot.path.slice(0, -1)));
  const changed = siblingsOf(slot).filter((other) => isGiven(other) !== now.has(nameOf(other)));
  change(after);
  if (replaced) {
    const keys = new Map(changed.map((other) => [nameOf(other), other.value ?? null]));
    putAside(replaced.path, asYaml(keys));
    notifyWithUndo(`${labelOf(slot)} in place of ${labelOf(replaced)}.`);
  }
}

/** To one of several keys of which only one may be given. */
export async function switchTo(slot: Slot): Promise<void> {
  const [replaced] = rivalsOf(slot);
  if (slot.key["x-control"] !== "file" || isGiven(slot) || returningWith(slot)) {
    replace(slot, switching(slot), replaced);
    return;
  }
  if (replaced) {
    putAside(replaced.path, asYaml(new Map([[nameOf(replaced), replaced.value ?? null]])));
  }
  await chooseFileFor(slot);
}

// The way of being rated

/** A force is rated in one way: by one of its optional maps, or by a figure in the group of one. */
function otherRatings(slot: Slot): Slot[] {
  const ways = [slot, ...siblingsOf(slot)].filter(
    ({ key }) => key["x-optional"] && key["x-not-with"],
  );
  const groups = ways.flatMap(({ key }) => key["x-group"] ?? []);
  const isRating = (other: Slot): boolean =>
    ways.some(({ key }) => key === other.key) || groups.includes(other.key["x-group"] ?? "");
  return ways.includes(slot) ? siblingsOf(slot).filter(isRating).filter(isGiven) : [];
}

export function addOptionalMap(slot: Slot): void {
  const others = otherRatings(slot);
  const value = returningWith(slot)?.get(nameOf(slot)) ?? firstValue(slot.key);
  const edits = [setting(slot.path, value), ...others.map(({ path }) => removal(path))];
  markFresh(slot.path);
  attempt(() => replace(slot, edits, others[0]));
}

// The rules

/** These speak of the keys of one rule set. */
const OF_ONE_RULE_SET = ["variants", "events", "happened", "expect", "rulings"];

/** Edits that make `tree` fit `key` of the other rules. Keys that those lack go. Keys that `earlier`
 * had under those rules come back, and any that are still needed get a first value. */
function fitting(key: Key, path: Path, tree: Tree | undefined, earlier: Tree | undefined): Edit[] {
  const own = key.properties ?? {};
  const keyFor = (name: string, value: Tree): Key | undefined =>
    path.length === 0 && OF_ONE_RULE_SET.includes(name)
      ? undefined
      : (own[name] ?? (key.properties && !(value instanceof Map) ? undefined : entryKey(key)));
  const kept = new Map([...mapOf(tree)].filter(([name, value]) => keyFor(name, value)));
  const inner = [...mapOf(tree)].flatMap(([name, value]) => {
    const innerKey = keyFor(name, value);
    if (!innerKey) {
      return [removal([...path, name])];
    }
    return holdsKeys(innerKey) && value instanceof Map
      ? fitting(innerKey, [...path, name], value, at(earlier, [name]))
      : [];
  });
  const lacking = [...lackingIn(key, kept, earlier)];
  return [...inner, ...lacking.map(([name, value]) => setting([...path, name], value))];
}

/** An army needs troops, a unit its figures, and in War Machine a force of units needs a leader. */
function lackingIn(key: Key, kept: TreeMap, earlier: Tree | undefined): TreeMap {
  const own = key.properties ?? {};
  const isTroops = (name: string): boolean => own[name]?.["x-one-of"] !== undefined;
  const hasTroops = [...kept.keys()].some(isTroops);
  const isNeeded = Object.keys(own).some(isTroops) ? !hasTroops : "count" in own;
  const ratings = Object.entries(own)
    .filter(([, inner]) => hasTroops && inner["x-optional"] && inner["x-show"] === "common")
    .map(([name, inner]) => [name, firstValue(inner)] as const);
  const source = earlier ?? (isNeeded ? firstValue(key) : new Map(ratings));
  const fits = (name: string): boolean =>
    name in own && !kept.has(name) && !(hasTroops && isTroops(name));
  return new Map([...mapOf(source)].filter(([name]) => fits(name)));
}

function underRules(text: string, rules: string, earlier?: string): string {
  const key = ruleSets().get(rules);
  const before = earlier === undefined ? undefined : treeOfText(earlier);
  const edits = key ? fitting(key, [], treeOfText(text), before) : [];
  const removals = edits.filter(({ kind }) => kind === "remove");
  const others = edits.filter(({ kind }) => kind !== "remove");
  return edited(text, [...removals, setting(["rules"], rules), ...others]);
}

/** The armies keep their names and their units. */
export function switchRules(rules: string): void {
  const { text } = scenario.value;
  const old = asText(treeOfText(text).get("rules"));
  const earlier = asideFor(["rules", rules]);
  const isUntouched = earlier !== undefined && underRules(earlier, old) === text;
  change({ ...scenario.value, text: isUntouched ? earlier : underRules(text, rules, earlier) });
  putAside(["rules", old], text);
  notifyWithUndo("What these rules do not use is put aside, and comes back if you switch back.");
}
