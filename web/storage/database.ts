// The tables in IndexedDB.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Evaluation } from "../../src/review/types.ts";
import type { Drill } from "../model/drills.ts";
import type { Entry } from "../model/entries.ts";
import type { Snapshot } from "../model/snapshot.ts";

const VERSION = 1;

/** All but `drills` go by the game's id. */
interface Schema extends DBSchema {
  entries: { key: string; value: Entry; indexes: { identity: string } };
  records: { key: string; value: Snapshot };
  /** Of the main line, from the background. They lie apart, so that they never collide with an edit of the record. */
  analyses: { key: string; value: Evaluation[] };
  /** By position. */
  drills: { key: string; value: Drill; indexes: { gameId: string } };
}

const TABLES = ["entries", "records", "analyses", "drills"] as const;
type Transaction = IDBPTransaction<Schema, typeof TABLES, "readwrite">;
export type Tables = ReturnType<typeof tablesOf>;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => void (opening = undefined);
  opening ??= openDB<Schema>("tsubame", VERSION, {
    upgrade(created) {
      created.createObjectStore("entries", { keyPath: "id" }).createIndex("identity", "identity");
      created.createObjectStore("records");
      created.createObjectStore("analyses");
      created.createObjectStore("drills", { keyPath: "problem.sfen" }).createIndex("gameId", "gameId");
    },
    // A newer page in another tab waits for this.
    blocking: () => void opening?.then((open) => open.close()).finally(forget),
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

function tablesOf(transaction: Transaction) {
  return {
    entries: transaction.objectStore("entries"),
    records: transaction.objectStore("records"),
    analyses: transaction.objectStore("analyses"),
    drills: transaction.objectStore("drills"),
  };
}

/** All of `work` is stored, or none. It may wait only for the tables. */
export async function transact<Result>(work: (tables: Tables) => Promise<Result>): Promise<Result> {
  const transaction = (await database()).transaction(TABLES, "readwrite");
  transaction.done.catch(() => undefined);
  try {
    const result = await work(tablesOf(transaction));
    await transaction.done;
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has failed by itself.
    }
    throw error;
  }
}
