// A scenario as plain JSON: what a link holds, and how version 0.1.0 stored its drafts.

import { strFromU8, strToU8 } from "fflate";
import { attachment, type Scenario } from "./scenario";
import { upgraded, VERSION } from "./upgrade";

export interface Packed {
  name: string;
  text: string;
  /** `bytes` has one character for each byte. */
  files: { name: string; bytes: string }[];
  version?: number;
}

export function hasStrings<Key extends string>(
  value: unknown,
  ...keys: Key[]
): value is Record<Key, string> & Record<string, unknown> {
  const fields = Object(value) as Record<string, unknown>;
  return keys.every((key) => typeof fields[key] === "string");
}

export function isPacked(value: unknown): value is Packed {
  return (
    hasStrings(value, "name", "text") &&
    Array.isArray(value.files) &&
    value.files.every((file) => hasStrings(file, "name", "bytes"))
  );
}

export function pack({ name, text, files }: Scenario): Packed {
  return {
    name,
    text,
    files: files.map((file) => ({ name: file.name, bytes: strFromU8(file.bytes, true) })),
    version: VERSION,
  };
}

export function unpack({ name, text, files, version }: Packed): Scenario {
  const attached = files.map((file) => attachment(file.name, strToU8(file.bytes, true)));
  return upgraded({ name, text, files: attached }, version);
}
