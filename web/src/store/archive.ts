// A scenario as one file: its text, or a zip with each of its files where the text looks for it.

import { strToU8, zipSync } from "fflate";
import { edited, setting, treeOfText, type Path, type Tree } from "../library/tree";
import {
  baseName,
  fileNamed,
  stem,
  withoutSheet,
  type Attachment,
  type Scenario,
} from "./scenario";

interface Mention {
  /** Of the key that names the file. */
  path: Path;
  written: string;
  file: Attachment;
}

function textsIn(tree: Tree, path: Path): [Path, string][] {
  if (tree instanceof Map) {
    return [...tree].flatMap(([key, value]) => textsIn(value, [...path, key]));
  }
  if (Array.isArray(tree)) {
    return tree.flatMap((item, index) => textsIn(item, [...path, String(index + 1)]));
  }
  return typeof tree === "string" ? [[path, tree]] : [];
}

/** Text that is not YAML can only be searched for the name. */
export function namesFile(text: string, { name }: Attachment): boolean {
  const tree = treeOfText(text);
  return tree.size > 0
    ? textsIn(tree, []).some(([, written]) => baseName(withoutSheet(written)) === baseName(name))
    : text.includes(baseName(name));
}

export function mentionsIn(scenario: Scenario): Mention[] {
  return textsIn(treeOfText(scenario.text), []).flatMap(([path, written]) => {
    const file = fileNamed(scenario, written);
    return file ? [{ path, written, file }] : [];
  });
}

function leavesItsFolder(path: string): boolean {
  return /^\/|[\\:]|(^|\/)\.\.\//.test(path);
}

/** A file that is named outside the scenario's folder is moved beside it. */
export function asOneFile(scenario: Scenario): { name: string; bytes: Uint8Array } {
  const name = baseName(scenario.name);
  if (scenario.files.length === 0) {
    return { name, bytes: strToU8(scenario.text) };
  }
  const mentions = mentionsIn(scenario);
  const moves = mentions
    .filter(({ written }) => leavesItsFolder(written))
    .map(({ path, written }) => setting(path, baseName(written)));
  const unused = scenario.files.filter((file) => !mentions.some((used) => used.file === file));
  const places = [...unused.map((file) => ({ written: file.name, file })), ...mentions].map(
    ({ written, file }) =>
      [
        withoutSheet(
          leavesItsFolder(written) ? baseName(written) : written.replace(/^(\.\/)+/, ""),
        ),
        file.bytes,
      ] as const,
  );
  const entries = { ...Object.fromEntries(places), [name]: strToU8(edited(scenario.text, moves)) };
  return { name: `${stem(name)}.zip`, bytes: zipSync(entries) };
}

/** Drops the files that a change left unnamed. */
export function withoutOrphans(before: Scenario, after: Scenario): Scenario {
  const files = after.files.filter(
    (file) => namesFile(after.text, file) || !namesFile(before.text, file),
  );
  return { ...after, files };
}
