// YaneuraOu's binary format: a header, index records sorted by PackedSfen, then the moves.
import { InputError } from "../../../base/errors.ts";
import { formatMove, NO_MOVE, parseMove, RESIGN } from "../../../shogi/move.ts";
import { PACKED_SFEN_BYTES, packSfen, unpackSfen } from "../../../shogi/packed-sfen.ts";
import { BLACK, KING, makePiece, WHITE } from "../../../shogi/pieces.ts";
import type { Setup } from "../../../shogi/setup.ts";
import { compareBytes } from "../arrays.ts";
import type { Book } from "../book.ts";
import type { BookLookup, BookMove } from "../entry.ts";
import { type BookFile, SAMPLE_PLACES } from "./book-file.ts";
import type { ReadOptions } from "./db-reader.ts";

export const HEADER = { bytes: 32, size: 16, flags: 24 };
export const RECORD = { bytes: 44, moveOffset: 32, ply: 40, moveCount: 42 };
export const HAS_DEPTHS = 1n;

interface IndexRecord {
  key: Uint8Array;
  ply: number;
  moveOffset: number;
  moveCount: number;
}

/** A PackedSfen needs them. */
export function hasBothKings({ squares }: Setup): boolean {
  return squares.includes(makePiece(BLACK, KING)) && squares.includes(makePiece(WHITE, KING));
}

export class YbbFile implements BookLookup {
  private readonly size: number;
  private readonly moveBytes: number;

  /** Throws if the header is bad or the file is cut off. */
  constructor(
    private readonly file: BookFile,
    private readonly ignoresPly = true,
  ) {
    const header = this.view(0, HEADER.bytes);
    const flags = header.getBigUint64(HEADER.flags, true);
    if (flags > HAS_DEPTHS) throw new InputError(`${file.name} uses .ybb features that are unknown (flags ${flags})`);
    this.size = Number(header.getBigUint64(HEADER.size, true));
    this.moveBytes = flags === HAS_DEPTHS ? 6 : 4;
    if (this.size > 0) this.movesOf(this.record(this.size - 1));
  }

  find(setup: Setup): BookMove[] {
    if (!hasBothKings(setup)) return [];
    const key = packSfen(setup);
    for (let low = 0, high = this.size; low < high;) {
      const middle = Math.floor((low + high) / 2);
      const record = this.record(middle);
      const order = compareBytes(record.key, key);
      if (order === 0) return this.ignoresPly || record.ply === setup.ply ? this.movesOf(record) : [];
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return [];
  }

  /** Why the file cannot be searched, judging by a sample of it. */
  findFlaw(places = SAMPLE_PLACES): string | undefined {
    let previous: Uint8Array | undefined;
    for (let index = 0; index < this.size; index += Math.ceil(this.size / places)) {
      const { key } = this.record(index);
      if (previous && compareBytes(previous, key) >= 0) return `it is not sorted near record ${index + 1}`;
      if (!isCanonical(key)) return `record ${index + 1} is not canonical`;
      previous = key;
    }
    return undefined;
  }

  readInto(book: Book, { board, onFault, onWarning }: ReadOptions): void {
    for (let index = 0; index < this.size; index++) {
      const place = (): string => `${this.file.name}, record ${index + 1}`;
      try {
        const record = this.record(index);
        const moves = this.movesOf(record);
        const setup = unpackSfen(record.key);
        setup.ply = record.ply;
        board?.setSetup(setup);
        const position = book.addPosition(setup);
        for (const move of moves) {
          if (!board || board.isLegal(move.move)) book.addMove(position, move);
          else onWarning(`${place()}: ${formatMove(move.move)} is illegal, and is left out`);
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        onFault(`${place()}: ${error.message}`);
      }
    }
  }

  private view(offset: number, length: number): DataView {
    if (offset + length > this.file.size) throw new InputError(`${this.file.name} is cut off or damaged`);
    const bytes = this.file.read(offset, length);
    if (bytes.length < length) throw new InputError(`${this.file.name} has become shorter since it was opened`);
    return new DataView(bytes.buffer, bytes.byteOffset, length);
  }

  private record(index: number): IndexRecord {
    const view = this.view(HEADER.bytes + index * RECORD.bytes, RECORD.bytes);
    return {
      key: new Uint8Array(view.buffer, view.byteOffset, PACKED_SFEN_BYTES),
      ply: view.getUint16(RECORD.ply, true),
      moveOffset: Number(view.getBigUint64(RECORD.moveOffset, true)),
      moveCount: view.getUint16(RECORD.moveCount, true),
    };
  }

  private movesOf({ moveOffset, moveCount }: IndexRecord): BookMove[] {
    const view = this.view(HEADER.bytes + this.size * RECORD.bytes + moveOffset, moveCount * this.moveBytes);
    const moves: BookMove[] = [];
    for (let at = 0; at < view.byteLength; at += this.moveBytes) {
      const move = view.getUint16(at, true);
      const depth = this.moveBytes > 4 ? view.getUint16(at + 4, true) : 0;
      if (move === NO_MOVE || move === RESIGN) continue;
      if (parseMove(formatMove(move)) !== move)
        throw new InputError(`${this.file.name} is damaged: 0x${move.toString(16)} is not a move`);
      moves.push({ move, reply: NO_MOVE, value: view.getInt16(at + 2, true), depth, count: 0 });
    }
    return moves;
  }
}

function isCanonical(key: Uint8Array): boolean {
  try {
    return compareBytes(packSfen(unpackSfen(key)), key) === 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
