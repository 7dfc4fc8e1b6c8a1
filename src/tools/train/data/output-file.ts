import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { extname } from "node:path";
import { InputError } from "../../../base/errors.ts";
import { BLACK } from "../../../shogi/pieces.ts";
import { parseSfen } from "../../../shogi/sfen.ts";
import { fileError } from "../../../node/files.ts";
import { type Result, type StoredGame, UNSCORED } from "./game.ts";
import { frameGame, gameFileHeader } from "./game-file.ts";
import { encodeRecord } from "./psv.ts";
import type { Format } from "./sources.ts";

const BLOCK_BYTES = 2 ** 18;

export function formatOfName(path: string): Format {
  const extension = extname(path).toLowerCase();
  if (extension === ".games") return "games";
  if (extension === ".psv" || extension === ".bin") return "psv";
  throw new InputError(`cannot tell the format of ${path}: its name must end in .games, .psv or .bin`);
}

/** The bytes of a game from `readAs(format)`. */
export function encodeAs(format: Format, game: StoredGame): Buffer {
  if (format === "games") return frameGame(game);
  const setup = parseSfen(game.sfen);
  const result = (setup.side === BLACK ? game.result : -game.result) as Result;
  return encodeRecord(setup, { score: game.scores[0]!, move: game.moves[0]!, result });
}

export function countScored({ scores }: StoredGame): number {
  return scores.filter((score) => score !== UNSCORED).length;
}

/** Collects small writes into large ones. */
export class BlockWriter {
  private readonly descriptor: number;
  private pending: Uint8Array[] = [];
  private pendingBytes = 0;

  constructor(path: string) {
    this.descriptor = openSync(path, "w");
  }

  write(bytes: Uint8Array): void {
    this.pending.push(bytes);
    if ((this.pendingBytes += bytes.length) >= BLOCK_BYTES) this.flush();
  }

  flush(toDisk = false): void {
    writeFileSync(this.descriptor, Buffer.concat(this.pending));
    if (toDisk) fsyncSync(this.descriptor);
    this.pending = [];
    this.pendingBytes = 0;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** Lets `fill` write a data file beside `path`, and renames it only when it is whole. So `path` may be an input too. */
export async function writeDataFile(
  path: string,
  tool: string,
  fill: (writer: BlockWriter) => void | Promise<void>,
): Promise<void> {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    const writer = new BlockWriter(temporary);
    try {
      if (formatOfName(path) === "games") writer.write(gameFileHeader({ tool }));
      await fill(writer);
      writer.flush(true);
    } finally {
      writer.close();
    }
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw (error as NodeJS.ErrnoException).syscall ? fileError("write", path, error) : error;
  }
}
