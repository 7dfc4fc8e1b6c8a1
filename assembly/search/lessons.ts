// What the outcome of a node teaches the histories.
import { append, Move, MOVE_BYTES, moveAt, MoveCursor, NO_MOVE, targetOf } from "../board/move";
import { NO_PIECE } from "../board/piece";
import { Position } from "../board/position";
import { Frame, TRIED_CAPACITY } from "./frame";
import { captureEntry, gainEntry, nudge, nudgeContinuations, nudgeQuiet } from "./history";
import * as P from "./parameters";
import { clamp, NO_SCORE } from "./scores";
import { HAS_TAPS, Taps } from "./taps";

function bonusFor(depth: i32): i32 {
  return min(P.HISTORY_BONUS_PER_DEPTH * depth - (P.HISTORY_BONUS_PER_DEPTH >> 1), P.HISTORY_BONUS_LIMIT);
}

function penaltyFor(depth: i32): i32 {
  return -min(P.HISTORY_PENALTY_PER_DEPTH * depth - (P.HISTORY_PENALTY_PER_DEPTH >> 1), P.HISTORY_BONUS_LIMIT);
}

/** Whether the move that led to `position` was a quiet one. */
function followsQuietMove(position: Position): bool {
  return position.lastMove != NO_MOVE && position.captured == NO_PIECE;
}

/** If one of the opponent's first `count` choices was refuted, it was ranked too high. @inline */
function blameEarlyMove(position: Position, frame: Frame, count: i32, depth: i32): void {
  if (frame.height > 0 && followsQuietMove(position) && frame.parent.moveCount <= count)
    nudgeContinuations(frame.parent, position.lastMove, penaltyFor(depth + 1));
}

/** Notes a move that did not raise alpha. `end` is the end of the frame's list of them. @inline */
export function noteTried(frame: Frame, end: MoveCursor, move: Move): MoveCursor {
  return end < frame.tried + TRIED_CAPACITY * MOVE_BYTES ? append(end, move) : end;
}

/** Rewards the best move and penalises those tried in vain. A capture that wins says nothing about the quiets. */
export function learnBestMove(position: Position, frame: Frame, best: Move, triedEnd: MoveCursor, depth: i32): void {
  const bestVictim = position.pieceOn(targetOf(best));
  if (bestVictim == NO_PIECE) {
    frame.killer = best;
    nudgeQuiet(position, frame, best, bonusFor(depth));
  } else nudge(captureEntry(best, bestVictim), bonusFor(depth));

  const penalty = penaltyFor(depth);
  for (let cursor = frame.tried; cursor < triedEnd; cursor += MOVE_BYTES) {
    const move = moveAt(cursor);
    const victim = position.pieceOn(targetOf(move));
    if (victim != NO_PIECE) nudge(captureEntry(move, victim), penalty);
    else if (bestVictim == NO_PIECE) nudgeQuiet(position, frame, move, penalty);
  }
  if (frame.parent.moveCount == 1) blameEarlyMove(position, frame, 1, depth);
}

export function learnFromHashCut(position: Position, frame: Frame, move: Move, depth: i32): void {
  if (position.pieceOn(targetOf(move)) == NO_PIECE) nudgeQuiet(position, frame, move, bonusFor(depth));
  blameEarlyMove(position, frame, 2, depth);
}

/** No move was good enough, so the opponent's last one was strong. */
export function learnFromFailLow(position: Position, frame: Frame, depth: i32): void {
  if (followsQuietMove(position)) nudgeQuiet(position.previous, frame.parent, position.lastMove, bonusFor(depth));
}

/** A quiet move that the search has not tried is rated as if it had lost this much. */
const UNTRIED_LOSS = 220;

/** Keeps a running mean of what the last move gained. It is plentiful, since every static value gives one. @inline */
export function learnGain(position: Position, frame: Frame): void {
  const before = frame.parent.staticValue;
  if (before == NO_SCORE || position.lastMove == NO_MOVE || (HAS_TAPS && Taps.isTrial)) return;
  const captures = position.captured != NO_PIECE;
  const gain = clamp(UNTRIED_LOSS - frame.staticValue - before, -250, select(3000, 900, captures));
  const entry = gainEntry(position.lastMove, captures);
  const old = <i32>load<i16>(entry);
  store<i16>(entry, select(gain, old + ((gain - old) >> 2), old == 0));
}

/** A reduced move that beat alpha was ranked too low. `next` is the position after it. @inline */
export function learnFromResearch(next: Position, frame: Frame): void {
  if (next.captured == NO_PIECE) nudgeContinuations(frame, next.lastMove, P.RESEARCH_BONUS);
}
