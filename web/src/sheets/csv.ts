// The text of a scenario's sheets. The library reads them; this writes them.

import { decode, encode } from "../library/encodings";
import { asText, treeOfText } from "../library/tree";
import { attachment, type Attachment, type Scenario } from "../store/scenario";

export function csvOf(rows: string[][], separator = ",", lineEnd = "\n"): string {
  const cellOf = (text: string): string =>
    /["\r\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  return rows.map((row) => row.map(cellOf).join(separator) + lineEnd).join("");
}

function hasUtf8Mark(bytes: Uint8Array): boolean {
  return bytes.subarray(0, 3).join() === "239,187,191";
}

/** As in the library, UTF-8's byte-order mark overrules the scenario. */
function encodingOf(scenario: Scenario, bytes: Uint8Array): string {
  return (!hasUtf8Mark(bytes) && asText(treeOfText(scenario.text).get("encoding"))) || "utf-8";
}

/** Undefined if the file is not in the scenario's encoding. */
export function sheetText(scenario: Scenario, { bytes }: Attachment): string | undefined {
  try {
    const { result, isWhole } = decode(encodingOf(scenario, bytes), bytes);
    return isWhole ? result : undefined;
  } catch {
    return undefined;
  }
}

/** The file with this text, in the encoding and with the byte-order mark that it had. */
export function sheetFile(
  scenario: Scenario,
  { name, bytes }: Attachment,
  text: string,
): Attachment {
  const encoding = encodingOf(scenario, bytes);
  const mark = hasUtf8Mark(bytes) ? "\uFEFF" : "";
  const { result, isWhole } = encode(encoding, mark + text);
  if (!isWhole) {
    throw new Error(`this scenario's sheets are in ${encoding}, which lacks one of these letters`);
  }
  return attachment(name, result);
}
