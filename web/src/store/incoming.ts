// Files from the user's disk, sorted into what they are.

import { strToU8, unzipSync, type Unzipped } from "fflate";
import { treeOfText } from "../library/tree";
import { namesFile } from "./archive";
import { attachment, baseName, type Attachment, type Scenario } from "./scenario";

const MOST_MEGABYTES = 64;
const SHEET = /\.(csv|tsv|tab|json|xls[xm])$/i;
const OTHER_MEDIA = /\.(png|jpe?g|gif|webp|svg|pdf|docx?|rtf|html?)$/i;
const OTHER_WORKBOOK = /\.(xls|xlsb|ods|numbers)$/i;

function refuseIfLarge(name: string, size: number): void {
  if (size > MOST_MEGABYTES << 20) {
    throw new Error(`${name} is over ${MOST_MEGABYTES} MB, the most that this page opens.`);
  }
}

export async function readFile(file: File): Promise<Attachment> {
  refuseIfLarge(file.name, file.size);
  if (OTHER_WORKBOOK.test(file.name)) {
    throw new Error(`This page cannot read ${file.name}. Save it as .xlsx or CSV, and open that.`);
  }
  return attachment(file.name.normalize(), new Uint8Array(await file.arrayBuffer()));
}

/** The upper half of code page 850, in which Windows writes the names in a zip. */
const DOS_LETTERS =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\xAD±‗¾¶§÷¸°¨·¹³²■\xA0";

/** A zip need not say how its names are encoded, and fflate then gives a character for each byte.
 * macOS writes an accent apart from its letter. */
function nameInZip(raw: string): string {
  const path = raw.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
  try {
    const isBytes = !/[\u0100-\uFFFF]/.test(path);
    const utf8 = new TextDecoder("utf-8", { fatal: true });
    return (isBytes ? utf8.decode(strToU8(path, true)) : path).normalize();
  } catch {
    const isDos = /[\x80-\xA0\xA2-\xA5]/.test(path);
    return path.replace(/[\x80-\xFF]/g, (byte) =>
      isDos ? DOS_LETTERS.charAt(byte.charCodeAt(0) - 0x80) : byte,
    );
  }
}

/** Without folders, and without the hidden files that some systems add. */
export function unzip({ name, bytes }: Attachment): Unzipped {
  try {
    const entries = unzipSync(bytes, {
      filter: (entry) => {
        refuseIfLarge(entry.name, entry.originalSize);
        return !/\/$|^__MACOSX|(^|\/)(\.[^.]|Thumbs\.db|desktop\.ini)/.test(nameInZip(entry.name));
      },
    });
    return Object.fromEntries(Object.entries(entries).map(([raw, file]) => [nameInZip(raw), file]));
  } catch (error) {
    throw error instanceof Error && "code" in error ? new Error(`${name} is damaged.`) : error;
  }
}

/** The encodings that libyaml takes: UTF-16 with a byte-order mark, or else UTF-8. */
export function textOf({ name, bytes }: Attachment): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not plain UTF-8 text. Save it as UTF-8, and open it again.`);
  }
}

/** Text has no zero byte, unless it is UTF-16. A workbook is a zip. */
export function refuseUnlessSheetOrText({ name, bytes }: Attachment): void {
  const mayHaveZeros =
    ["255,254", "254,255"].includes(bytes.subarray(0, 2).join()) || SHEET.test(name);
  if (OTHER_MEDIA.test(name) || (!mayHaveZeros && bytes.subarray(0, 4096).includes(0))) {
    throw new Error(`${name} is not a scenario, a spreadsheet, a monster list or a party file.`);
  }
}

export function isYaml(name: string): boolean {
  return /\.ya?ml$/i.test(name);
}

/** JSON is a monster list unless it has armies. A YAML file that has other keys but not these is a
 * party's. A .txt file may be a scenario or a sheet, since spreadsheets save tab-separated text
 * under that name. */
function isScenario(file: Attachment): boolean {
  if (/\.json$/i.test(file.name)) {
    const text = new TextDecoder().decode(file.bytes);
    return text.includes('"armies"') && treeOfText(text).has("armies");
  }
  if (SHEET.test(file.name)) {
    return false;
  }
  const tree = treeOfText(isYaml(file.name) ? textOf(file) : new TextDecoder().decode(file.bytes));
  const hasOurKeys = ["rules", "armies", "title"].some((key) => tree.has(key));
  return hasOurKeys || (isYaml(file.name) && tree.size === 0);
}

function withItsFiles(file: Attachment, others: Attachment[], isAlone: boolean): Scenario {
  const text = textOf(file);
  const folder = file.name.slice(0, -baseName(file.name).length);
  const files = others
    .filter((other) => isAlone || namesFile(text, other))
    .map((other) => {
      const name = other.name.slice(other.name.startsWith(folder) ? folder.length : 0);
      const decomposed = name.normalize("NFD");
      return { ...other, name: text.includes(baseName(decomposed)) ? decomposed : name };
    });
  return { name: baseName(file.name), text, files };
}

/** A single scenario takes all the other files; of several, each takes those that it names. */
export function scenariosAmong(files: Attachment[]): Scenario[] {
  const scenarios = files.filter(isScenario);
  const others = files.filter((file) => !scenarios.includes(file));
  return scenarios.map((file) => withItsFiles(file, others, scenarios.length === 1));
}
