// Where the cursor is in a scenario, judged from the text before it, which is seldom whole YAML.

export interface Place {
  /** The keys that it is under, from the top. */
  keys: string[];
  /** Whether the last of those keys takes a value here, and not further keys. */
  isValue: boolean;
  /** What has been typed of the key or the value. */
  typed: string;
}

interface Level {
  key?: string;
  /** A key of a block has an indent, and a bracket that is still open has none. */
  indent?: number;
  bracket?: string;
}

const TOKEN =
  /"(?:[^"\\\n]|\\.)*"|(?<![^\s{[,])'[^'\n]*'|(?<!\S)#.*|\n *(?:- +)?|:(?=\s|$)|[{}[\],]|[^]/g;

class Scanner {
  readonly levels: Level[] = [];
  typed = "";
  /** Whether a key of a block has been read on this line. */
  isAfterKey = false;

  private indent = 0;

  get bracket(): string | undefined {
    return this.levels.findLast(({ bracket }) => bracket)?.bracket;
  }

  take(token: string): void {
    if (token.startsWith("\n")) {
      this.startLine(token.length - 1);
    } else if (token === ":") {
      const key = this.typed.trim().replace(/^(["'])(.*)\1$/, "$2");
      this.levels.push({ key, indent: this.bracket ? undefined : this.indent });
      this.isAfterKey = true;
    } else if (token === "{" || token === "[") {
      this.levels.push({ bracket: token });
    } else if (this.bracket && "}],".includes(token)) {
      const opened = this.levels.findLastIndex(({ bracket }) => bracket);
      this.levels.length = opened + (token === "," ? 1 : 0);
    } else if (token !== "," && !token.startsWith("#")) {
      this.typed += token;
      return;
    }
    this.typed = "";
  }

  private startLine(indent: number): void {
    if (!this.bracket) {
      const closed = this.levels.findIndex((level) => (level.indent ?? 0) >= indent);
      this.levels.length = closed < 0 ? this.levels.length : closed;
      this.indent = indent;
      this.isAfterKey = false;
    }
  }
}

/** Undefined in a comment. */
export function placeAfter(text: string): Place | undefined {
  const scanner = new Scanner();
  const tokens = `\n${text}`.replace(/\n *(#.*)?(?=\n)/g, "").match(TOKEN) ?? [];
  tokens.forEach((token) => scanner.take(token));
  const { levels, bracket, isAfterKey, typed } = scanner;
  const isValue = bracket ? levels.at(-1)?.bracket !== "{" : isAfterKey;
  const keys = levels.flatMap(({ key }) => key ?? []);
  return tokens.at(-1)?.startsWith("#") ? undefined : { keys, isValue, typed: typed.trimStart() };
}
