import { BLACK, Color } from "./piece";

/** file × 9 + rank, both from 0: 1a is 0 and 9i is 80. Black moves toward rank 0. */
export type Square = i32;
export const SQUARE_COUNT = 81;

/** Where an absent king stands. Every table has an empty row for it, so no rule needs a special case. */
export const NO_SQUARE: Square = 81;

export function makeSquare(file: i32, rank: i32): Square {
  return file * 9 + rank;
}

export function fileOf(square: Square): i32 {
  // Exact for every square, and cheaper than a division.
  return (square * 57) >> 9;
}

export function rankOf(square: Square): i32 {
  return square - fileOf(square) * 9;
}

export function isOnBoard(file: i32, rank: i32): bool {
  return <u32>file < 9 && <u32>rank < 9;
}

/** The square as `color` sees it from its own side of the board. */
export function seenBy(color: Color, square: Square): Square {
  return select(square, 80 - square, color == BLACK);
}

/** What one step forward adds to a square. */
export function forward(color: Color): i32 {
  return 2 * color - 1;
}

export function isInPromotionZone(color: Color, square: Square): bool {
  return rankOf(seenBy(color, square)) < 3;
}

/** In king steps. */
export function distance(a: Square, b: Square): i32 {
  return max(abs(fileOf(a) - fileOf(b)), abs(rankOf(a) - rankOf(b)));
}
