import { ChangeSet, Text } from "@codemirror/state";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setValue, setWord, valueAt, type Change } from "../src/yaml-edit";

function applied(text: string, changes: Change[] | undefined): string {
  assert.ok(changes);
  return ChangeSet.of(changes, text.length)
    .apply(Text.of(text.split("\n")))
    .toString();
}

/** A scenario whose army A has these lines. */
function army(...lines: string[]): string {
  const body = lines.map((line) => `    ${line}\n`).join("");
  return `armies:\n  A:\n${body}\n  # The foe\n  B: {score: 1}\n`;
}

const VALUES: [what: string, path: string, before: string[], after: string[]][] = [
  ["a value keeps its comment", "A.scale", ["scale: 1  # why"], ["scale: 2  # why"]],
  ["keys are spelt loosely", "a.retreat_at", ["Retreat - At: '1'"], ["Retreat - At: 2"]],
  ["an empty value is filled", "A.scale", ["scale:", "x: 1"], ["scale: 2", "x: 1"]],
  ["an empty value keeps its comment", "A.scale", ["scale: # why"], ["scale: 2 # why"]],
  ["a value on its own line moves up", "A.x", ["x: # why", "  1", "y: 1"], ["x: 2 # why", "y: 1"]],
  ["a block gives way to a value", "A.x", ["x:", "  a: 1", "  b: 1", "y: 1"], ["x: 2", "y: 1"]],
  ["a key is added last", "A.scale", ["x: 1 # why"], ["x: 1 # why", "scale: 2"]],
  ["a key is added after a block", "A.y", ["x:", "  - a: 1"], ["x:", "  - a: 1", "y: 2"]],
  ["a key is added after long text", "A.y", ["x: |", "  a"], ["x: |", "  a", "y: 2"]],
  ["a key is added after an empty one", "A.y", ["x:"], ["x:", "y: 2"]],
  ["a key is added in braces", "A.x.b", ["x: {a: 1, }"], ["x: {a: 1, b: 2, }"]],
  ["a key is added in empty braces", "A.x.b", ["x: {}"], ["x: {b: 2}"]],
  ["missing maps are made", "A.general.tactics", ["x: 1"], ["x: 1", "general: {tactics: 2}"]],
  ["null gives way to a map", "A.general.x", ["general: null"], ["general: {x: 2}"]],
  ["a bare name is kept", "A.general.x", ["general: Al"], ["general: {name: Al, x: 2}"]],
  ["a comma is quoted", "A.general.x", ["general: A, B"], ['general: {name: "A, B", x: 2}']],
];

for (const [what, path, before, after] of VALUES) {
  test(what, () => {
    assert.equal(applied(army(...before), setValue(army(...before), path, "2")), army(...after));
  });
}

/** The word is `b-c`. */
const WORDS: [what: string, without: string[], within: string[]][] = [
  ["an empty list", ["x: [] # why"], ["x: [b-c] # why"]],
  ["a list in brackets", ["x: [A] # why"], ["x: [A, b-c] # why"]],
  ["a list of lines", ["x:", "- a # why", "y: 1"], ["x:", "- a # why", "- b-c", "y: 1"]],
];

for (const [what, without, within] of WORDS) {
  test(`a word goes into ${what}, and out again`, () => {
    const [before, after] = [army(...without), army(...within)];
    assert.equal(applied(before, setWord(before, "A.x", "b-c", true)), after);
    assert.equal(applied(after, setWord(after, "A.x", "b-c", false)), before);
  });
}

const ONE_WAY: [what: string, present: boolean, before: string[], after: string[]][] = [
  ["a list is made for a word", true, ["y: 1"], ["y: 1", "x: [b-c]"]],
  ["a lone word becomes a list", true, ["x: a"], ["x: [a, b-c]"]],
  ["a word is not repeated", true, ["x: [B C]"], ["x: [B C]"]],
  ["a lone word is taken out", false, ["x: b_c"], ["x: []"]],
  ["a first word is taken out", false, ["x: [B c, a]"], ["x: [a]"]],
  ["the last line of a list is taken out", false, ["x:", "- b-c", "y: 1"], ["x: []", "y: 1"]],
];

for (const [what, present, before, after] of ONE_WAY) {
  test(what, () => {
    const text = army(...before);
    assert.equal(applied(text, setWord(text, "A.x", "b-c", present)), army(...after));
  });
}

test("a name may have dots in it", () => {
  const text = "armies: {St: {scale: 1}, St. Cuthbert: {scale: 1}}";
  assert.equal(
    applied(text, setValue(text, "St. Cuthbert.scale", "2")),
    "armies: {St: {scale: 1}, St. Cuthbert: {scale: 2}}",
  );
});

test("a path that names no army starts at the top", () => {
  const text = "armies:\n  A: {}";
  assert.equal(applied(text, setValue(text, "rulings.x", "2")), `${text}\nrulings: {x: 2}`);
});

test("text that is not YAML, or is very long, is left alone", () => {
  assert.equal(setValue(army("x: 1", "#".repeat(100_000)), "A.x", "2"), undefined);
  assert.equal(setValue("armies: {A: {", "A.scale", "2"), undefined);
  assert.equal(setWord("armies: {A: {", "A.traits", "a", true), undefined);
});

test("a value is read by its path", () => {
  assert.equal(valueAt('Title: "The ford" # why', "title"), "The ford");
  assert.equal(valueAt("rules: tokens", "title"), undefined);
});
