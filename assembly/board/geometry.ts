import { Bitboard, either, includeAt, noSquares, only } from "./bitboard";
import { fileOf, isOnBoard, makeSquare, rankOf, Square, SQUARE_COUNT } from "./square";

/** The four lines through a square. */
export type Line = i32;
export const RANK_LINE: Line = 0;
export const RISING_LINE: Line = 1;
export const FALLING_LINE: Line = 2;
export const FILE_LINE: Line = 3;

const ROWS = SQUARE_COUNT + 1;
const LINES = memory.data(ROWS * 4 * 16, 64);
const BETWEEN = memory.data(ROWS * ROWS * 16, 64);
/** 0 for squares that share no line, else 8 + 2 × line + which half of it. */
const RAYS = memory.data(ROWS * ROWS, 64);

/** The other squares on a line through `square`. */
export function lineThrough(square: Square, line: Line): Bitboard {
  return v128.load((square << 6) + (line << 4), LINES);
}

/** The squares strictly between two on one line; otherwise none. */
export function between(a: Square, b: Square): Bitboard {
  return v128.load((a * ROWS + b) << 4, BETWEEN);
}

function rayCode(origin: Square, square: Square): i32 {
  return load<u8>(origin * ROWS + square, RAYS);
}

export function sharesLine(a: Square, b: Square): bool {
  return rayCode(a, b) != 0;
}

/** The line through two squares that share one. */
export function lineJoining(a: Square, b: Square): Line {
  return (rayCode(a, b) >> 1) & 3;
}

/** Whether `b` lies on the ray from `origin` through `a`. */
export function isOnSameRay(origin: Square, a: Square, b: Square): bool {
  return rayCode(origin, a) == rayCode(origin, b);
}

function initRay(origin: Square, line: Line, half: i32): void {
  const sign = 2 * half - 1;
  const fileStep = line == FILE_LINE ? 0 : sign;
  const rankStep = line == RANK_LINE ? 0 : line == FALLING_LINE ? -sign : sign;
  let passed = noSquares();
  let file = fileOf(origin) + fileStep;
  let rank = rankOf(origin) + rankStep;
  for (; isOnBoard(file, rank); file += fileStep, rank += rankStep) {
    const square = makeSquare(file, rank);
    includeAt(LINES + (origin << 6) + (line << 4), square);
    v128.store(BETWEEN + ((origin * ROWS + square) << 4), passed);
    store<u8>(RAYS + origin * ROWS + square, 8 + 2 * line + half);
    passed = either(passed, only(square));
  }
}

export function initGeometry(): void {
  for (let origin = 0; origin < SQUARE_COUNT; origin++) {
    for (let ray = 0; ray < 8; ray++) initRay(origin, ray >> 1, ray & 1);
  }
}
