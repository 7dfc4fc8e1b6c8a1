// Books as chunks of a file. A book is never held whole as text, so its size is not bounded by the JavaScript heap.
import { InputError } from "../../../base/errors.ts";
import { packSfen } from "../../../shogi/packed-sfen.ts";
import { formatSfen } from "../../../shogi/sfen.ts";
import { withRoom } from "../arrays.ts";
import type { BookView } from "../entry.ts";
import { YBB_MAGIC } from "./book-file.ts";
import { DB_HEADER, formatMoveLine } from "./db-lines.ts";
import { HAS_DEPTHS, hasBothKings, HEADER, RECORD } from "./ybb.ts";

const CHUNK_LENGTH = 2 ** 16;
const YBB_MOVE_BYTES = 6;
const MAX_YBB_VALUE = 32767;
const MAX_YBB_PLY = 65535;

export interface DbLayout {
  /** In byte order of the SFENs, as lookups on the fly need. Otherwise the book's own order is kept. */
  isSorted: boolean;
  showsCounts: boolean;
}

function packedOf(book: BookView, index: number): Uint8Array {
  const setup = book.setupOf(index);
  if (hasBothKings(setup)) return packSfen(setup);
  throw new InputError(`the .ybb format cannot hold ${formatSfen(setup)}, which lacks a king`);
}

function inOrder(size: number): Uint32Array {
  return new Uint32Array(size).map((_, index) => index);
}

/** The indexes, ordered by byte strings that all differ and of which none begins another. */
function sortedBy(size: number, bytesOf: (index: number) => Uint8Array): Uint32Array {
  const starts = new Float64Array(size + 1);
  let pool = new Uint8Array(CHUNK_LENGTH);
  for (let index = 0; index < size; index++) {
    const bytes = bytesOf(index);
    starts[index + 1] = starts[index]! + bytes.length;
    pool = withRoom(pool, starts[index + 1]!);
    pool.set(bytes, starts[index]);
  }
  return inOrder(size).sort((a, b) => {
    for (let at = starts[a]!, other = starts[b]!; at < starts[a + 1]!; at++, other++)
      if (pool[at] !== pool[other]) return pool[at]! - pool[other]!;
    return 0;
  });
}

export function* dbChunks(book: BookView, { isSorted, showsCounts }: DbLayout): Generator<string> {
  const encoder = new TextEncoder();
  const scratch = new Uint8Array(256);
  const textOf = (index: number): Uint8Array =>
    scratch.subarray(0, encoder.encodeInto(formatSfen(book.setupOf(index)), scratch).written);
  let text = `${DB_HEADER}\n# NOE:${book.size}\n`;
  for (const index of isSorted ? sortedBy(book.size, textOf) : inOrder(book.size)) {
    text += `sfen ${formatSfen(book.setupOf(index))}\n`;
    for (const move of book.movesOf(index)) text += `${formatMoveLine(move, showsCounts)}\n`;
    if (text.length < CHUNK_LENGTH) continue;
    yield text;
    text = "";
  }
  yield text;
}

/** Gathers small records into chunks. */
class ChunkBuffer {
  private bytes = new Uint8Array(CHUNK_LENGTH);
  view = new DataView(this.bytes.buffer);
  length = 0;

  /** Returns the offset of `count` new bytes that begin with `head`. */
  reserve(count: number, head: ArrayLike<number> = []): number {
    this.bytes.set(head, this.length);
    return (this.length += count) - count;
  }

  /** What has gathered, if fewer than `room` bytes are left. */
  *flush(room: number): Generator<Uint8Array> {
    if (this.length + room <= CHUNK_LENGTH) return;
    yield this.bytes.subarray(0, this.length);
    this.bytes = new Uint8Array(CHUNK_LENGTH);
    this.view = new DataView(this.bytes.buffer);
    this.length = 0;
  }
}

/** The format has no room for replies and counts. */
export function* ybbChunks(book: BookView): Generator<Uint8Array> {
  const order = sortedBy(book.size, (index) => packedOf(book, index));
  const buffer = new ChunkBuffer();
  buffer.reserve(HEADER.bytes, new TextEncoder().encode(YBB_MAGIC));
  buffer.view.setBigUint64(HEADER.size, BigInt(book.size), true);
  buffer.view.setBigUint64(HEADER.flags, HAS_DEPTHS, true);
  let moveOffset = 0;
  for (const index of order) {
    yield* buffer.flush(RECORD.bytes);
    const moveCount = book.movesOf(index).length;
    const at = buffer.reserve(RECORD.bytes, packedOf(book, index));
    buffer.view.setBigUint64(at + RECORD.moveOffset, BigInt(moveOffset), true);
    buffer.view.setUint16(at + RECORD.ply, Math.min(book.setupOf(index).ply, MAX_YBB_PLY), true);
    buffer.view.setUint16(at + RECORD.moveCount, moveCount, true);
    moveOffset += moveCount * YBB_MOVE_BYTES;
  }
  for (const index of order) {
    const moves = book.movesOf(index);
    yield* buffer.flush(moves.length * YBB_MOVE_BYTES);
    for (const { move, value, depth } of moves) {
      const at = buffer.reserve(YBB_MOVE_BYTES);
      buffer.view.setUint16(at, move, true);
      buffer.view.setInt16(at + 2, Math.max(-MAX_YBB_VALUE, Math.min(value, MAX_YBB_VALUE)), true);
      buffer.view.setUint16(at + 4, depth, true);
    }
  }
  yield* buffer.flush(Infinity);
}
