// The user's scenarios in IndexedDB. Each is stored without its files' bytes, which are stored once
// under their own keys, so that typing never rewrites a bestiary.

import { createStore, getMany, promisifyRequest, type UseStore } from "idb-keyval";
import { withGamesUpgraded } from "./games";
import { newId, type Attachment, type Scenario } from "./scenario";
import { upgraded, VERSION } from "./upgrade";

/** What screens keep with a scenario, such as a game in progress. Undo leaves these alone. */
export type Extras = Partial<Record<string, string>>;

export interface Draft {
  id: string;
  scenario: Scenario;
  extras: Extras;
  /** Files that the extras refer to. */
  extraFiles?: Attachment[];
  /** Milliseconds since 1970. */
  saved: number;
  /** When it was put in the bin. */
  deleted?: number;
  /** What tells it from another draft of the same title. */
  note?: string;
}

export interface Stored extends Omit<Draft, "scenario" | "extraFiles"> {
  name: string;
  text: string;
  files: (Omit<Attachment, "bytes"> & { isExtra?: true })[];
  /** The tab that stored it. */
  writer: string;
  version?: number;
}

const THIS_TAB = newId();
const DRAFT = "draft:";
const FILE = "file:";
const BIN_MS = 30 * 24 * 60 * 60 * 1000;

let store: UseStore | undefined;

/** A browser may close the database without saying so, as Safari does in a tab that has been idle.
 * It is then opened again. */
const database: UseStore = async (mode, work) => {
  const open = (): UseStore => (store ??= createStore("warodds", "scenarios"));
  try {
    return await open()(mode, work);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "InvalidStateError")) {
      throw error;
    }
    store = undefined;
    return open()(mode, work);
  }
};

function keysFrom(prefix: string): IDBKeyRange {
  return IDBKeyRange.bound(prefix, `${prefix}\uFFFF`);
}

/** Runs `work` as one transaction, and resolves once that has been committed. */
function transact<Result>(work: (records: IDBObjectStore) => Promise<Result>): Promise<Result> {
  return database("readwrite", async (records) => {
    const [result] = await Promise.all([work(records), promisifyRequest(records.transaction)]);
    return result;
  });
}

function storedIn(records: IDBObjectStore): Promise<Stored[]> {
  return promisifyRequest(records.getAll(keysFrom(DRAFT)) as IDBRequest<Stored[]>);
}

function storedAs(records: IDBObjectStore, id: string): Promise<Stored | undefined> {
  return promisifyRequest(records.get(DRAFT + id) as IDBRequest<Stored | undefined>);
}

export function filesOf({ scenario, extraFiles = [] }: Draft): Attachment[] {
  return [...scenario.files, ...extraFiles];
}

export function asStored({ scenario, extraFiles = [], ...rest }: Draft): Stored {
  const files = [
    ...scenario.files.map(({ id, name }) => ({ id, name })),
    ...extraFiles.map(({ id, name }) => ({ id, name, isExtra: true as const })),
  ];
  const { name, text } = scenario;
  return { ...rest, name, text, files, writer: THIS_TAB, version: VERSION };
}

export function withBytes(stored: Stored, bytes: (Uint8Array | undefined)[]): Draft {
  const { id, name, text, extras, saved, deleted, note } = stored;
  const filesWhere = (areExtra: boolean): Attachment[] =>
    stored.files.flatMap(({ isExtra = false, ...file }, index) =>
      bytes[index] && isExtra === areExtra ? [{ ...file, bytes: bytes[index] }] : [],
    );
  const scenario = upgraded({ name, text, files: filesWhere(false) }, stored.version);
  const extraFiles = filesWhere(true);
  return withGamesUpgraded({ id, scenario, extras, extraFiles, saved, deleted, note });
}

/** The newest first. */
export async function allStored(): Promise<Stored[]> {
  return (await database("readonly", storedIn)).sort((a, b) => b.saved - a.saved);
}

export async function load(stored: Stored): Promise<Draft> {
  const keys = stored.files.map(({ id }) => FILE + id);
  return withBytes(stored, await getMany<Uint8Array | undefined>(keys, database));
}

/** `seen` is the `saved` of the last version that this tab took from another. A version that it has
 * not seen is never overwritten: that becomes a draft of its own, and the result is true. */
export function save(draft: Draft, seen?: number): Promise<boolean> {
  return transact(async (records) => {
    const old = await storedAs(records, draft.id);
    const clashes = old !== undefined && old.writer !== THIS_TAB && old.saved !== seen;
    if (clashes) {
      const id = newId();
      records.put({ ...old, id, note: "from another tab" }, DRAFT + id);
    }
    for (const { id, bytes } of filesOf(draft)) {
      if ((await promisifyRequest(records.count(FILE + id))) === 0) {
        records.put(bytes.slice(), FILE + id);
      }
    }
    records.put(asStored(draft), DRAFT + draft.id);
    return clashes;
  });
}

/** Puts a draft in the bin, or with undefined takes it out. */
export function markDeleted(id: string, deleted: number | undefined): Promise<void> {
  return transact(async (records) => {
    const old = await storedAs(records, id);
    if (old) {
      records.put({ ...old, deleted }, DRAFT + id);
    }
  });
}

/** Removes what was put in the bin before this time, and every file that no draft uses. */
export function emptyBin(before = Date.now() - BIN_MS): Promise<void> {
  return transact(async (records) => {
    const used = new Set<IDBValidKey>();
    for (const { id, deleted, files } of await storedIn(records)) {
      if (deleted !== undefined && deleted <= before) {
        records.delete(DRAFT + id);
      } else {
        files.forEach((file) => used.add(FILE + file.id));
      }
    }
    const files = await promisifyRequest(records.getAllKeys(keysFrom(FILE)));
    files.filter((key) => !used.has(key)).forEach((key) => records.delete(key));
  });
}
