// Files out to the user's disk, and in from it.

import { strToU8, zipSync } from "fflate";

export function download(name: string, contents: string | Uint8Array): void {
  const blob = new Blob([contents as BlobPart], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A zip with NAME.EXTENSION for each of `texts`. */
export function downloadZip(name: string, texts: Record<string, string>, extension: string): void {
  const files = Object.entries(texts).map(
    ([stem, text]) => [`${stem}.${extension}`, strToU8(text)] as const,
  );
  download(name, zipSync(Object.fromEntries(files)));
}

/** Empty if the user thinks better of it. */
export function chooseFiles(multiple = false): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Where the browser will not copy, the user is given the text to copy himself. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt("Copy this:", text);
    return false;
  }
}
