// YaneuraOu's training records: a bare run of 40 bytes each.
import { InputError, withPlace } from "../../../base/errors.ts";
import type { Move } from "../../../shogi/move.ts";
import { PACKED_SFEN_BYTES, packSfen, unpackSfen } from "../../../shogi/packed-sfen.ts";
import type { Score } from "../../../shogi/score.ts";
import type { Setup } from "../../../shogi/setup.ts";
import { checkedResult, type Result } from "./game.ts";
import type { InputFile } from "./input-file.ts";

export const RECORD_BYTES = 40;
const SCORE_AT = PACKED_SFEN_BYTES;
const MOVE_AT = 34;
const PLY_AT = 36;
const RESULT_AT = 38;

/** Score and result are for the side to move. */
export interface Label {
  score: Score;
  move: Move;
  result: Result;
}

export function encodeRecord(setup: Setup, { score, move, result }: Label): Buffer {
  const record = Buffer.alloc(RECORD_BYTES);
  record.set(packSfen(setup));
  record.writeInt16LE(score, SCORE_AT);
  record.writeUInt16LE(move, MOVE_AT);
  record.writeUInt16LE(Math.min(setup.ply, 0xffff), PLY_AT);
  record.writeInt8(result, RESULT_AT);
  return record;
}

export function decodeRecord(record: Buffer): Label & { setup: Setup } {
  const setup = unpackSfen(record);
  setup.ply = Math.max(1, record.readUInt16LE(PLY_AT));
  const result = checkedResult(record.readInt8(RESULT_AT));
  return { setup, score: record.readInt16LE(SCORE_AT), move: record.readUInt16LE(MOVE_AT), result };
}

/** Runs `work`, and names the record in any InputError. `index` counts from 0. */
export function atRecord<T>(file: InputFile, index: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    return withPlace(`${file.path}: record ${index + 1} at byte ${index * RECORD_BYTES}`, () => {
      throw error;
    });
  }
}

export function countRecords({ path, size }: InputFile): number {
  const rest = size % RECORD_BYTES;
  if (rest === 0) return size / RECORD_BYTES;
  throw new InputError(
    `${path} is neither a game file nor whole ${RECORD_BYTES}-byte records: ${rest} bytes are left over at byte ${size - rest}. ` +
      "Game records and match files go through `tsubame data convert` first",
  );
}
