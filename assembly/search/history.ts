// What each thread learns about moves. Entries are i16.
import { append, Move, MOVE_BYTES, moveAt, MoveCursor, NO_MOVE, pieceAfter, targetOf } from "../board/move";
import { Color, NO_PIECE, Piece, PIECE_CODES, typeOf } from "../board/piece";
import { Position } from "../board/position";
import { SQUARE_COUNT } from "../board/square";
import { Frame, TRIED_CAPACITY } from "./frame";
import { HISTORY_BONUS_LIMIT, HISTORY_BONUS_PER_DEPTH, HISTORY_PENALTY_PER_DEPTH } from "./parameters";

const LIMIT_SHIFT = 14;

/** Indexed by Move16 without its promotion flag, so each dropped type has an origin of its own. */
const BUTTERFLY_BYTES: usize = 2 * 32768 * 2;
const PIECE_SQUARES = PIECE_CODES * SQUARE_COUNT;
const CAPTURE_BYTES: usize = PIECE_SQUARES * 16 * 2;
const CONTINUATION_BYTES: usize = PIECE_SQUARES * 2;
export const HISTORY_BYTES = BUTTERFLY_BYTES + CAPTURE_BYTES + PIECE_SQUARES * CONTINUATION_BYTES;

let tables: usize = 0;

export function useHistories(address: usize): void {
  tables = address;
}

/** A move's byte offset in a continuation table. */
export function continuationOffset(move: Move): usize {
  return (pieceAfter(move) * SQUARE_COUNT + targetOf(move)) << 1;
}

/** The table of replies to `move`. That of NO_MOVE is never written. */
export function continuationAfter(move: Move): usize {
  return tables + BUTTERFLY_BYTES + CAPTURE_BYTES + continuationOffset(move) * PIECE_SQUARES;
}

export function butterflyTable(side: Color): usize {
  return tables + (side << 16);
}

export function butterflyOffset(move: Move): usize {
  return (move & 0x7fff) << 1;
}

function captureEntry(move: Move, victim: Piece): usize {
  return tables + BUTTERFLY_BYTES + (continuationOffset(move) << 4) + (typeOf(victim) << 1);
}

export function captureHistory(move: Move, victim: Piece): i32 {
  return load<i16>(captureEntry(move, victim));
}

export function butterflyHistory(side: Color, move: Move): i32 {
  return load<i16>(butterflyTable(side) + butterflyOffset(move));
}

/** How well `move` has done after the move `back` plies before it. @inline */
export function continuationHistory(frame: Frame, back: i32, move: Move): i32 {
  return load<i16>(frame.offsetBy(-back).continuation + continuationOffset(move));
}

/** Each update also pulls the entry toward zero, which keeps it within ±2^LIMIT_SHIFT. */
function nudge(entry: usize, bonus: i32): void {
  const value = <i32>load<i16>(entry);
  store<i16>(entry, value + bonus - ((value * abs(bonus)) >> LIMIT_SHIFT));
}

export function bonusFor(depth: i32): i32 {
  return min(HISTORY_BONUS_PER_DEPTH * depth - (HISTORY_BONUS_PER_DEPTH >> 1), HISTORY_BONUS_LIMIT);
}

export function penaltyFor(depth: i32): i32 {
  return -min(HISTORY_PENALTY_PER_DEPTH * depth - (HISTORY_PENALTY_PER_DEPTH >> 1), HISTORY_BONUS_LIMIT);
}

/** @inline */
function nudgeContinuation(frame: Frame, back: i32, move: Move, bonus: i32): void {
  const earlier = frame.offsetBy(-back);
  if (earlier.move != NO_MOVE) nudge(earlier.continuation + continuationOffset(move), bonus);
}

export function updateContinuations(frame: Frame, move: Move, bonus: i32): void {
  nudgeContinuation(frame, 1, move, bonus);
  nudgeContinuation(frame, 2, move, bonus);
  nudgeContinuation(frame, 4, move, bonus >> 1);
  nudgeContinuation(frame, 6, move, bonus >> 1);
}

export function updateQuiet(frame: Frame, side: Color, move: Move, bonus: i32): void {
  nudge(butterflyTable(side) + butterflyOffset(move), bonus);
  updateContinuations(frame, move, bonus);
}

/** Notes a move that did not raise alpha. `end` is the end of the frame's list of them. @inline */
export function noteTried(frame: Frame, end: MoveCursor, move: Move): MoveCursor {
  return end < frame.tried + TRIED_CAPACITY * MOVE_BYTES ? append(end, move) : end;
}

/** Rewards the best move and penalises those tried in vain. A capture that wins says nothing about the quiets. */
export function learnBestMove(position: Position, frame: Frame, best: Move, triedEnd: MoveCursor, depth: i32): void {
  const bestVictim = position.pieceOn(targetOf(best));
  if (bestVictim == NO_PIECE) updateQuiet(frame, position.side, best, bonusFor(depth));
  else nudge(captureEntry(best, bestVictim), bonusFor(depth));

  const penalty = penaltyFor(depth);
  for (let cursor = frame.tried; cursor < triedEnd; cursor += MOVE_BYTES) {
    const move = moveAt(cursor);
    const victim = position.pieceOn(targetOf(move));
    if (victim != NO_PIECE) nudge(captureEntry(move, victim), penalty);
    else if (bestVictim == NO_PIECE) updateQuiet(frame, position.side, move, penalty);
  }
}
