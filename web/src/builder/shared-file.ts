// A party file, which holds what would stand under a key. The library reads and edits it as part of a
// scenario that has nothing else.

import { Mistake, type Edit } from "../library/calls";
import { asText, at, edited, mapOf, quoted, readTree, setting, treeOfText } from "../library/tree";
import type { Path, Tree } from "../library/tree";
import { scenario } from "../store/current";
import { isYaml, textOf } from "../store/incoming";
import { attachment, baseName, fileNamed, withFiles, type Attachment } from "../store/scenario";
import { root, type Slot, type Writer } from "./slots";

/** The scenario up to the colon of the last key. */
function opening(path: Path): string {
  const rules = asText(at(root.value?.value, ["rules"]));
  const keys = path.map((key, depth) => `\n${"  ".repeat(depth)}${quoted(key)}:`);
  return `rules: ${rules}${keys.join("")}`;
}

function wrapped(path: Path, file: Attachment): string {
  const text = textOf(file)
    .replaceAll("\r\n", "\n")
    .replace(/^(---|\.\.\.) *$/gm, "");
  return `${opening(path)}\n${text.replace(/^(?=.)/gm, "  ".repeat(path.length))}`;
}

function unwrapped(path: Path, text: string): string {
  const indent = new RegExp(`^ {1,${2 * path.length}}`, "gm");
  return text.slice(opening(path).length + 1).replace(indent, "");
}

/** The library follows a new name only within one text. So that the scenario's references follow,
 * the entry stands in the file's place while it is renamed. */
function followingRenames(text: string, path: Path, file: Attachment, edits: Edit[]): string {
  const written = at(treeOfText(text), path);
  if (typeof written !== "string" || baseName(written) !== baseName(file.name)) {
    return text;
  }
  const renames = [...mapOf(treeIn(file, path)).keys()].flatMap((name) =>
    edits
      .filter((edit) => edit.kind === "rename" && edit.path === [...path, name].join("."))
      .flatMap((edit) => [
        setting(path, new Map([[name, mapOf(null)]])),
        edit,
        setting(path, written),
      ]),
  );
  return edited(text, renames);
}

function writerFor(path: Path, original: Attachment): Writer {
  return (before, edits) => {
    const file = fileNamed(before, original.name) ?? original;
    const text = unwrapped(path, edited(wrapped(path, file), edits));
    const own = followingRenames(before.text, path, file, edits);
    return withFiles({ ...before, text: own }, [attachment(file.name, text)]);
  };
}

export function namesSharedFile({ key, value }: Slot): boolean {
  return key["x-file"] === "yaml" && typeof value === "string" && isYaml(value);
}

const trees = new WeakMap<Attachment, Tree | undefined>();

function treeIn(file: Attachment, path: Path): Tree | undefined {
  if (!trees.has(file)) {
    const text = `${opening(path)} ${quoted(file.name)}`;
    const read = readTree({ name: "", text, files: [file] });
    trees.set(file, read instanceof Mistake ? undefined : at(read, ["x-files", file.name]));
  }
  return trees.get(file);
}

/** The slot as it is in the file that it names, if the page has that file and can read it. */
export function sharedFile(slot: Slot): Slot | undefined {
  const file = namesSharedFile(slot) ? fileNamed(scenario.value, asText(slot.value)) : undefined;
  const path = slot.changes ?? slot.path;
  const value = file && treeIn(file, path);
  return file && value instanceof Map
    ? { ...slot, path, value, stays: true, write: writerFor(path, file) }
    : undefined;
}
