// Hands out a node's moves best first, generating each stage only when it is reached. Moves are not sorted: most nodes
// take only a few, and a SIMD scan for the largest key costs less than a mispredicted branch.
import { noSquares } from "../board/bitboard";
import { generateCaptures, generateChecks, generateEvasions, generateQuiets } from "../board/generate";
import {
  append,
  countMoves,
  isPromotion,
  Move,
  MOVE_BYTES,
  MOVE_LIST_BYTES,
  moveAt,
  MoveCursor,
  NO_MOVE,
  pieceBefore,
  targetOf,
} from "../board/move";
import { exchangeValueOf, GOLD, NO_PIECE, PAWN, typeOf, valueOf } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { Frame } from "./frame";
import {
  arrivalOffset,
  butterflyHistory,
  butterflyOffset,
  butterflyTable,
  captureHistory,
  continuationHistory,
  gainTable,
} from "./history";
import * as P from "./parameters";
import { beginPriors, priorOf } from "./prior";
import { findTargets, targetsMissed, wastefulDrops } from "./survey";
import { Rules } from "./thread";

export const enum Stage {
  GenerateCaptures,
  WinningCaptures,
  Quiets,
  LosingCaptures,
  GenerateEvasions,
  GenerateOnlyCaptures,
  Rest,
}

/** A key is a score above the move's place in the list, counted down so that ties keep their order. */
const PLACE_BITS = 10;
const PLACE_MASK = (1 << PLACE_BITS) - 1;
const TAKEN = i32.MIN_VALUE;
const CAPTURES_FIRST = 1 << 18;

/** The caller tries `hashMove` itself; the picker leaves it out. @inline */
export function startPicking(position: Position, frame: Frame, hashMove: Move, capturesOnly: bool): void {
  frame.hashMove = hashMove;
  frame.breadth = Breadth.All;
  frame.lastStage = Stage.GenerateCaptures;
  frame.hasOutlook = false;
  frame.stage = position.inCheck
    ? Stage.GenerateEvasions
    : capturesOnly
      ? Stage.GenerateOnlyCaptures
      : Stage.GenerateCaptures;
}

/** Captures and pawn promotions: what `generateCaptures` yields. @inline */
export function isNoisy(position: Position, move: Move): bool {
  return position.pieceOn(targetOf(move)) != NO_PIECE || (isPromotion(move) && typeOf(pieceBefore(move)) == PAWN);
}

function setKey(cursor: MoveCursor, score: i32, place: i32): void {
  store<i32>(cursor, (score << PLACE_BITS) | place, MOVE_LIST_BYTES);
}

/** @inline */
function openStage(frame: Frame, first: MoveCursor, end: MoveCursor): void {
  frame.first = first;
  frame.end = end;
  frame.remaining = countMoves(first, end);
  v128.store(end, i32x4.splat(TAKEN), MOVE_LIST_BYTES);
  v128.store(end, i32x4.splat(TAKEN), MOVE_LIST_BYTES + 16);
}

/** @inline */
function captureScore(position: Position, move: Move): i32 {
  const victim = position.pieceOn(targetOf(move));
  const promotionGain = select(valueOf(GOLD), 0, isPromotion(move));
  return (
    8 * exchangeValueOf(victim) + 2 * promotionGain - valueOf(pieceBefore(move)) + (captureHistory(move, victim) >> 1)
  );
}

function openCaptures(position: Position, frame: Frame): void {
  const end = generateCaptures(position, frame.moves, Rules.everyMove);
  for (let cursor = frame.moves, place = PLACE_MASK; cursor < end; cursor += MOVE_BYTES, place--) {
    setKey(cursor, captureScore(position, moveAt(cursor)), place);
  }
  openStage(frame, frame.moves, end);
}

/**
 * Writes what the histories think of each move in the upper three bytes of its key. Earlier moves' tables are not worth
 * their cache misses.
 */
function noteHistories(position: Position, frame: Frame, first: MoveCursor, end: MoveCursor): void {
  const butterflies = butterflyTable(position.side);
  const gains = gainTable(false);
  const afterLast = frame.offsetBy(-1).continuation;
  const afterSecond = frame.offsetBy(-2).continuation;
  for (let cursor = first; cursor < end; cursor += MOVE_BYTES) {
    const move = moveAt(cursor);
    const arrival = arrivalOffset(move);
    const history =
      3 * <i32>load<i16>(butterflies + butterflyOffset(move)) +
      6 * <i32>load<i16>(afterLast + arrival) +
      3 * <i32>load<i16>(afterSecond + arrival);
    store<i32>(cursor, ((history >> 2) + P.GAIN_WEIGHT * load<i16>(gains + arrival)) << 8, MOVE_LIST_BYTES);
  }
}

/** Prepares `frame.targets`. @inline */
export function survey(position: Position, frame: Frame): void {
  if (!frame.hasTargets) findTargets(frame.targets, position, frame.threat);
  frame.hasTargets = true;
}

/** Which of a node's quiet moves are worth generating. Rating them all takes as long as searching two. */
export const enum Breadth {
  None,
  Checks,
  Sound,
  All,
}

function generateQuietChecks(position: Position, first: MoveCursor): MoveCursor {
  let kept = first;
  for (let cursor = first, end = generateChecks(position, first, Rules.everyMove); cursor < end; cursor += MOVE_BYTES)
    if (!isNoisy(position, moveAt(cursor))) kept = append(kept, moveAt(cursor));
  return kept;
}

/** Puts the targets that each move misses in the low byte of its key. One loop for all would run out of registers. */
function noteTargets(position: Position, frame: Frame, first: MoveCursor, end: MoveCursor): void {
  const occupied = position.occupied;
  for (let cursor = first; cursor < end; cursor += MOVE_BYTES)
    store<u8>(cursor, i16x8.bitmask(targetsMissed(frame.targets, occupied, moveAt(cursor))), MOVE_LIST_BYTES);
}

function addPriors(position: Position, frame: Frame, first: MoveCursor, end: MoveCursor): void {
  const killer = frame.killer;
  noteTargets(position, frame, first, end);
  beginPriors(position, frame.targets);
  for (let cursor = first, place = PLACE_MASK; cursor < end; cursor += MOVE_BYTES, place--) {
    const move = moveAt(cursor);
    const noted = load<i32>(cursor, MOVE_LIST_BYTES);
    setKey(cursor, (noted >> 8) + select(P.KILLER_BONUS, 0, move == killer) + priorOf(move, noted & 255), place);
  }
}

function openQuiets(position: Position, frame: Frame): void {
  const first = frame.losingEnd;
  survey(position, frame);
  const shunned = frame.breadth == Breadth.All ? noSquares() : wastefulDrops(position);
  const end =
    frame.breadth == Breadth.Checks
      ? generateQuietChecks(position, first)
      : generateQuiets(position, first, Rules.everyMove, shunned);
  // The histories miss the cache, and a short loop of their own has more of those misses under way at once.
  noteHistories(position, frame, first, end);
  if (end != first) addPriors(position, frame, first, end);
  openStage(frame, first, end);
}

function openEvasions(position: Position, frame: Frame): void {
  const end = generateEvasions(position, frame.moves, Rules.everyMove);
  for (let cursor = frame.moves, place = PLACE_MASK; cursor < end; cursor += MOVE_BYTES, place--) {
    const move = moveAt(cursor);
    const victim = position.pieceOn(targetOf(move));
    const score =
      victim != NO_PIECE
        ? CAPTURES_FIRST + 8 * exchangeValueOf(victim) - valueOf(pieceBefore(move)) + <i32>isPromotion(move)
        : butterflyHistory(position.side, move) + continuationHistory(frame, 1, move);
    setKey(cursor, score, place);
  }
  openStage(frame, frame.moves, end);
}

/** The stage's best remaining move other than the hash move, or NO_MOVE. @inline */
function takeBest(frame: Frame): Move {
  while (frame.remaining > 0) {
    frame.remaining--;
    const first = frame.first;
    const end = frame.end;
    let keys = i32x4.max_s(v128.load(first, MOVE_LIST_BYTES), v128.load(first, MOVE_LIST_BYTES + 16));
    for (let cursor = first + 32; cursor < end; cursor += 32) {
      keys = i32x4.max_s(
        keys,
        i32x4.max_s(v128.load(cursor, MOVE_LIST_BYTES), v128.load(cursor, MOVE_LIST_BYTES + 16)),
      );
    }
    keys = i32x4.max_s(keys, v128.shuffle<i32>(keys, keys, 2, 3, 0, 1));
    keys = i32x4.max_s(keys, v128.shuffle<i32>(keys, keys, 1, 0, 3, 2));
    const best = first + (~i32x4.extract_lane(keys, 0) & PLACE_MASK) * MOVE_BYTES;
    store<i32>(best, TAKEN, MOVE_LIST_BYTES);
    frame.lastScore = i32x4.extract_lane(keys, 0) >> PLACE_BITS;
    if (moveAt(best) != frame.hashMove) return moveAt(best);
  }
  return NO_MOVE;
}

/** A sacrifice is a better bet than the many late quiets, which go on after the losing captures. @inline */
function areLosingCapturesDue(frame: Frame): bool {
  return frame.moveCount >= P.MOVES_BEFORE_LOSING_CAPTURES && frame.losingNext != frame.losingEnd;
}

/** The next pseudo-legal move, or NO_MOVE at the end. Needs `findPins`. */
export function nextMove(position: Position, frame: Frame): Move {
  if (frame.stage == Stage.GenerateCaptures) {
    openCaptures(position, frame);
    frame.losingEnd = frame.losingNext = frame.end;
    frame.stage = Stage.WinningCaptures;
  } else if (frame.stage == Stage.GenerateOnlyCaptures) {
    openCaptures(position, frame);
    frame.stage = Stage.Rest;
  } else if (frame.stage == Stage.GenerateEvasions) {
    openEvasions(position, frame);
    frame.stage = Stage.Rest;
  }

  while (frame.stage != Stage.LosingCaptures) {
    const stage = (frame.lastStage = frame.stage);
    if (stage == Stage.Quiets && areLosingCapturesDue(frame)) break;
    const move = stage == Stage.Quiets && frame.breadth == Breadth.None ? NO_MOVE : takeBest(frame);
    if (stage == Stage.Rest) return move;
    if (move == NO_MOVE) {
      frame.stage++;
      if (stage == Stage.WinningCaptures && frame.breadth != Breadth.None) openQuiets(position, frame);
    } else if (stage == Stage.Quiets || exchangeReaches(position, move, -valueOf(PAWN))) {
      return move;
    } else {
      frame.losingEnd = append(frame.losingEnd, move);
    }
  }
  if (frame.losingNext == frame.losingEnd) return NO_MOVE;
  frame.lastStage = Stage.LosingCaptures;
  frame.losingNext += MOVE_BYTES;
  return moveAt(frame.losingNext - MOVE_BYTES);
}
