// Ways to settle a null-window node without searching its moves in full.
import { isLegal } from "../board/legality";
import { makeNullMove } from "../board/make-move";
import { NO_MOVE, targetOf } from "../board/move";
import { NO_PIECE } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { findPins, givesCheck } from "../board/threats";
import { search, searchOrQuiesce } from "./alpha-beta";
import { Frame } from "./frame";
import { continuationAfter } from "./history";
import { arrive, boundsBeyond, descend, NonPv, remember } from "./node";
import * as P from "./parameters";
import { nextMove, startPicking } from "./picker";
import { quiesce } from "./quiescence";
import { Bound, isDecisive, isWin, NO_SCORE, Score } from "./scores";
import { Entry, entryBound, entryDepth, entryMove } from "./table";
import { Thread } from "./thread";

const RAZOR_DEPTH = 4;
const REVERSE_FUTILITY_DEPTH = 10;
const PROBCUT_DEPTH = 5;
const PROBCUT_REDUCTION = 4;

/** Whether the static value is better than on this side's previous turn. @inline */
export function isImproving(frame: Frame): bool {
  const previous = frame.offsetBy(-2).staticValue;
  const earlier = previous != NO_SCORE ? previous : frame.offsetBy(-4).staticValue;
  return earlier == NO_SCORE || frame.staticValue > earlier;
}

/** Razoring. @inline */
function isFarBelow(value: Score, beta: Score, depth: i32): bool {
  return depth <= RAZOR_DEPTH && value < beta - P.RAZOR_BASE - P.RAZOR_PER_DEPTH_SQUARED * depth * depth;
}

/** Reverse futility. The margin grows faster than the depth, since a deep search often overturns a large lead. @inline */
function isFarAbove(frame: Frame, value: Score, beta: Score, depth: i32): bool {
  const margin =
    P.REVERSE_FUTILITY_MARGIN * (depth - i32(frame.improving)) + P.REVERSE_FUTILITY_GROWTH * depth * (depth - 1);
  return depth <= REVERSE_FUTILITY_DEPTH && !frame.wasPv && value - margin >= beta && !isDecisive(value);
}

/** @inline */
function mayPass(position: Position, frame: Frame, value: Score, beta: Score): bool {
  return position.lastMove != NO_MOVE && value >= beta && value >= frame.staticValue;
}

/** @inline */
function searchNullMove(position: Position, frame: Frame, value: Score, beta: Score, depth: i32): Score {
  const reduction = P.NULL_MOVE_BASE + depth / 3 + min((value - beta) / P.NULL_MOVE_MARGIN_PER_PLY, 4);
  frame.move = frame.child.move = NO_MOVE;
  frame.continuation = continuationAfter(NO_MOVE);
  const next = arrive(makeNullMove(position), frame);
  return -searchOrQuiesce<NonPv>(next, frame.child, -beta, 1 - beta, depth - reduction, false);
}

/** A score of at least `target` if a good capture reaches it in a much shallower search; else NO_SCORE. */
function probCut(position: Position, frame: Frame, target: Score, depth: i32, cutNode: bool, raw: Score): Score {
  findPins(position);
  startPicking(position, frame, NO_MOVE, true);
  const reduced = depth - PROBCUT_REDUCTION;
  for (let move = nextMove(position, frame); move != NO_MOVE; move = nextMove(position, frame)) {
    if (!isLegal(position, move) || !exchangeReaches(position, move, target - frame.staticValue)) continue;
    const next = descend(position, frame, move, givesCheck(position, move));
    let score = -quiesce<NonPv>(next, frame.child, -target, 1 - target, 0);
    if (score >= target) score = -search<NonPv>(next, frame.child, -target, 1 - target, reduced, !cutNode);
    if (Thread.stopped) return 0;
    if (score < target) continue;
    remember(position, frame, move, score, raw, reduced + 1, Bound.Lower, frame.wasPv);
    return score;
  }
  return NO_SCORE;
}

/** Only where a cutoff is expected, and no earlier search has preferred a quiet move. @inline */
function mayProbCut(position: Position, entry: Entry, depth: i32, cutNode: bool): bool {
  const hashMove = entryMove(entry);
  return depth >= PROBCUT_DEPTH && cutNode && (hashMove == NO_MOVE || position.pieceOn(targetOf(hashMove)) != NO_PIECE);
}

/** Whether a shallower search has already found a score far above beta. @inline */
function hashSuggestsCut(entry: Entry, hashScore: Score, beta: Score, depth: i32): bool {
  const isDeepEnough = (entryBound(entry) & Bound.Lower) != 0 && entryDepth(entry) >= max(depth - PROBCUT_REDUCTION, 0);
  return isDeepEnough && hashScore >= beta + P.HASH_PROBCUT_MARGIN && !isDecisive(hashScore);
}

/** The node's score, or NO_SCORE if its moves must be searched. `raw` is its uncorrected static value. @inline */
export function cutBeforeMoves(
  position: Position,
  frame: Frame,
  entry: Entry,
  hashScore: Score,
  raw: Score,
  beta: Score,
  depth: i32,
  cutNode: bool,
): Score {
  if (isDecisive(beta)) return NO_SCORE;
  if (hashSuggestsCut(entry, hashScore, beta, depth)) return beta + P.HASH_PROBCUT_MARGIN;
  if (position.inCheck) return NO_SCORE;

  const value = boundsBeyond(entry, hashScore, frame.staticValue) ? hashScore : frame.staticValue;
  if (isFarBelow(value, beta, depth)) {
    const score = quiesce<NonPv>(position, frame, beta - 1, beta, 0);
    if (score < beta || Thread.stopped) return score;
  }
  if (isFarAbove(frame, value, beta, depth)) return (value + beta) >> 1;
  if (mayPass(position, frame, value, beta)) {
    const score = searchNullMove(position, frame, value, beta, depth);
    if (Thread.stopped) return 0;
    if (score >= beta) return isWin(score) ? beta : score;
    frame.threat = frame.child.move;
    frame.passShortfall = beta - score;
  }

  if (!mayProbCut(position, entry, depth, cutNode)) return NO_SCORE;
  const target = beta + P.PROBCUT_MARGIN - 50 * i32(frame.improving);
  const isRuledOut = hashScore != NO_SCORE && entryDepth(entry) >= depth - 3 && hashScore < target;
  return isRuledOut ? NO_SCORE : probCut(position, frame, target, depth, cutNode, raw);
}
