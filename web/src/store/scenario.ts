// A scenario with the files that it draws on.

export interface Attachment {
  /** Stands for these bytes, so that they are stored once however many scenarios use them. */
  id: string;
  name: string;
  bytes: Uint8Array;
}

export interface Scenario {
  /** The file's name, as in messages and downloads. */
  name: string;
  text: string;
  files: Attachment[];
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function attachment(name: string, contents: Uint8Array | string): Attachment {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  return { id: newId(), name, bytes };
}

export function sameFile(a: Attachment, b: Attachment | undefined): boolean {
  return (
    a.name === b?.name &&
    a.bytes.length === b.bytes.length &&
    (a.id === b.id || a.bytes.every((byte, index) => byte === b.bytes[index]))
  );
}

export function sameScenario(a: Scenario, b: Scenario): boolean {
  return (
    a.name === b.name &&
    a.text === b.text &&
    a.files.length === b.files.length &&
    a.files.every((file, index) => sameFile(file, b.files[index]))
  );
}

/** The scenario with these files too, each in place of any that has its name. */
export function withFiles(scenario: Scenario, files: Attachment[]): Scenario {
  const kept = scenario.files.filter((old) => !files.some((file) => file.name === old.name));
  return { ...scenario, files: [...kept, ...files] };
}

export function baseName(path: string): string {
  return path.replace(/.*[/\\]/, "");
}

/** The name without its extension. */
export function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

/** "army.xlsx#Orcs" gives "army.xlsx". */
export function withoutSheet(written: string): string {
  return written.replace(/(\.xls[xm])#.*/i, "$1");
}

/** The file that a scenario means by this path. A browser is not told a file's folder. */
export function fileNamed({ files }: Scenario, written: string): Attachment | undefined {
  const path = withoutSheet(written);
  return (
    files.find(({ name }) => name === path) ??
    files.find(({ name }) => baseName(name) === baseName(path))
  );
}

/** "The keep at dawn" gives "the-keep-at-dawn". */
export function slug(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["battle"];
  return words.slice(0, 12).join("-");
}
