import { PACKED_SFEN_BYTES, packSfen } from "../core/packed-sfen.ts";
import { BLACK, KING, makePiece, WHITE } from "../core/pieces.ts";
import type { Setup } from "../core/setup.ts";
import { withRoom } from "./arrays.ts";
import { type BookLookup, type BookMove, type BookView, NO_PLY } from "./entry.ts";

const FIRST_CAPACITY = 64;
const MAX_DEPTH = 0xffff;

/** Books key on PackedSfen, which needs both kings. */
export function canBeInBook({ squares }: Setup): boolean {
  return squares.includes(makePiece(BLACK, KING)) && squares.includes(makePiece(WHITE, KING));
}

function hashOf(bytes: Uint8Array, offset: number): number {
  let hash = 0;
  for (let at = offset; at < offset + PACKED_SFEN_BYTES; at++) hash = Math.imul(hash ^ bytes[at]!, 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

/** A book in memory. It lives in typed arrays, at about 50 bytes a position and 22 a move, outside the JavaScript heap. */
export class Book implements BookView, BookLookup {
  size = 0;
  moveCount = 0;
  private keys = new Uint8Array(FIRST_CAPACITY * PACKED_SFEN_BYTES);
  private plies = new Int32Array(FIRST_CAPACITY);
  /** Open addressing: a position's index plus 1, or 0. */
  private slots = new Uint32Array(FIRST_CAPACITY * 2);

  // Each position's moves form a linked list, so that entries can be merged in any order. Move 0 ends a list.
  private firstMoves = new Uint32Array(FIRST_CAPACITY);
  private nextMoves = new Uint32Array(FIRST_CAPACITY);
  private moves = new Uint16Array(FIRST_CAPACITY);
  private replies = new Uint16Array(FIRST_CAPACITY);
  private values = new Int32Array(FIRST_CAPACITY);
  private depths = new Uint16Array(FIRST_CAPACITY);
  private counts = new Float64Array(FIRST_CAPACITY);

  /** If `ignoresPly`, a position has one entry, with the smallest ply it was given. Otherwise the ply is part of the key. */
  constructor(private readonly ignoresPly = true) {}

  /** Returns the position's index, new or old. */
  addPosition(key: Uint8Array, ply: number): number {
    const slot = this.slotOf(key, ply);
    if (this.slots[slot]) {
      const index = this.slots[slot] - 1;
      if (ply !== NO_PLY && (this.plies[index] === NO_PLY || ply < this.plies[index]!)) this.plies[index] = ply;
      return index;
    }
    const index = this.size++;
    this.keys = withRoom(this.keys, this.size * PACKED_SFEN_BYTES);
    this.plies = withRoom(this.plies, this.size);
    this.firstMoves = withRoom(this.firstMoves, this.size);
    this.keys.set(key, index * PACKED_SFEN_BYTES);
    this.plies[index] = ply;
    this.slots[slot] = this.size;
    if (this.size * 2 > this.slots.length) this.doubleSlots();
    return index;
  }

  /** A repeated move takes the later fields, and the counts add up. */
  addMove(index: number, { move, reply, value, depth, count }: BookMove): void {
    let previous = 0;
    let at = this.firstMoves[index]!;
    for (; at !== 0 && this.moves[at] !== move; at = this.nextMoves[at]!) previous = at;
    if (at === 0) {
      at = ++this.moveCount;
      if (at === this.moves.length) this.makeRoomForMove(at);
      if (previous === 0) this.firstMoves[index] = at;
      else this.nextMoves[previous] = at;
    }
    this.moves[at] = move;
    this.replies[at] = reply;
    this.values[at] = value;
    this.depths[at] = Math.max(0, Math.min(depth, MAX_DEPTH));
    this.counts[at]! += count;
  }

  keyOf(index: number): Uint8Array {
    return this.keys.subarray(index * PACKED_SFEN_BYTES, (index + 1) * PACKED_SFEN_BYTES);
  }

  plyOf(index: number): number {
    return this.plies[index]!;
  }

  movesOf(index: number): BookMove[] {
    const found: BookMove[] = [];
    for (let at = this.firstMoves[index]!; at !== 0; at = this.nextMoves[at]!) {
      found.push({
        move: this.moves[at]!,
        reply: this.replies[at]!,
        value: this.values[at]!,
        depth: this.depths[at]!,
        count: this.counts[at]!,
      });
    }
    return found;
  }

  find(setup: Setup): BookMove[] {
    const found = this.slots[this.slotOf(packSfen(setup), setup.ply)]!;
    return found === 0 ? [] : this.movesOf(found - 1);
  }

  /** The slot that holds the position, or the empty one where it belongs. */
  private slotOf(key: Uint8Array, ply: number): number {
    const mask = this.slots.length - 1;
    for (let slot = this.spread(hashOf(key, 0), ply) & mask; ; slot = (slot + 1) & mask) {
      const index = this.slots[slot]! - 1;
      if (index < 0 || (this.hasKey(index, key) && (this.ignoresPly || this.plies[index] === ply))) return slot;
    }
  }

  private spread(hash: number, ply: number): number {
    return this.ignoresPly ? hash : hash + Math.imul(ply, 0x9e3779b1);
  }

  private hasKey(index: number, key: Uint8Array): boolean {
    const offset = index * PACKED_SFEN_BYTES;
    for (let at = 0; at < PACKED_SFEN_BYTES; at++) if (this.keys[offset + at] !== key[at]) return false;
    return true;
  }

  private doubleSlots(): void {
    this.slots = withRoom(this.slots, this.slots.length * 2).fill(0);
    const mask = this.slots.length - 1;
    for (let index = 0; index < this.size; index++) {
      let slot = this.spread(hashOf(this.keys, index * PACKED_SFEN_BYTES), this.plies[index]!) & mask;
      while (this.slots[slot]) slot = (slot + 1) & mask;
      this.slots[slot] = index + 1;
    }
  }

  private makeRoomForMove(at: number): void {
    this.nextMoves = withRoom(this.nextMoves, at + 1);
    this.moves = withRoom(this.moves, at + 1);
    this.replies = withRoom(this.replies, at + 1);
    this.values = withRoom(this.values, at + 1);
    this.depths = withRoom(this.depths, at + 1);
    this.counts = withRoom(this.counts, at + 1);
  }
}
