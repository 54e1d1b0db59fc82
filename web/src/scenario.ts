// A scenario with the files that it draws on, in a form that JSON can hold.

export interface Attachment {
  name: string;
  /** One character for each byte: only the library knows a CSV file's encoding. */
  bytes: string;
}

export interface Scenario {
  /** The file's name, as in messages and downloads. */
  name: string;
  text: string;
  files: Attachment[];
}

export function hasStrings<Key extends string>(
  value: unknown,
  ...keys: Key[]
): value is Record<Key, string> & Record<string, unknown> {
  const fields = Object(value) as Record<string, unknown>;
  return keys.every((key) => typeof fields[key] === "string");
}

/** For what comes from a link or from storage. */
export function isScenario(value: unknown): value is Scenario {
  return (
    hasStrings(value, "name", "text") &&
    Array.isArray(value.files) &&
    value.files.every((file) => hasStrings(file, "name", "bytes"))
  );
}

export function sameScenario(a: Scenario, b: Scenario): boolean {
  return (
    a.name === b.name && a.text === b.text && JSON.stringify(a.files) === JSON.stringify(b.files)
  );
}

/** The scenario with these files too, each in place of any that has its name. */
export function withFiles(scenario: Scenario, files: Attachment[]): Scenario {
  const kept = scenario.files.filter((old) => !files.some((file) => file.name === old.name));
  return { ...scenario, files: [...kept, ...files] };
}

/** The name without its extension. */
export function stem(scenario: Scenario): string {
  return scenario.name.replace(/\.[^.]*$/, "");
}
