import { emptySetup, type Setup } from "../../shogi/setup.ts";
import { withRoom } from "./arrays.ts";
import { type BookLookup, type BookMove, type BookView, NO_PLY } from "./entry.ts";
import { decodeKey, encodeKey, hashKey, KEY_WORDS } from "./key.ts";

const FIRST_CAPACITY = 64;
const MAX_DEPTH = 0xffff;

/** A book in memory. It lives in typed arrays, at about 80 bytes a position and 22 a move, outside the JavaScript heap. */
export class Book implements BookView, BookLookup {
  size = 0;
  moveCount = 0;
  private keys = new Int32Array(FIRST_CAPACITY * KEY_WORDS);
  private plies = new Int32Array(FIRST_CAPACITY);
  /** Open addressing: a position's index plus 1, or 0. */
  private slots = new Uint32Array(FIRST_CAPACITY * 2);
  /** The key of the position that is being looked for. */
  private readonly sought = new Int32Array(KEY_WORDS);
  private readonly lent = emptySetup();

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

  /** Returns the position's index, new or old. `setup` must have passed `checkSetup`. */
  addPosition(setup: Setup): number {
    const { ply } = setup;
    const slot = this.slotOf(setup);
    if (this.slots[slot]) {
      const index = this.slots[slot] - 1;
      if (ply !== NO_PLY && (this.plies[index] === NO_PLY || ply < this.plies[index]!)) this.plies[index] = ply;
      return index;
    }
    const index = this.size++;
    this.keys = withRoom(this.keys, this.size * KEY_WORDS);
    this.plies = withRoom(this.plies, this.size);
    this.firstMoves = withRoom(this.firstMoves, this.size);
    this.keys.set(this.sought, index * KEY_WORDS);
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

  setupOf(index: number): Setup {
    decodeKey(this.keys, index * KEY_WORDS, this.lent);
    this.lent.ply = this.plies[index] === NO_PLY ? 1 : this.plies[index]!;
    return this.lent;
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
    const found = this.slots[this.slotOf(setup)]!;
    return found === 0 ? [] : this.movesOf(found - 1);
  }

  /** The slot that holds the position, or the empty one where it belongs. */
  private slotOf(setup: Setup): number {
    const { ply } = setup;
    encodeKey(setup, this.sought);
    const mask = this.slots.length - 1;
    for (let slot = this.spread(hashKey(this.sought, 0), ply) & mask; ; slot = (slot + 1) & mask) {
      const index = this.slots[slot]! - 1;
      if (index < 0 || (this.isSought(index) && (this.ignoresPly || this.plies[index] === ply))) return slot;
    }
  }

  private spread(hash: number, ply: number): number {
    return this.ignoresPly ? hash : hash + Math.imul(ply, 0x9e3779b1);
  }

  private isSought(index: number): boolean {
    const offset = index * KEY_WORDS;
    for (let at = 0; at < KEY_WORDS; at++) if (this.keys[offset + at] !== this.sought[at]) return false;
    return true;
  }

  private doubleSlots(): void {
    this.slots = withRoom(this.slots, this.slots.length * 2).fill(0);
    const mask = this.slots.length - 1;
    for (let index = 0; index < this.size; index++) {
      let slot = this.spread(hashKey(this.keys, index * KEY_WORDS), this.plies[index]!) & mask;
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
