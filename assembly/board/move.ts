import { Piece, PieceType, PROMOTED, typeOf } from "./piece";
import { Square } from "./square";

/**
 * Bits 0–15 are a Move16: the target, the origin or dropped type, a drop flag and a promotion flag.
 * Bits 16–20 are the piece that stands on the target afterwards.
 */
export type Move = u32;
export type Move16 = u32;
export const NO_MOVE: Move = 0;

export const DROP_FLAG: u32 = 1 << 14;
export const PROMOTION_FLAG: u32 = 1 << 15;

export function boardMove(piece: Piece, from: Square, to: Square): Move {
  return (piece << 16) | (from << 7) | to;
}

export function promotion(piece: Piece, from: Square, to: Square): Move {
  return boardMove(piece + PROMOTED, from, to) | PROMOTION_FLAG;
}

export function drop(piece: Piece, to: Square): Move {
  return boardMove(piece, typeOf(piece), to) | DROP_FLAG;
}

export function targetOf(move: Move): Square {
  return move & 127;
}

export function originOf(move: Move): Square {
  return (move >> 7) & 127;
}

export function droppedType(move: Move): PieceType {
  return originOf(move);
}

export function isDrop(move: Move): bool {
  return (move & DROP_FLAG) != 0;
}

export function isPromotion(move: Move): bool {
  return (move & PROMOTION_FLAG) != 0;
}

export function pieceAfter(move: Move): Piece {
  return move >> 16;
}

export function pieceBefore(move: Move): Piece {
  return pieceAfter(move) - ((move >> 12) & PROMOTED);
}

export function toMove16(move: Move): Move16 {
  return move & 0xffff;
}

/** The address of the next free slot in an array of moves. */
export type MoveCursor = usize;
export const MOVE_BYTES: usize = 4;

/** No position has more than 593 moves; generators may write a few slots past the last one. */
export const MOVE_LIST_CAPACITY = 640;
export const MOVE_LIST_BYTES: usize = MOVE_LIST_CAPACITY * MOVE_BYTES;

export function append(cursor: MoveCursor, move: Move): MoveCursor {
  store<Move>(cursor, move);
  return cursor + MOVE_BYTES;
}

export function moveAt(cursor: MoveCursor): Move {
  return load<Move>(cursor);
}

export function countMoves(start: MoveCursor, end: MoveCursor): i32 {
  return <i32>((end - start) / MOVE_BYTES);
}
