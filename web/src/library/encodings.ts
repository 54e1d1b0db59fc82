// Text in the encoding that a scenario names, by the browser's own tables. Both functions throw a
// RangeError for an encoding that the browser does not know.

/** Names that iconv knows, and browsers know otherwise. */
const OTHER_NAMES: Partial<Record<string, string>> = {
  cp874: "windows-874",
  cp932: "shift_jis",
  cp936: "gbk",
  cp949: "euc-kr",
  cp950: "big5",
  macroman: "macintosh",
  utf16: "utf-16",
};

export interface Converted<Result> {
  result: Result;
  /** If not, the result ends where the first byte or character could not be converted. */
  isWhole: boolean;
}

function labelOf(encoding: string): string {
  return OTHER_NAMES[encoding.toLowerCase()] ?? encoding.toLowerCase();
}

export function decode(encoding: string, bytes: Uint8Array): Converted<string> {
  const label =
    labelOf(encoding) === "utf-16" && bytes[0] === 0xfe ? "utf-16be" : labelOf(encoding);
  const strict = new TextDecoder(label, { fatal: true });
  try {
    return { result: strict.decode(bytes), isWhole: true };
  } catch {
    return {
      result: new TextDecoder(label).decode(bytes).replace(/\uFFFD.*/s, ""),
      isWhole: false,
    };
  }
}

const codeTables = new Map<string, Map<string, number[]>>();

/** Browsers write only UTF-8, so this reads every code of one or two bytes to learn the way back. */
function codesOf(decoder: TextDecoder): Map<string, number[]> {
  const codes = codeTables.get(decoder.encoding) ?? new Map<string, number[]>();
  const learn = (code: number[]): boolean => {
    const character = decoder.decode(Uint8Array.from(code));
    const isOne = character.length === 1 && character !== "\uFFFD";
    if (isOne && !codes.has(character)) {
      codes.set(character, code);
    }
    return isOne;
  };
  const bytes = [...Array(256).keys()];
  for (const first of codes.size > 0 ? [] : bytes.filter((byte) => !learn([byte]))) {
    bytes.forEach((second) => learn([first, second]));
  }
  codeTables.set(decoder.encoding, codes);
  return codes;
}

function asUtf16(text: string, isLittleEndian: boolean): Uint8Array {
  const units = new DataView(new ArrayBuffer(2 * text.length));
  for (let index = 0; index < text.length; index++) {
    units.setUint16(2 * index, text.charCodeAt(index), isLittleEndian);
  }
  return new Uint8Array(units.buffer);
}

export function encode(encoding: string, text: string): Converted<Uint8Array> {
  const decoder = new TextDecoder(labelOf(encoding));
  if (decoder.encoding === "utf-8") {
    return { result: new TextEncoder().encode(text), isWhole: true };
  }
  if (decoder.encoding.startsWith("utf-16")) {
    const mark = labelOf(encoding) === "utf-16" ? "\uFEFF" : "";
    return { result: asUtf16(mark + text, decoder.encoding === "utf-16le"), isWhole: true };
  }
  const table = codesOf(decoder);
  const codes = Array.from(text, (character) => table.get(character));
  const end = codes.indexOf(undefined);
  const known = end < 0 ? codes : codes.slice(0, end);
  return { result: Uint8Array.from(known.flatMap((code) => code ?? [])), isWhole: end < 0 };
}
