import { BLACK, Color } from "./piece";
import { Square, SQUARE_COUNT } from "./square";

/** A set of squares. Lane 0 holds files 1–7 and lane 1 files 8–9, so no file straddles the lanes. */
export type Bitboard = v128;
export const LOW_LANE_SQUARES = 63;

const SINGLE_SQUARES = memory.data((SQUARE_COUNT + 1) * 16, 64);
const ALL_SQUARES = memory.data(16, 16);
const FAR_RANKS = memory.data(2 * 4 * 16, 64);

export function noSquares(): Bitboard {
  return i64x2.splat(0);
}

export function allSquares(): Bitboard {
  return v128.load(ALL_SQUARES);
}

export function only(square: Square): Bitboard {
  return v128.load(square << 4, SINGLE_SQUARES);
}

/** The `count` (0–3) ranks farthest from `color`. */
export function farRanks(color: Color, count: i32): Bitboard {
  return v128.load((color << 6) + (count << 4), FAR_RANKS);
}

export function promotionZone(color: Color): Bitboard {
  return farRanks(color, 3);
}

export function both(a: Bitboard, b: Bitboard): Bitboard {
  return v128.and(a, b);
}

export function either(a: Bitboard, b: Bitboard): Bitboard {
  return v128.or(a, b);
}

export function except(a: Bitboard, b: Bitboard): Bitboard {
  return v128.andnot(a, b);
}

export function toggled(set: Bitboard, square: Square): Bitboard {
  return v128.xor(set, only(square));
}

export function isAny(set: Bitboard): bool {
  return v128.any_true(set);
}

export function overlaps(a: Bitboard, b: Bitboard): bool {
  return isAny(both(a, b));
}

/** An i32 for each set, which is 0 if the set is empty. A saturating pack keeps what is not zero so. @inline */
export function packSets(a: Bitboard, b: Bitboard, c: Bitboard, d: Bitboard): v128 {
  return i16x8.narrow_i32x4_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
}

/** Bit 0 if `a` has a square, bit 1 if `b` has, and so on. @inline */
export function whichAreAny(a: Bitboard, b: Bitboard, c: Bitboard, d: Bitboard): i32 {
  return i32x4.bitmask(i32x4.eq(packSets(a, b, c, d), noSquares())) ^ 15;
}

/** The same for the squares that `set` shares with each of the others. @inline */
export function whichOverlap(set: Bitboard, a: Bitboard, b: Bitboard, c: Bitboard, d: Bitboard): i32 {
  return whichAreAny(both(set, a), both(set, b), both(set, c), both(set, d));
}

export function contains(set: Bitboard, square: Square): bool {
  return overlaps(set, only(square));
}

export function lowLane(set: Bitboard): u64 {
  return i64x2.extract_lane(set, 0);
}

export function highLane(set: Bitboard): u64 {
  return i64x2.extract_lane(set, 1);
}

export function countSquares(set: Bitboard): i32 {
  return <i32>(popcnt(lowLane(set)) + popcnt(highLane(set)));
}

export function firstSquare(set: Bitboard): Square {
  const low = lowLane(set);
  return select(<i32>ctz(low), LOW_LANE_SQUARES + <i32>ctz(highLane(set)), low != 0);
}

export function withoutFirst(set: Bitboard): Bitboard {
  // A 128-bit decrement: lane 0 always borrows, lane 1 only when lane 0 is empty.
  const borrows = i64x2.eq(v128.shuffle<i64>(noSquares(), set, 0, 2), noSquares());
  return both(set, i64x2.add(set, borrows));
}

export function hasSeveral(set: Bitboard): bool {
  return isAny(withoutFirst(set));
}

/** Each square moved one step forward. The set must have none on the last rank. */
export function advanced(color: Color, set: Bitboard): Bitboard {
  return color == BLACK ? i64x2.shr_u(set, 1) : i64x2.shl(set, 1);
}

/** The files on which `set` has no square. It may have at most one on each. */
export function filesWithout(set: Bitboard): Bitboard {
  const topBits = farRanks(1, 1);
  const unborrowed = both(i64x2.sub(topBits, set), topBits);
  return i64x2.sub(i64x2.shl(unborrowed, 1), i64x2.shr_u(unborrowed, 8));
}

/** Adds a square to the bitboard stored at `address`. */
export function includeAt(address: usize, square: Square): void {
  v128.store(address, either(v128.load(address), only(square)));
}

export function initBitboards(): void {
  for (let square = 0; square < SQUARE_COUNT; square++) {
    const lane = i32(square >= LOW_LANE_SQUARES);
    store<u64>(SINGLE_SQUARES + (square << 4) + (lane << 3), (<u64>1) << (square - lane * LOW_LANE_SQUARES));
    includeAt(ALL_SQUARES, square);
    for (let count = 1; count <= 3; count++) {
      if (square % 9 < count) includeAt(FAR_RANKS + (count << 4), square);
      if (square % 9 > 8 - count) includeAt(FAR_RANKS + 64 + (count << 4), square);
    }
  }
}
