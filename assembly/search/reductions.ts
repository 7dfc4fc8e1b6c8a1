// How much less deep the main search looks at a late move.
import { isDrop, Move, targetOf } from "../board/move";
import { NO_PIECE, opponent } from "../board/piece";
import { Position } from "../board/position";
import { distance } from "../board/square";
import { Frame } from "./frame";
import { logOf } from "./logarithms";
import * as P from "./parameters";
import { Stage } from "./picker";
import { clamp, NO_SCORE, Score } from "./scores";

/** Reductions are in 1/1024 ply. */
export const PLY_SHIFT = 10;
const ONE_PLY = 1 << PLY_SHIFT;

/** @inline */
export function baseReduction(depth: i32, moveCount: i32): i32 {
  const logs = logOf(depth) * logOf(moveCount);
  return P.REDUCTION_BASE + ((logs * P.REDUCTION_SCALE) >> 12);
}

/** The part of a late move's reduction that depends on the node alone. @inline */
export function nodeReduction(frame: Frame, isPv: bool, cutNode: bool, hasHashMove: bool): i32 {
  const forPv = select(P.REDUCTION_WAS_PV, 0, frame.wasPv) + select(P.REDUCTION_PV, 0, isPv);
  const forCut = select(P.REDUCTION_CUT_NODE + select(0, P.REDUCTION_NO_HASH_MOVE, hasHashMove), 0, cutNode);
  return forCut - forPv;
}

/** @inline */
function historyReduction(history: i32): i32 {
  return -((history * P.REDUCTION_HISTORY) >> 13);
}

/** For the move that the picker gave last. Unlike its history, a quiet move's rating includes the prior. @inline */
export function ratingReduction(frame: Frame): i32 {
  const rating = select(clamp(frame.lastScore, -20000, 20000), 0, frame.lastStage == Stage.Quiets);
  return -((rating * P.REDUCTION_RATING) >> 13);
}

/** The part that depends on the move. @inline */
export function moveReduction(
  position: Position,
  frame: Frame,
  move: Move,
  checks: bool,
  history: i32,
  hashMoveCaptures: bool,
  alpha: Score,
): i32 {
  const to = targetOf(move);
  let reduction = historyReduction(history);
  if (checks) reduction -= P.REDUCTION_CHECK;
  else if (isDrop(move) && distance(to, position.kingOf(opponent(position.side))) <= 2)
    reduction -= P.REDUCTION_DROP_NEAR_KING;
  if (position.pieceOn(to) != NO_PIECE) reduction -= P.REDUCTION_CAPTURE;
  else {
    if (hashMoveCaptures) reduction += ONE_PLY;
    // A quiet move seldom makes up much ground.
    if (!position.inCheck) reduction += P.REDUCTION_SHORTFALL * clamp(alpha - frame.staticValue, -100, 150);
  }
  // Replies that keep cutting off suggest that this node fails low.
  return reduction + select(ONE_PLY, 0, frame.child.cutoffs > 3);
}

/** Whether the first move of a node without a hash move is worth a ply less. @inline */
export function isPoorFirstGuess(frame: Frame, history: i32, reduction: i32): bool {
  return !frame.wasPv && reduction + historyReduction(history) > P.FIRST_MOVE_REDUCTION_LIMIT;
}

/** The parent chose its reduction before this node's static value was known, which may speak against it. @inline */
export function depthInHindsight(frame: Frame, depth: i32): i32 {
  const parent = frame.parent;
  if (parent.reduction < 2 || frame.staticValue == NO_SCORE || parent.staticValue == NO_SCORE) return depth;
  const parentsLoss = frame.staticValue + parent.staticValue;
  if (parentsLoss <= 0) return depth + i32(parent.reduction >= 3);
  return depth - i32(depth >= 2 && parentsLoss > P.HINDSIGHT_MARGIN);
}
