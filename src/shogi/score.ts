/** In the core's units, for the side to move: a pawn is 90, and a mate in n plies is ±(MATE − n). */
export type Score = number;

export const MATE = 32000;
export const MAX_DEPTH = 245;
const SLOWEST_MATE = MATE - (MAX_DEPTH + 1);
const PAWN_VALUE = 90;

export function isMateScore(score: Score): boolean {
  return Math.abs(score) >= SLOWEST_MATE;
}

/** Negative when the side to move is mated. */
export function pliesToMate(score: Score): number {
  return score > 0 ? MATE - score : -MATE - score;
}

export function toCentipawns(score: Score): number {
  return Math.trunc((score * 100) / PAWN_VALUE) || 0;
}

export function fromCentipawns(centipawns: number): Score {
  return Math.trunc((centipawns * PAWN_VALUE) / 100) || 0;
}

/** As USI and the library give it: centipawns, or plies to mate. */
export interface ReportedScore {
  type: "cp" | "mate";
  value: number;
}

export function reportScore(score: Score): ReportedScore {
  return isMateScore(score) ? { type: "mate", value: pliesToMate(score) } : { type: "cp", value: toCentipawns(score) };
}
