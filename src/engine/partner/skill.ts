// What a strength means. The rows are placed so that equal differences of strength are about equal in self-play.
import { FULL_STRENGTH, strengthOfStep } from "../../shogi/strategies.ts";

export interface Skill {
  /** A depth of 2.3 is 3 for three moves in ten, and otherwise 2. */
  depth: number;
  /** How many of the best moves it chooses among, with the same rounding. */
  candidates: number;
  /** A move this much worse than the best is chosen 1/e times as often. */
  temperature: number;
  /** The chance that it thinks of a quiet move at all. */
  attention: number;
  /** The longest mate that it sees, in plies. */
  mateSight: number;
  /** The chance that it sees a mate in one, and that it keeps to its own plan. */
  care: number;
}

const CAREFUL_FROM = strengthOfStep(10);
const LEAST_CARE = 0.6;

// prettier-ignore
const LADDER: [strength: number, depth: number, candidates: number, temperature: number, attention: number, mateSight: number][] = [
  [0,     1,   12, 1500, 0.15,  1],
  [170,   1,   12,  500, 0.3,   1],
  [350,   1,   10,  250, 0.5,   1],
  [470,   1.5,  8,  140, 0.7,   3],
  [570,   2.5,  6,   90, 0.87,  3],
  [655,   4,    5,   60, 0.96,  5],
  [760,   5.5,  4,   40, 1,     7],
  [870,   7.5,  3,   25, 1,    11],
  [975,  10.3,  2,   10, 1,    15],
  [1300, 14,    2,    4, 1,    31],
];

/** Undefined at full strength. */
export function skillAt(strength: number): Skill | undefined {
  if (strength >= FULL_STRENGTH) return undefined;
  const above = LADDER.findIndex(([from]) => from > strength);
  const [low, high] = [LADDER[above - 1]!, LADDER[above]!];
  const share = (strength - low[0]) / (high[0] - low[0]);
  const between = (column: number): number => low[column]! + share * (high[column]! - low[column]!);
  return {
    depth: between(1),
    candidates: between(2),
    temperature: low[3] * (high[3] / low[3]) ** share,
    attention: between(4),
    mateSight: between(5),
    care: Math.min(1, LEAST_CARE + ((1 - LEAST_CARE) * strength) / CAREFUL_FROM),
  };
}
