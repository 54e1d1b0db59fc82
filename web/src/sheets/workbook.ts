// An Excel workbook as CSV, which is what the library reads.

import readWorkbook from "read-excel-file/universal";
import type { Attachment } from "../store/scenario";
import { csvOf } from "./csv";

export interface Sheet {
  title: string;
  csv: string;
}

export function isWorkbook({ name }: Attachment): boolean {
  return /\.xls[xm]$/i.test(name);
}

/** A CR that Excel made into a date stays a date, for the library to refuse. */
function cellText(cell: unknown): string {
  if (cell instanceof Date) {
    return cell.toISOString().slice(0, 10);
  }
  return typeof cell === "number"
    ? String(Number(cell.toPrecision(15)))
    : typeof cell === "string" || typeof cell === "boolean"
      ? String(cell)
      : "";
}

/** Those that are not empty. */
export async function sheetsOf({ name, bytes }: Attachment): Promise<Sheet[]> {
  const sheets = await readWorkbook(bytes.slice().buffer).catch(() => {
    throw new Error(`${name} cannot be read as a workbook. Save the sheet as CSV, and open that.`);
  });
  return sheets
    .filter(({ data }) => data.length > 0)
    .map(({ sheet, data }) => ({ title: sheet, csv: csvOf(data.map((row) => row.map(cellText))) }));
}
