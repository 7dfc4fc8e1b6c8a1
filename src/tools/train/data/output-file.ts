import { extname } from "node:path";
import { InputError } from "../../../base/errors.ts";
import { BLACK } from "../../../shogi/pieces.ts";
import { parseSfen } from "../../../shogi/sfen.ts";
import { fileError } from "../../../node/files.ts";
import { type FileKind } from "../../../node/output.ts";
import { Draft } from "../../../node/safe-write.ts";
import { type Result, type StoredGame, UNSCORED } from "./game.ts";
import { frameGame, gameFileHeader, isDerivedGameFile } from "./game-file.ts";
import { decodeRecord, encodeRecord, RECORD_BYTES } from "./psv.ts";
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

/** What an output of each format may replace unasked, besides an input. */
export const DATA_FILES: Record<Format, FileKind> = {
  games: { name: "a game file made by `tsubame data`", matches: isDerivedGameFile },
  psv: {
    name: "a file of training records",
    matches: (start, size) => size % RECORD_BYTES === 0 && Boolean(decodeRecord(start.subarray(0, RECORD_BYTES))),
  },
};

/** Collects small writes into large ones. */
export class BlockWriter {
  private pending: Uint8Array[] = [];
  private pendingBytes = 0;

  constructor(private readonly writeBlock: (block: Uint8Array) => void) {}

  write(bytes: Uint8Array): void {
    this.pending.push(bytes);
    if ((this.pendingBytes += bytes.length) >= BLOCK_BYTES) this.flush();
  }

  flush(): void {
    this.writeBlock(Buffer.concat(this.pending));
    this.pending = [];
    this.pendingBytes = 0;
  }
}

/** Lets `fill` write a data file that takes the place of `path` only when it is whole. So `path` may be an input too. */
export async function writeDataFile(
  path: string,
  tool: string,
  fill: (writer: BlockWriter) => void | Promise<void>,
): Promise<void> {
  const draft = new Draft(path);
  try {
    const writer = new BlockWriter((block) => draft.write(block));
    if (formatOfName(path) === "games") writer.write(gameFileHeader({ tool }));
    await fill(writer);
    writer.flush();
    draft.commit();
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? fileError("write", path, error) : error;
  } finally {
    draft.discard();
  }
}
