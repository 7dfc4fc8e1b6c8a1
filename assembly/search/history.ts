// What each thread has learnt about moves. Entries are i16. lessons.ts decides what goes in.
import { Move, NO_MOVE, pieceAfter, targetOf } from "../board/move";
import { Color, GOLD, NO_PIECE, Piece, PIECE_CODES, typeOf } from "../board/piece";
import { Position } from "../board/position";
import { SQUARE_COUNT } from "../board/square";
import { Frame } from "./frame";
import { SHARED_GRAVITY } from "./parameters";
import { clamp } from "./scores";

const LIMIT_SHIFT = 14;
/** Just short of what would reverse a lesson. */
const STRONGEST_OPINION = 16000;

/** Indexed by Move16 without its promotion flag, so each dropped type has an origin of its own. */
const BUTTERFLY_BYTES: usize = 2 * 32768 * 2;
const PIECE_SQUARES = PIECE_CODES * SQUARE_COUNT;
const CAPTURE_BYTES: usize = PIECE_SQUARES * 16 * 2;
/** An arrival table has an entry for each piece that moves to a square, and then for each that is dropped there. */
export const ARRIVAL_BYTES: usize = (PIECE_CODES + 2 * GOLD) * SQUARE_COUNT * 2;
const GAINS_AT = BUTTERFLY_BYTES + CAPTURE_BYTES + PIECE_SQUARES * ARRIVAL_BYTES;
/** The gains are an arrival table for quiet moves, and one for captures. */
export const HISTORY_BYTES = (GAINS_AT + 2 * ARRIVAL_BYTES + 63) & ~63;

/** A row's offset in an arrival table, by a move's piece and flags. */
const ARRIVAL_ROWS = memory.data(PIECE_CODES * 4 * 2, 64);

let tables: usize = 0;

export function initHistories(): void {
  for (let index = 0; index < PIECE_CODES * 4; index++) {
    const piece = index >> 2;
    const row = index & 1 ? PIECE_CODES + (piece >> 4) * GOLD + min(typeOf(piece), GOLD) - 1 : piece;
    store<u16>(index << 1, row * SQUARE_COUNT * 2, ARRIVAL_ROWS);
  }
}

export function useHistories(address: usize): void {
  tables = address;
}

/** A move's byte offset in an arrival table. @inline */
export function arrivalOffset(move: Move): usize {
  return <usize>load<u16>(((move >> 14) & 127) << 1, ARRIVAL_ROWS) + (targetOf(move) << 1);
}

function pieceSquareOf(move: Move): usize {
  return pieceAfter(move) * SQUARE_COUNT + targetOf(move);
}

/** The arrival table of the moves that follow `move`. That of NO_MOVE is never written. */
export function continuationAfter(move: Move): usize {
  return tables + BUTTERFLY_BYTES + CAPTURE_BYTES + pieceSquareOf(move) * ARRIVAL_BYTES;
}

export function butterflyTable(side: Color): usize {
  return tables + (side << 16);
}

export function butterflyOffset(move: Move): usize {
  return (move & 0x7fff) << 1;
}

export function captureEntry(move: Move, victim: Piece): usize {
  return tables + BUTTERFLY_BYTES + (pieceSquareOf(move) << 5) + (typeOf(victim) << 1);
}

/** An arrival table. @inline */
export function gainTable(captures: bool): usize {
  return tables + GAINS_AT + select<usize>(ARRIVAL_BYTES, 0, captures);
}

/** How the static value has changed after moves like this one: see `learnGain`. @inline */
export function gainEntry(move: Move, captures: bool): usize {
  return gainTable(captures) + arrivalOffset(move);
}

export function captureHistory(move: Move, victim: Piece): i32 {
  return load<i16>(captureEntry(move, victim));
}

export function butterflyHistory(side: Color, move: Move): i32 {
  return load<i16>(butterflyTable(side) + butterflyOffset(move));
}

/** How well `move` has done after the move `back` plies before it. @inline */
export function continuationHistory(frame: Frame, back: i32, move: Move): i32 {
  return load<i16>(frame.offsetBy(-back).continuation + arrivalOffset(move));
}

/** What the histories think of a move: positive is good, and ±30,000 is a strong opinion. @inline */
export function historyOf(position: Position, frame: Frame, move: Move, victim: Piece): i32 {
  if (victim != NO_PIECE) return captureHistory(move, victim);
  const continuations =
    continuationHistory(frame, 1, move) + continuationHistory(frame, 2, move) + continuationHistory(frame, 4, move);
  return 2 * butterflyHistory(position.side, move) + continuations;
}

/** Each update also pulls the entry toward zero, which keeps it within ±2^LIMIT_SHIFT. */
export function nudge(entry: usize, bonus: i32): void {
  assert(abs(bonus) <= 1 << LIMIT_SHIFT);
  const value = <i32>load<i16>(entry);
  store<i16>(entry, value + bonus - ((value * abs(bonus)) >> LIMIT_SHIFT));
}

/** @inline */
function nudgeContinuation(frame: Frame, back: i32, offset: usize, bonus: i32): void {
  const earlier = frame.offsetBy(-back);
  if (earlier.move != NO_MOVE) nudge(earlier.continuation + offset, bonus);
}

export function nudgeContinuations(frame: Frame, move: Move, bonus: i32): void {
  const offset = arrivalOffset(move);
  nudgeContinuation(frame, 1, offset, bonus);
  nudgeContinuation(frame, 2, offset, bonus);
  nudgeContinuation(frame, 4, offset, bonus >> 1);
}

/** The entries are read as a sum, so each learns less from a lesson that the sum already agrees with. */
export function nudgeQuiet(position: Position, frame: Frame, move: Move, lesson: i32): void {
  const opinion = (historyOf(position, frame, move, NO_PIECE) * SHARED_GRAVITY) >> 6;
  const bonus = lesson - ((clamp(opinion, -STRONGEST_OPINION, STRONGEST_OPINION) * abs(lesson)) >> LIMIT_SHIFT);
  nudge(butterflyTable(position.side) + butterflyOffset(move), bonus);
  nudgeContinuations(frame, move, bonus);
}
