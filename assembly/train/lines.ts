// Fresh samples from a teacher network. A line imitates a branch of a search: at each ply a few plausible moves are
// tried, all of them become samples, and the best is played. No evaluation is spent on anything but a label.
import { generateCaptures, generateLegal } from "../board/generate";
import { isLegal } from "../board/legality";
import { makeNullMove, play } from "../board/make-move";
import {
  countMoves,
  isDrop,
  Move,
  MOVE_BYTES,
  MOVE_LIST_BYTES,
  moveAt,
  NO_MOVE,
  originOf,
  pieceAfter,
  pieceBefore,
  targetOf,
} from "../board/move";
import { BLACK, exchangeValueOf, KING, typeOf, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { distance, rankOf, seenBy } from "../board/square";
import { findPins } from "../board/threats";
import { Batch, NO_PARENT } from "./batch";
import { addSample } from "./samples";
import { beginTeaching, follow, teacherValue } from "./teacher";

const MOVES = memory.data(<i32>MOVE_LIST_BYTES, 16);
const CAPTURES = memory.data(<i32>MOVE_LIST_BYTES, 16);

/** Chances, in hundredths. */
const PASS = 4;
const KEEP_FAR_DROP = 30;
const KEEP_SACRIFICE = 12;
const LEAVE_DECIDED = 30;
const DECIDED: f32 = 3000;
/** What a marching king gives for a step forward. */
const MARCH_BONUS: f32 = 500;

let randomState: u64 = 0;

function randomBelow(bound: i32): i32 {
  randomState = randomState * 6364136223846793005 + 1442695040888963407;
  return <i32>(((randomState >> 32) * <u64>bound) >> 32);
}

function happens(chance: i32): bool {
  return randomBelow(100) < chance;
}

/** Roughly what a capture wins: all of its victim, the difference, or nothing. */
function gainOf(position: Position, move: Move): i32 {
  const victim = exchangeValueOf(position.pieceOn(targetOf(move)));
  if (exchangeReaches(position, move, victim)) return victim;
  return exchangeReaches(position, move, 0) ? max(1, victim - exchangeValueOf(pieceBefore(move))) : 0;
}

function bestCapture(position: Position): Move {
  if (position.inCheck) return NO_MOVE;
  findPins(position);
  let best = NO_MOVE;
  let bestGain = 0;
  for (let cursor = CAPTURES, end = generateCaptures(position, CAPTURES, false); cursor < end; cursor += MOVE_BYTES) {
    const move = moveAt(cursor);
    if (exchangeValueOf(position.pieceOn(targetOf(move))) <= bestGain) continue;
    const gain = gainOf(position, move);
    if (gain <= bestGain || !isLegal(position, move)) continue;
    best = move;
    bestGain = gain;
  }
  return best;
}

function isPlausible(position: Position, move: Move): bool {
  const to = targetOf(move);
  const isNearKing = min(distance(to, position.kingOf(BLACK)), distance(to, position.kingOf(WHITE))) <= 2;
  if (isDrop(move) && !isNearKing && !happens(KEEP_FAR_DROP)) return false;
  return exchangeReaches(position, move, 0) || happens(KEEP_SACRIFICE);
}

function isMarch(position: Position, move: Move): bool {
  if (typeOf(pieceAfter(move)) != KING) return false;
  const from = rankOf(seenBy(position.side, originOf(move)));
  return from > 1 && rankOf(seenBy(position.side, targetOf(move))) < from;
}

/** The sample of the position that the line stands on, or of the last one before it that has a sample. */
let currentSample = NO_PARENT;
let currentValue: f32 = 0;

/** Labels a position. One in check gets no sample, since a search does not evaluate it. */
function visit(batch: Batch, position: Position, parent: i32): void {
  currentValue = teacherValue(position);
  currentSample = position.inCheck ? parent : addSample(batch, position, currentValue, 0, parent);
}

/** Samples up to `tries` moves, and returns the best; NO_MOVE if there is none. */
function tryMoves(batch: Batch, position: Position, tries: i32, marches: bool): Move {
  const parent = currentSample;
  const capture = bestCapture(position);
  let remaining = countMoves(MOVES, generateLegal(position, MOVES, false));
  let best = NO_MOVE;
  let bestMerit = -f32.MAX_VALUE;
  let bestSample = parent;
  let bestValue: f32 = 0;
  for (let move = capture; tries > 0; move = NO_MOVE) {
    if (move == NO_MOVE) {
      if (remaining == 0) break;
      // The king's moves come last, so a marching side draws from there.
      const index = marches && happens(50) ? max(0, remaining - 1 - randomBelow(5)) : randomBelow(remaining);
      move = moveAt(MOVES + index * MOVE_BYTES);
      store<Move>(MOVES + index * MOVE_BYTES, moveAt(MOVES + --remaining * MOVE_BYTES));
      const isLastHope = remaining == 0 && best == NO_MOVE;
      if (move == capture || !(isLastHope || isPlausible(position, move))) continue;
    }
    tries--;
    const next = follow(play(position, move));
    visit(batch, next, parent);
    const reply = bestCapture(next);
    const threat = reply == NO_MOVE ? 0 : gainOf(next, reply);
    let merit = -currentValue - <f32>threat * 0.75;
    if (marches && isMarch(position, move)) merit += MARCH_BONUS;
    if (merit <= bestMerit) continue;
    best = move;
    bestMerit = merit;
    bestSample = currentSample;
    bestValue = currentValue;
  }
  currentSample = bestSample;
  currentValue = bestValue;
  return best;
}

/**
 * Plays up to MAX_LINE_PLIES from `position`, whose following slots it overwrites. `marchers` has a bit for each
 * colour whose king heads for the far side.
 */
export function sampleLine(batch: Batch, position: Position, plies: i32, tries: i32, marchers: i32, seed: u32): void {
  randomState = <u64>seed * 0x9e3779b97f4a7c15;
  beginTeaching(position);
  visit(batch, position, NO_PARENT);
  for (; plies > 0 && batch.count < batch.capacity; plies--) {
    if (marchers == 0 && abs(currentValue) > DECIDED && happens(LEAVE_DECIDED)) return;
    if (!position.inCheck && position.lastMove != NO_MOVE && happens(PASS)) {
      position = follow(makeNullMove(position));
      visit(batch, position, currentSample);
      continue;
    }
    const move = tryMoves(batch, position, tries, ((marchers >> position.side) & 1) != 0);
    if (move == NO_MOVE) return;
    position = follow(play(position, move));
  }
}
