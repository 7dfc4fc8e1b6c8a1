/** For the side to move; a pawn is about 90. */
export type Score = i32;

export const MAX_HEIGHT = 246;
export const MATE: Score = 32000;
export const INFINITE: Score = 32001;
export const NO_SCORE: Score = 32002;
/** The slowest mate that a search can see. */
export const SLOWEST_MATE: Score = MATE - MAX_HEIGHT;
/** The same board again with a better hand: all but won. */
export const SUPERIOR: Score = 28000;
/** Evaluations stay below the scores that rules give. */
export const EVAL_LIMIT: Score = 27000;

export function mateIn(height: i32): Score {
  return MATE - height;
}

export function matedIn(height: i32): Score {
  return height - MATE;
}

export function isWin(score: Score): bool {
  return score >= SUPERIOR;
}

export function isLoss(score: Score): bool {
  return score <= -SUPERIOR;
}

export function isDecisive(score: Score): bool {
  return abs(score) >= SUPERIOR;
}

export function clamp(value: i32, lowest: i32, highest: i32): i32 {
  return max(lowest, min(highest, value));
}

export const enum Bound {
  None = 0,
  Upper = 1,
  Lower = 2,
  Exact = 3,
}
