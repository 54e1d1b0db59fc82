// Words and figures as people read them.

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** One of the library's causes as a sentence. One that starts with a file's name keeps its case. */
export function sentence(cause: string): string {
  const text = /^\S+\.\w/.test(cause) ? cause : capitalised(cause);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** For telling whether two names are the same to the library. */
export function loosely(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, " ");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Never 0% or 100% for what is not certain. */
export function percent(chance: number): string {
  const text = (chance * 100).toFixed(1);
  if (chance > 0 && chance < 1 && (text === "0.0" || text === "100.0")) {
    return chance < 0.5 ? "<0.1%" : ">99.9%";
  }
  return `${text}%`;
}

/** `time` is in milliseconds since 1970. */
export function dateAndTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
