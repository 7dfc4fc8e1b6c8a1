// The steps that the main search and quiescence share.
import { enteringKingWin } from "../board/declaration";
import { hasLegalMove } from "../board/generate";
import { makeMove } from "../board/make-move";
import { Move, NO_MOVE, toMove16 } from "../board/move";
import { Position } from "../board/position";
import { Repetition, repetitionInSearch } from "../board/repetition";
import { evaluate, evaluateTactics, expectEvaluation, takesTactics } from "../eval/evaluate";
import { findMateInOne } from "../mate/mate-in-one";
import { passOnError } from "./correction";
import { Frame } from "./frame";
import { continuationAfter } from "./history";
import {
  Bound,
  clamp,
  EVAL_LIMIT,
  INFINITE,
  MATE,
  mateIn,
  MAX_HEIGHT,
  NO_SCORE,
  Score,
  SLOWEST_MATE,
  SUPERIOR,
} from "./scores";
import { mayGiveMate, scoreWithoutMoves, styledValue } from "./style";
import { Entry, entryBound, entryScore, entryStaticValue, expectProbe, holdsMate, NO_ENTRY, save } from "./table";
import { HAS_TAPS, Taps } from "./taps";
import { checkInIfDue, countNode, Rules, Thread } from "./thread";

/** Node types. The search is compiled once for each. */
export class Pv {}
export class NonPv {}

/**
 * The table takes a mate for final, while perpetual check depends on the path. So it scores as a mate only this near the
 * root, where `remember` can tell it from the others.
 */
const PERPETUAL_MATE_HEIGHT = 2;

const MEAN_TACTICS = 60;

export function drawScore(height: i32): Score {
  return select(-Rules.drawScore, Rules.drawScore, height & 1);
}

/** Extensions end at twice the root's depth, so that no line grows without limit. @inline */
export function mayExtend(frame: Frame): bool {
  return frame.height < 2 * Thread.rootDepth;
}

/** @inline */
export function assertWindow<Node>(alpha: Score, beta: Score): void {
  assert(-INFINITE <= alpha && alpha < beta && beta <= INFINITE);
  assert(idof<Node>() == idof<Pv>() || alpha == beta - 1);
}

/** @inline */
export function enterNode<Node>(frame: Frame): void {
  assert(frame.height > 0 && frame.height < MAX_HEIGHT);
  if (idof<Node>() == idof<Pv>()) {
    frame.lineLength = 0;
    Thread.selectiveDepth = max(Thread.selectiveDepth, frame.height);
  }
  checkInIfDue();
}

function scoreOfEnding(position: Position, frame: Frame, repetition: Repetition): Score {
  const height = frame.height;
  const perpetualWin = height <= PERPETUAL_MATE_HEIGHT ? mateIn(height) : SUPERIOR;
  if (repetition == Repetition.Win) return perpetualWin;
  if (repetition == Repetition.Loss) return -perpetualWin;
  if (position.ply > Rules.lastPly)
    return hasLegalMove(position, frame.moves) ? drawScore(height) : scoreWithoutMoves(position, height);
  if (repetition == Repetition.Superior) return SUPERIOR;
  return repetition == Repetition.Inferior ? -SUPERIOR : drawScore(height);
}

/** The score that repetition or the move limit gives, or NO_SCORE if play goes on. */
export function scoreByRule(position: Position, frame: Frame): Score {
  const repetition = repetitionInSearch(position, frame.height);
  const goesOn = repetition == Repetition.None && position.ply <= Rules.lastPly && frame.height < MAX_HEIGHT - 1;
  return goesOn ? NO_SCORE : scoreOfEnding(position, frame, repetition);
}

/** The table counts a mate from its own position, the search from the root. @inline */
function scoreForTable(score: Score, height: i32): Score {
  return score >= SLOWEST_MATE ? score + height : score <= -SLOWEST_MATE ? score - height : score;
}

/** Stores the result of a search. @inline */
export function remember(
  position: Position,
  frame: Frame,
  move: Move,
  score: Score,
  raw: Score,
  depth: i32,
  bound: Bound,
  wasPv: bool,
): void {
  if (abs(score) < mateIn(PERPETUAL_MATE_HEIGHT))
    save(position.key, toMove16(move), scoreForTable(score, frame.height), raw, depth, bound, wasPv);
}

/** NO_SCORE if the entry has none, or holds a mate that the move limit no longer leaves time for. @inline */
export function scoreFromTable(entry: Entry, position: Position, height: i32): Score {
  if (entryBound(entry) == Bound.None) return NO_SCORE;
  const score = entryScore(entry);
  if (abs(score) < SLOWEST_MATE) return score;
  const plies = MATE - abs(score);
  if (plies - 1 > Rules.lastPly - position.ply || plies + height > MAX_HEIGHT) return NO_SCORE;
  return score > 0 ? score - height : score + height;
}

/** Whether the entry's `score` is a bound on the same side of `threshold` as it lies. @inline */
export function boundsBeyond(entry: Entry, score: Score, threshold: Score): bool {
  return score != NO_SCORE && (entryBound(entry) & select(Bound.Lower, Bound.Upper, score >= threshold)) != 0;
}

/** The entry's `score` if it is a proven mate for either side, else NO_SCORE. @inline */
export function knownMate(entry: Entry, score: Score): Score {
  return holdsMate(entry) ? score : NO_SCORE;
}

/**
 * Looks for a mate in one and for an entering-king win. A position that is in the table has had its turn,
 * so only PV nodes, which want the move, look again. @inline
 */
export function winsAtOnce(position: Position, frame: Frame, entry: Entry, isPv: bool): bool {
  if (entry != NO_ENTRY && !isPv) return false;
  let move = position.inCheck || !mayGiveMate(position) ? NO_MOVE : findMateInOne(position);
  if (move == NO_MOVE) move = enteringKingWin(position, Rules.enteringKing);
  if (move == NO_MOVE) return false;
  // It is cheap to find again, so it must not push deep results out of the table.
  save(position.key, toMove16(move), mateIn(1), EVAL_LIMIT, 0, Bound.Exact, isPv);
  if (isPv) frame.setLine(move);
  return true;
}

/** Outside `low` to `high` the tactical term seldom changes what the search does, and its mean stands in for it. */
export function rawValue(position: Position, low: Score, high: Score): Score {
  let value = evaluate(position);
  if (takesTactics()) value += value < low || value > high ? MEAN_TACTICS : evaluateTactics(position);
  return clamp(styledValue(position, value), -EVAL_LIMIT, EVAL_LIMIT);
}

/** The table's copy of `rawValue`, where it has one. @inline */
export function rawValueFor(position: Position, entry: Entry, low: Score, high: Score): Score {
  const isKnown = entry != NO_ENTRY && entryStaticValue(entry) != NO_SCORE;
  return isKnown ? entryStaticValue(entry) : rawValue(position, low, high);
}

/** Starts the cache misses of a new node together, so that the wait for the hash table hides the others. */
export function arrive(next: Position, frame: Frame): Position {
  expectProbe(next.key);
  if (next.lastMove != NO_MOVE) expectEvaluation(next);
  passOnError(frame);
  if (HAS_TAPS && Taps.onArrival) Taps.onArrival!(next, frame.child);
  return next;
}

/** Makes a move as a node of the search. @inline */
export function descend(position: Position, frame: Frame, move: Move, checks: bool): Position {
  countNode();
  frame.move = move;
  frame.continuation = continuationAfter(move);
  return arrive(makeMove(position, move, checks), frame);
}
