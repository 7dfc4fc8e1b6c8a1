// Learns how far searches end from the static value. Each move of the line from the root takes a share of the error, so
// what is learnt about a move in one line corrects every other line that has it.
import { Frame } from "./frame";
import { ARRIVAL_BYTES, arrivalOffset } from "./history";
import { CORRECTION_RATE, CORRECTION_WEIGHT } from "./parameters";
import { Bound, clamp, EVAL_LIMIT, Score } from "./scores";

export const CORRECTION_BYTES = (ARRIVAL_BYTES + 63) & ~63;

/** Shares are in 1/32 of an evaluation unit, and for the side that makes the move. */
export const GRAIN_SHIFT = 5;
const LARGEST_SHARE = 16000;
export const LARGEST_ERROR = 300;
const FADING = 256;

let shares: usize = 0;

export function useCorrections(address: usize): void {
  shares = address;
}

/** Sets the expected error of the child that `frame.move` leads to. @inline */
export function passOnError(frame: Frame): void {
  frame.child.expectedError = -frame.expectedError - load<i16>(shares + arrivalOffset(frame.move));
}

/** What is added to the static value. @inline */
export function correctionOf(frame: Frame): Score {
  return (frame.expectedError * CORRECTION_WEIGHT) >> (7 + GRAIN_SHIFT);
}

/** @inline */
export function corrected(frame: Frame, raw: Score): Score {
  return clamp(raw + correctionOf(frame), -EVAL_LIMIT, EVAL_LIMIT);
}

/** A bound teaches only if it lies beyond what was expected. @inline */
export function teaches(bound: Bound, surprise: Score): bool {
  return (bound & select(Bound.Lower, Bound.Upper, surprise > 0)) != 0;
}

/** A deeper search's surprise counts for more. @inline */
export function lessonOf(surprise: Score, depth: i32): i32 {
  return clamp(surprise, -LARGEST_ERROR, LARGEST_ERROR) * min(depth + 2, 16);
}

/** The score and the static value hold about the same correction, so their difference is the uncorrected value's error. */
export function learnCorrection(frame: Frame, score: Score, bound: Bound, depth: i32): void {
  const surprise = score - frame.staticValue - (frame.expectedError >> GRAIN_SHIFT);
  if (!teaches(bound, surprise)) return;
  const step = (lessonOf(surprise, depth) * CORRECTION_RATE) / 256;
  for (let earlier = frame.offsetBy(-frame.height); earlier != frame; earlier = earlier.child) {
    const entry = shares + arrivalOffset(earlier.move);
    const share = <i32>load<i16>(entry);
    const change = select(-step, step, (frame.height - earlier.height) & 1) - share / FADING;
    store<i16>(entry, clamp(share + change, -LARGEST_SHARE, LARGEST_SHARE));
    passOnError(earlier);
  }
}
