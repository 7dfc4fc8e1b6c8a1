// When the main search may skip a node or a move, and how much less deep it searches a late one.
import { isDrop, Move, targetOf } from "../board/move";
import { exchangeValueOf, NO_PIECE, opponent, Piece } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { distance } from "../board/square";
import { Frame } from "./frame";
import { butterflyHistory, captureHistory, continuationHistory } from "./history";
import * as P from "./parameters";
import { ONE_PLY, PLY_SHIFT } from "./reductions";
import { isDecisive, NO_SCORE, Score } from "./scores";

/** Whether the static value is better than on this side's previous turn. @inline */
export function isImproving(frame: Frame): bool {
  const previous = frame.offsetBy(-2).staticValue;
  const earlier = previous != NO_SCORE ? previous : frame.offsetBy(-4).staticValue;
  return earlier == NO_SCORE || frame.staticValue > earlier;
}

/** Razoring. @inline */
export function isFarBelowAlpha(value: Score, depth: i32, alpha: Score): bool {
  return depth <= 4 && value < alpha - P.RAZOR_BASE - P.RAZOR_PER_DEPTH_SQUARED * depth * depth && !isDecisive(alpha);
}

/** Reverse futility. @inline */
export function isFarAboveBeta(value: Score, depth: i32, beta: Score, improving: bool): bool {
  const margin = P.REVERSE_FUTILITY_MARGIN * (depth - i32(improving));
  return depth <= 8 && value - margin >= beta && !isDecisive(value) && !isDecisive(beta);
}

/** @inline */
export function nullMoveReduction(value: Score, depth: i32, beta: Score): i32 {
  return P.NULL_MOVE_BASE + depth / 3 + min((value - beta) / P.NULL_MOVE_MARGIN_PER_PLY, 4);
}

/** The number of moves after which the remaining quiets are skipped. @inline */
export function lateMoveLimit(depth: i32, improving: bool): i32 {
  return (P.LATE_MOVE_BASE + ((P.LATE_MOVE_PER_DEPTH_SQUARED * depth * depth) >> 3)) >> i32(!improving);
}

/** What the histories think of a move: positive is good, and ±30,000 is a strong opinion. @inline */
export function historyOf(position: Position, frame: Frame, move: Move, victim: Piece): i32 {
  if (victim != NO_PIECE) return captureHistory(move, victim);
  const continuations =
    continuationHistory(frame, 1, move) + continuationHistory(frame, 2, move) + continuationHistory(frame, 4, move);
  return 2 * butterflyHistory(position.side, move) + continuations;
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
  const expected = max(reducedDepth + history / 12000, 0);
  if (
    !position.inCheck &&
    expected <= 10 &&
    frame.staticValue + P.FUTILITY_BASE + P.FUTILITY_PER_DEPTH * expected <= alpha
  )
    return true;
  return !exchangeReaches(position, move, -P.QUIET_EXCHANGE_MARGIN * expected * expected);
}

/** The part of a late move's reduction that depends on the node alone. @inline */
export function nodeReduction(isPv: bool, wasPv: bool, cutNode: bool, hashMoveCaptures: bool): i32 {
  const forPv = select(P.REDUCTION_WAS_PV, 0, wasPv) + select(ONE_PLY, 0, isPv);
  return select(P.REDUCTION_CUT_NODE, 0, cutNode) + select(ONE_PLY, 0, hashMoveCaptures) - forPv;
}

/** The part that depends on the move, in whole plies once `reduction` is added. @inline */
export function reductionInPlies(
  position: Position,
  frame: Frame,
  move: Move,
  checks: bool,
  history: i32,
  reduction: i32,
): i32 {
  const to = targetOf(move);
  if (checks) reduction -= P.REDUCTION_CHECK;
  else if (isDrop(move) && distance(to, position.kingOf(opponent(position.side))) <= 2)
    reduction -= P.REDUCTION_DROP_NEAR_KING;
  if (position.pieceOn(to) != NO_PIECE) reduction -= P.REDUCTION_CAPTURE;
  // Replies that keep cutting off suggest that this node fails low.
  if (frame.child.cutoffs > 3) reduction += ONE_PLY;
  return (reduction - ((history * P.REDUCTION_HISTORY) >> 13)) >> PLY_SHIFT;
}
