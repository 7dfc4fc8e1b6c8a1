// All the games, their analyses and the problems with their schedule, in one gzipped file.
import { InputError } from "../../src/base/errors.ts";
import { at, type Notice } from "../../src/base/notice.ts";
import { RECORD_FAULTS } from "../../src/records/faults.ts";
import {
  BACKUP_FAULTS,
  BACKUP_HEADER,
  type BackupLine,
  readBackupLine,
  type Restored,
} from "../model/backup-format.ts";
import { choosePlayer, entries, player } from "./catalogue.ts";
import { database } from "./database.ts";
import { unsaved } from "./outbox.ts";

export type { Restored };

const SIGNATURE = `{"format":"${BACKUP_HEADER.format}"`;
const GZIP_MAGIC = [0x1f, 0x8b];
const MAX_LINE_LENGTH = 2 ** 26;

/** With the records that could not be stored, which is when a backup matters most. */
async function* backupLines(): AsyncGenerator<object> {
  const [stored, waiting] = [entries.value, [...unsaved.values()]];
  yield { ...BACKUP_HEADER, games: stored.length + waiting.length, player: player.value };
  for (const { id, savedAt, isQueued, mined } of stored) {
    const open = await database();
    const [snapshot, analysis, drills] = await Promise.all([
      open.get("records", id),
      open.get("analyses", id),
      open.getAllFromIndex("drills", "gameId", id),
    ]);
    if (!snapshot) throw new Error("a game was deleted meanwhile");
    yield { savedAt, isQueued, mined, snapshot, analysis, drills } satisfies BackupLine;
  }
  for (const snapshot of waiting)
    yield { savedAt: Date.now(), isQueued: false, mined: [], snapshot, drills: [] } satisfies BackupLine;
}

export function makeBackup(): Promise<Blob> {
  const lines = backupLines();
  const stream = new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await lines.next();
      if (done) controller.close();
      else controller.enqueue(new TextEncoder().encode(`${JSON.stringify(value)}\n`));
    },
  });
  return new Response(stream.pipeThrough(new CompressionStream("gzip"))).blob();
}

/** Safari unpacks a download by itself. */
async function textOf(file: File): Promise<ReadableStreamDefaultReader<string>> {
  const start = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isPacked = GZIP_MAGIC.every((byte, index) => start[index] === byte);
  const bytes = isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  return bytes.pipeThrough(new TextDecoderStream()).getReader();
}

/** It ends early where the file is damaged. */
async function nextText(reader: ReadableStreamDefaultReader<string>): Promise<string | undefined> {
  return (await reader.read().catch(() => undefined))?.value;
}

export async function isBackup(file: File): Promise<boolean> {
  const reader = await textOf(file);
  const start = await nextText(reader);
  reader.cancel().catch(() => undefined);
  return start?.startsWith(SIGNATURE) ?? false;
}

async function* linesOf(file: File): AsyncGenerator<string> {
  const reader = await textOf(file);
  let rest = "";
  for (let text; rest.length < MAX_LINE_LENGTH && (text = await nextText(reader)) !== undefined;) {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
  if (rest.trim()) yield rest;
}

export async function* readBackup(file: File): AsyncGenerator<Restored | Notice> {
  const lines = linesOf(file);
  const header = JSON.parse(String((await lines.next()).value)) as { version: number; games: number; player?: unknown };
  if (header.version !== BACKUP_HEADER.version) throw new InputError(BACKUP_FAULTS.newerBackup());
  if (typeof header.player === "string" && player.value === undefined) choosePlayer(header.player);
  let count = 0;
  for await (const line of lines) {
    count++;
    try {
      yield readBackupLine(line);
    } catch {
      yield at(RECORD_FAULTS.game(count), BACKUP_FAULTS.damagedGame());
    }
  }
  if (count < header.games) yield BACKUP_FAULTS.backupCutOff(count, header.games);
}
