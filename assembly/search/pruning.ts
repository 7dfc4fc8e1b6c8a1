// When the main search may skip a move.
import { Move, targetOf } from "../board/move";
import { exchangeValueOf } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { Frame } from "./frame";
import { continuationHistory } from "./history";
import * as P from "./parameters";
import { Score } from "./scores";

/** The number of moves after which the remaining quiets are skipped. @inline */
export function lateMoveLimit(depth: i32, improving: bool): i32 {
  return (P.LATE_MOVE_BASE + ((P.LATE_MOVE_PER_DEPTH_SQUARED * depth * depth) >> 3)) >> i32(!improving);
}

/** After a quiet move rated below this, the remaining quiets are skipped. @inline */
export function lowestRating(depth: i32): i32 {
  return P.LOWEST_RATING_BASE - P.LOWEST_RATING_PER_DEPTH * depth;
}

/** For captures and checks. `reducedDepth` is what the move would be searched to. @inline */
export function isHopelessNoisyMove(
  position: Position,
  frame: Frame,
  move: Move,
  checks: bool,
  depth: i32,
  reducedDepth: i32,
  alpha: Score,
): bool {
  if (!checks && !position.inCheck && reducedDepth < 7) {
    const gain = exchangeValueOf(position.pieceOn(targetOf(move)));
    if (frame.staticValue + gain + P.CAPTURE_FUTILITY_BASE + 2 * P.FUTILITY_PER_DEPTH * max(reducedDepth, 0) <= alpha)
      return true;
  }
  return !exchangeReaches(position, move, -P.NOISY_EXCHANGE_MARGIN * depth);
}

/** @inline */
export function isHopelessQuietMove(
  position: Position,
  frame: Frame,
  move: Move,
  history: i32,
  depth: i32,
  reducedDepth: i32,
  alpha: Score,
): bool {
  const recent = continuationHistory(frame, 1, move) + continuationHistory(frame, 2, move);
  if (reducedDepth < 5 && recent < -P.HISTORY_PRUNING_PER_DEPTH * depth) return true;
  const expected = max(reducedDepth + history / P.HISTORY_PER_PLY, 0);
  if (
    !position.inCheck &&
    expected <= 10 &&
    frame.staticValue + P.FUTILITY_BASE + P.FUTILITY_PER_DEPTH * expected <= alpha
  )
    return true;
  return !exchangeReaches(position, move, -P.QUIET_EXCHANGE_MARGIN * expected * expected);
}
