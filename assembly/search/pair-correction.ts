// Learns how far a search ends from the static value right after a certain move and reply, such as a check and the only
// answer to it. Unlike correction.ts, it does not pass the error down the line, where later static values see it.
import { NO_MOVE } from "../board/move";
import { NO_PIECE } from "../board/piece";
import { Position } from "../board/position";
import { GRAIN_SHIFT, LARGEST_ERROR, lessonOf, teaches } from "./correction";
import { ARRIVAL_BYTES, arrivalOffset } from "./history";
import { PAIR_CORRECTION_WEIGHT } from "./parameters";
import { Bound, clamp, Score } from "./scores";

const PAIR_BITS = 15;
/** An arrival table for quiet moves and one for captures come first. */
const PAIRS_AT = 2 * ARRIVAL_BYTES;
export const PAIR_CORRECTION_BYTES = (PAIRS_AT + (2 << PAIR_BITS) + 63) & ~63;

/** In 1/1024 of the error, for each ply of a lesson's weight. */
const REPLY_RATE = 10;
const PAIR_RATE = 30;
const FADING = 32;

/** In the grain of correction.ts. */
let errors: usize = 0;

export function usePairCorrections(address: usize): void {
  errors = address;
}

/** @inline */
function replyEntry(position: Position): usize {
  return errors + select<usize>(ARRIVAL_BYTES, 0, position.captured != NO_PIECE) + arrivalOffset(position.lastMove);
}

/** @inline */
function pairEntry(position: Position): usize {
  const key = position.lastMove * 0x9e3779b1 + position.previous.lastMove * 0x85ebca6b;
  return errors + PAIRS_AT + ((key >> (32 - PAIR_BITS)) << 1);
}

/** What is added to the static value of a position below the root. @inline */
export function pairCorrection(position: Position): Score {
  return (<i32>load<i16>(pairEntry(position)) * PAIR_CORRECTION_WEIGHT) >> (7 + GRAIN_SHIFT);
}

/** @inline */
function learn(entry: usize, step: i32): void {
  const old = <i32>load<i16>(entry);
  const limit = LARGEST_ERROR << GRAIN_SHIFT;
  store<i16>(entry, clamp(old + step / 32 - old / FADING, -limit, limit));
}

/**
 * `error` is the score less the static value. What follows the reply after any move is learnt apart and never applied,
 * since that gained nothing in games. So a pair holds only what is particular to it.
 */
export function learnPairCorrection(position: Position, error: Score, bound: Bound, depth: i32): void {
  if (position.lastMove == NO_MOVE) return;
  const reply = replyEntry(position);
  const pair = pairEntry(position);
  const surprise = error + pairCorrection(position) - ((<i32>load<i16>(reply) + load<i16>(pair)) >> GRAIN_SHIFT);
  if (!teaches(bound, surprise)) return;
  const lesson = lessonOf(surprise, depth);
  learn(reply, lesson * REPLY_RATE);
  learn(pair, lesson * PAIR_RATE);
}
