// Apery's book: 16-byte records of a position's hash, a move, a count and a value, sorted by the hash.
import { InputError } from "../../../base/errors.ts";
import { HANDICAPS } from "../../../shogi/handicaps.ts";
import { DROP_FLAG, formatMove, type Move, NO_MOVE, originOf, PROMOTION_FLAG, targetOf } from "../../../shogi/move.ts";
import { GOLD, SQUARE_COUNT } from "../../../shogi/pieces.ts";
import type { Setup } from "../../../shogi/setup.ts";
import { START_SFEN } from "../../../shogi/sfen.ts";
import type { Board } from "../../../wasm/board.ts";
import type { Book } from "../book.ts";
import { type BookLookup, type BookMove, mergeMove } from "../entry.ts";
import { type AperyKey, aperyKey } from "./apery-key.ts";
import { type BookFile, bookFromBytes, SAMPLE_PLACES } from "./book-file.ts";
import type { ReadOptions } from "./db-reader.ts";

const RECORD = { bytes: 16, move: 8, count: 10, value: 12 };
const APERY_PROMOTION = 1 << 14;
const MAX_COPIED_BYTES = 2 ** 30;

/** Undefined if the bits are no move. */
function toMove(bits: number): Move | undefined {
  const [origin, target] = [originOf(bits), targetOf(bits)];
  if (bits >> 15 || target >= SQUARE_COUNT || origin === target || origin >= SQUARE_COUNT + GOLD) return undefined;
  if (origin >= SQUARE_COUNT) return DROP_FLAG | ((origin - SQUARE_COUNT + 1) << 7) | target;
  return (bits & APERY_PROMOTION ? PROMOTION_FLAG : 0) | (origin << 7) | target;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const keyOf = (record: DataView): AperyKey => [record.getUint32(4, true), record.getUint32(0, true)];
const compareKeys = (a: AperyKey, b: AperyKey): number => a[0] - b[0] || a[1] - b[1];

/** The format has no signature. `head` is the start of the file. */
export function looksLikeApery(head: Uint8Array): boolean {
  const records = Array.from({ length: Math.floor(head.length / RECORD.bytes) }, (_, index) =>
    viewOf(head.subarray(index * RECORD.bytes)),
  );
  const isSorted = records.every(
    (record, index) => index === 0 || compareKeys(keyOf(records[index - 1]!), keyOf(record)) <= 0,
  );
  const moves = records.filter((record) => toMove(record.getUint16(RECORD.move, true)) !== undefined);
  return isSorted && moves.length > records.length / 2;
}

export class AperyFile implements BookLookup {
  private readonly size: number;

  constructor(private readonly file: BookFile) {
    this.size = file.size / RECORD.bytes;
    if (!Number.isInteger(this.size)) throw new InputError(`${file.name} is cut off or damaged`);
  }

  find(setup: Setup): BookMove[] {
    const key = aperyKey(setup);
    const moves: BookMove[] = [];
    for (let index = this.lowerBound(key); index < this.size; index++) {
      const record = this.record(index);
      if (compareKeys(keyOf(record), key) !== 0) break;
      const move = toMove(record.getUint16(RECORD.move, true));
      const [value, count] = [record.getInt32(RECORD.value, true), record.getUint16(RECORD.count, true)];
      if (move !== undefined) mergeMove(moves, { move, reply: NO_MOVE, value, depth: 0, count });
    }
    return moves;
  }

  findFlaw(places = SAMPLE_PLACES): string | undefined {
    const step = Math.ceil(this.size / places);
    for (let index = step; index < this.size; index += step)
      if (compareKeys(keyOf(this.record(index - step)), keyOf(this.record(index))) > 0)
        return `it is not sorted near record ${index + 1}`;
    return undefined;
  }

  countPositions(): number {
    let count = Math.min(1, this.size);
    for (let index = 1; index < this.size; index++)
      if (compareKeys(keyOf(this.record(index - 1)), keyOf(this.record(index))) !== 0) count++;
    return count;
  }

  private lowerBound(key: AperyKey): number {
    let [low, high] = [0, this.size];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (compareKeys(keyOf(this.record(middle)), key) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private record(index: number): DataView {
    const bytes = this.file.read(index * RECORD.bytes, RECORD.bytes);
    if (bytes.length < RECORD.bytes) throw new InputError(`${this.file.name} has become shorter since it was opened`);
    return viewOf(bytes);
  }
}

/**
 * A hash cannot be turned back into its position, so positions are found by playing from the usual starts: any move from a
 * position of the book, and after a listed move also any reply, since a book may hold the moves of one side only.
 */
export function readApery(file: BookFile, book: Book, { board, onWarning }: ReadOptions & { board: Board }): void {
  const apery = new AperyFile(file.size > MAX_COPIED_BYTES ? file : bookFromBytes(file.name, file.read(0, file.size)));
  const seen = new Set<string>();
  const queue: { sfen: string; moves: BookMove[] }[] = [];

  /** Returns whether the book has the board's position. */
  function visit(): boolean {
    const setup = board.toSetup();
    const moves = apery.find(setup);
    const key = moves.length > 0 && aperyKey(setup).join();
    if (key && !seen.has(key)) queue.push({ sfen: board.sfen, moves });
    if (key) seen.add(key);
    return moves.length > 0;
  }
  function visitChildren(listed: BookMove[]): void {
    for (const move of board.legalMoves()) {
      board.push(move);
      if (!visit() && listed.some((entry) => entry.move === move)) visitChildren([]);
      board.pop();
    }
  }

  for (const sfen of [START_SFEN, ...Object.values(HANDICAPS)]) {
    board.setSfen(sfen);
    if (!visit()) visitChildren([]);
  }
  while (queue.length > 0) {
    for (const { sfen, moves } of queue.splice(0)) {
      const position = book.addPosition(board.setSfen(sfen).toSetup());
      for (const entry of moves) {
        if (board.isLegal(entry.move)) book.addMove(position, entry);
        else onWarning(`${file.name}: ${formatMove(entry.move)} is illegal in ${sfen}, and is left out`);
      }
      visitChildren(moves);
    }
  }
  const total = apery.countPositions();
  if (seen.size < total)
    onWarning(
      `${file.name}: ${total - seen.size} of its ${total} positions are left out: ` +
        "the format holds only their hashes, and no line of the book leads to them",
    );
}
