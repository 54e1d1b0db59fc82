// Files in from the user's disk, and back out to it.

import { strFromU8, strToU8, zipSync } from "fflate";
import { make } from "./dom";
import type { Attachment, Scenario } from "./scenario";

const MOST_MEGABYTES = 16;
const TABLE = /\.(csv|tsv|tab)$/i;
const WORKBOOK = /\.(xlsx?|xlsm|ods|numbers)$/i;

export interface Opened {
  scenario?: Scenario;
  files: Attachment[];
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MOST_MEGABYTES << 20) {
    throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB, the most that this page opens.`);
  }
  if (WORKBOOK.test(file.name)) {
    throw new Error(`${file.name} is a workbook. Save the sheet as CSV, and open that.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

/** The encodings that libyaml takes: UTF-16 with a byte-order mark, or else UTF-8. */
async function readScenario(file: File): Promise<Scenario> {
  const bytes = await bytesOf(file);
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return { name: file.name, text, files: [] };
  } catch {
    throw new Error(`${file.name} is not plain UTF-8 text. Save it as UTF-8, and open it again.`);
  }
}

async function readAttachment(file: File): Promise<Attachment> {
  return { name: file.name, bytes: strFromU8(await bytesOf(file), true) };
}

/** A .txt file may be either: spreadsheets save tab-separated text under that name. */
function isScenarioFile(file: File, all: File[], currentText: string): boolean {
  const isYaml = ({ name }: File): boolean => /\.ya?ml$/i.test(name);
  return (
    isYaml(file) || !(TABLE.test(file.name) || all.some(isYaml) || currentText.includes(file.name))
  );
}

/** Sorts files into one scenario, at most, and its rosters. */
export async function readFiles(chosen: File[], currentText: string): Promise<Opened> {
  const [first, second] = chosen.filter((file) => isScenarioFile(file, chosen, currentText));
  if (first && second) {
    throw new Error(`Open one scenario at a time, not both ${first.name} and ${second.name}.`);
  }
  const files = await Promise.all(chosen.filter((file) => file !== first).map(readAttachment));
  return { scenario: first && (await readScenario(first)), files };
}

export function download(name: string, contents: string | Uint8Array): void {
  const blob = new Blob([contents as BlobPart], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadAttachment({ name, bytes }: Attachment): void {
  download(name.replace(/.*\//, ""), strToU8(bytes, true));
}

export function downloadTables(name: string, csv: Record<string, string>): void {
  const files = Object.entries(csv).map(
    ([table, text]) => [`${table}.csv`, strToU8(text)] as const,
  );
  download(name, zipSync(Object.fromEntries(files)));
}

/** Takes files dropped anywhere, ahead of the editor, which would paste their text. */
export function acceptDrops(open: (files: File[]) => void): void {
  const onDrag = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", event.type === "dragover");
      if (event.type === "drop") {
        open([...event.dataTransfer.files]);
      }
    }
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, onDrag, { capture: true });
  }
}
