import { isDrop, isPromotion, type Move, originOf, targetOf } from "../../../shogi/move.ts";
import {
  type Color,
  COLORS,
  HAND_TYPES,
  makePiece,
  opponent,
  type Piece,
  PROMOTED,
  type Square,
  SQUARE_COUNT,
  typeOf,
  unpromoted,
} from "../../../shogi/pieces.ts";
import { seededRandom } from "../../../base/random.ts";
import type { Setup } from "../../../shogi/setup.ts";
import { LEAF } from "./graph.ts";

const IN_HAND = SQUARE_COUNT;
const PLACES = SQUARE_COUNT + 1;
const LANES = 3;
const random = seededRandom(1);
const TERMS = Int32Array.from({ length: 32 * PLACES * LANES }, () => random() * 2 ** 32);

/**
 * Finds a position's node. The hash is a sum over the pieces as the side to move sees them, so a position and its flip
 * agree, and a move changes only a few terms. Three 32-bit lanes keep a billion lookups free of collisions.
 */
export class NodeIndex {
  /** Pairs of a tag and a node plus 1. */
  private readonly slots: Int32Array;
  private readonly checks: Int32Array;
  private view: Color = 0;
  private start = 0;
  private tag = 0;
  private check = 0;

  constructor(size: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(size * 2 + 2)) * 2);
    this.checks = new Int32Array(size);
  }

  /** A later node replaces an earlier one of the same position or its flip. */
  set(setup: Setup, node: number): void {
    this.hash(setup, setup.side);
    const slot = this.slot();
    this.slots[slot] = this.tag;
    this.slots[slot + 1] = node + 1;
    this.checks[node] = this.check;
  }

  /** LEAF if there is none. */
  get(setup: Setup): number {
    this.hash(setup, setup.side);
    return this.slots[this.slot() + 1]! - 1;
  }

  /** Visits those of the legal `moves` that reach a node. */
  forEachChild(setup: Setup, moves: readonly Move[], visit: (move: Move, child: number) => void): void {
    this.hash(setup, opponent(setup.side));
    const { start, tag, check } = this;
    for (const move of moves) {
      this.start = start;
      this.tag = tag;
      this.check = check;
      this.play(setup, move);
      const child = this.slots[this.slot() + 1]! - 1;
      if (child !== LEAF) visit(move, child);
    }
  }

  private play({ squares, side }: Setup, move: Move): void {
    const target = targetOf(move);
    const piece = isDrop(move) ? makePiece(side, originOf(move)) : squares[originOf(move)]!;
    this.add(piece, isDrop(move) ? IN_HAND : originOf(move), -1);
    this.add(isPromotion(move) ? piece + PROMOTED : piece, target, 1);
    const captured = squares[target]!;
    if (!captured) return;
    this.add(captured, target, -1);
    this.add(makePiece(side, unpromoted(typeOf(captured))), IN_HAND, 1);
  }

  private hash({ squares, hands }: Setup, view: Color): void {
    this.view = view;
    this.start = this.tag = this.check = 0;
    for (let square = 0; square < SQUARE_COUNT; square++) if (squares[square]) this.add(squares[square]!, square, 1);
    for (const color of COLORS)
      for (const type of HAND_TYPES) this.add(makePiece(color, type), IN_HAND, hands[color][type]!);
  }

  private add(piece: Piece, place: Square, times: number): void {
    const seenPlace = this.view && place !== IN_HAND ? SQUARE_COUNT - 1 - place : place;
    const at = ((piece ^ (this.view << 4)) * PLACES + seenPlace) * LANES;
    this.start = (this.start + Math.imul(TERMS[at]!, times)) | 0;
    this.tag = (this.tag + Math.imul(TERMS[at + 1]!, times)) | 0;
    this.check = (this.check + Math.imul(TERMS[at + 2]!, times)) | 0;
  }

  /** The slot of the hashed position, or the empty one where it belongs. */
  private slot(): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = this.start & mask;
    while (slots[slot + 1] !== 0 && (slots[slot] !== this.tag || this.checks[slots[slot + 1]! - 1] !== this.check))
      slot = (slot + 2) & mask;
    return slot;
  }
}
