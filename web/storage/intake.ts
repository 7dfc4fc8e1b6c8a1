// Many games at once: from record files, or from a backup.
import { signal } from "@preact/signals";
import { InputError, noticeOf } from "../../src/base/errors.ts";
import { at, type Notice } from "../../src/base/notice.ts";
import { RECORD_FAULTS } from "../../src/records/faults.ts";
import { eachRecord, looksLikeRecord, MAX_RECORD_BYTES, RECORD_EXTENSIONS } from "../../src/records/read-record.ts";
import { type Filed, fileStudy } from "../model/entries.ts";
import { newId } from "../model/filing.ts";
import { takeAnalysisFromComments } from "../model/stored-analysis.ts";
import { isBackup, readBackup, type Restored } from "./backup.ts";
import { change, storageTrouble } from "./catalogue.ts";
import type { Tables } from "./database.ts";

/** Games are stored in lots of this much work, and the page is drawn in between. */
const LOT_MS = 80;

export interface Intake {
  files: number;
  filesDone: number;
  added: number;
  repeated: number;
  skipped: Notice[];
}

/** The one that is running, or the last. */
export const intake = signal<Intake | undefined>();

type Arrival = Filed & Partial<Restored>;

async function* arrivalsOf(file: File): AsyncGenerator<Arrival | Notice> {
  if (await isBackup(file)) return yield* readBackup(file);
  const isNamedAsRecord = RECORD_EXTENSIONS.test(/\.[^.]*$/.exec(file.name)?.[0] ?? "");
  if (file.size > MAX_RECORD_BYTES) throw new InputError(RECORD_FAULTS.tooLarge(MAX_RECORD_BYTES / 2 ** 20));
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isNamedAsRecord && !looksLikeRecord(bytes)) throw new InputError(RECORD_FAULTS.notRecord());
  for (const game of eachRecord(bytes)) {
    if (game instanceof InputError) yield noticeOf(game);
    else {
      takeAnalysisFromComments(game.record);
      const { snapshot, entry } = fileStudy({ record: game.record, remarks: game.remarks, game: undefined });
      yield { snapshot, entry: { ...entry, isQueued: true } };
    }
  }
}

/** A file's game is new unless it is there in any form. A backup's is new unless it is there exactly. */
async function admit(tables: Tables, { snapshot, entry, analysis, drills }: Arrival): Promise<[string, boolean]> {
  const sameGames = await tables.entries.index("identity").getAll(entry.identity);
  const old = sameGames.find(({ revision }) => !drills || revision === entry.revision);
  const id = old?.id ?? newId();
  if (!old) await tables.records.put(snapshot, id);
  if (analysis && !old?.digest) await tables.analyses.put(analysis, id);
  const mined = [...new Set([...entry.mined, ...(old?.mined ?? [])])];
  const isQueued = entry.isQueued || old?.isQueued === true;
  await tables.entries.put({ ...entry, ...old, id, isQueued, mined, digest: old?.digest ?? entry.digest });
  for (const drill of drills ?? []) {
    const known = await tables.drills.get(drill.problem.sfen);
    if (!known || known.card.reps < drill.card.reps) await tables.drills.put({ ...drill, gameId: known?.gameId ?? id });
  }
  return [id, !old];
}

async function run(files: File[]): Promise<void> {
  const tally: Intake = { files: files.length, filesDone: 0, added: 0, repeated: 0, skipped: [] };
  const lot: Arrival[] = [];
  let lotBegan = performance.now();
  async function storeLot(): Promise<void> {
    const results: [string, boolean][] = [];
    await change(async (tables) => {
      for (const arrival of lot.splice(0)) results.push(await admit(tables, arrival));
      return results.map(([id]) => id);
    });
    for (const [, isNew] of results) tally[isNew ? "added" : "repeated"]++;
    intake.value = { ...tally };
    lotBegan = performance.now();
  }
  intake.value = { ...tally };
  storageTrouble.value = undefined;
  // Otherwise a browser that is short of space may clear the games unasked.
  void navigator.storage?.persist?.().catch(() => undefined);
  for (const file of files) {
    try {
      for await (const arrival of arrivalsOf(file)) {
        if ("code" in arrival) tally.skipped.push(at(file.name, arrival));
        else lot.push(arrival);
        if (performance.now() - lotBegan > LOT_MS) await storeLot();
      }
    } catch (error) {
      if (storageTrouble.value) break;
      tally.skipped.push(at(file.name, noticeOf(error)));
    }
    tally.filesDone++;
  }
  await storeLot().catch(() => undefined);
  intake.value = { ...tally, filesDone: files.length };
}

let lastRun = Promise.resolve();

/** An unreadable file or game is named and skipped. Hidden files are left out. */
export function takeIn(files: File[]): Promise<void> {
  return (lastRun = lastRun.then(() => run(files.filter(({ name }) => !name.startsWith(".")))));
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  if (entry.name.startsWith(".")) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[][] = [];
  // A folder is listed a hundred names at a time.
  for (
    let children;
    (children = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))).length;
  )
    files.push(...(await Promise.all(children.map(filesUnder))));
  return files.flat();
}

/** With all that lies in its folders. Call it during the event: the browser empties the transfer afterwards. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const groups = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [file] : [];
  });
  return (await Promise.all(groups)).flat();
}
