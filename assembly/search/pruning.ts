// Which moves the main search may skip.
import { Move } from "../board/move";
import { Position } from "../board/position";
import { Frame } from "./frame";
import { logOf } from "./logarithms";
import * as P from "./parameters";
import { Breadth, Stage } from "./picker";
import { promiseOf } from "./promise";
import { isDecisive, NO_SCORE, Score } from "./scores";

/** @inline */
export function breadthFor(frame: Frame, depth: i32, alpha: Score): Breadth {
  if (frame.wasPv || frame.staticValue == NO_SCORE || depth > P.NARROW_DEPTH || isDecisive(alpha)) return Breadth.All;
  const isFarBelow = alpha - frame.staticValue > P.CHECKS_ONLY_BASE + P.CHECKS_ONLY_PER_DEPTH * depth;
  return isFarBelow ? Breadth.Checks : Breadth.Sound;
}

/** The number of moves after which the remaining quiets are skipped. @inline */
export function lateMoveLimit(depth: i32, improving: bool): i32 {
  return (P.LATE_MOVE_BASE + ((P.LATE_MOVE_PER_DEPTH_SQUARED * depth * depth) >> 3)) >> i32(!improving);
}

/** @inline */
function lowestPromise(frame: Frame, depth: i32, checks: bool): i32 {
  const forDepth = P.LOWEST_PROMISE_PER_DEPTH * depth + ((P.LOWEST_PROMISE_PER_LOG_DEPTH * logOf(depth)) >> 6);
  const forForcing = select(P.PROMISE_FORCING, 0, checks || frame.lastStage != Stage.Quiets);
  return P.LOWEST_PROMISE - forDepth - forForcing - select(P.PROMISE_WAS_PV, 0, frame.wasPv);
}

/** For the move that the picker gave last. The quiet moves come best first, so a hopeless one also ends them. @inline */
export function isUnpromising(
  position: Position,
  frame: Frame,
  move: Move,
  checks: bool,
  history: i32,
  alpha: Score,
  depth: i32,
  cutNode: bool,
): bool {
  const shortfall =
    lowestPromise(frame, depth, checks) - promiseOf(position, frame, move, checks, history, alpha, depth, cutNode);
  const isHopeless =
    shortfall > P.LAST_QUIET_MARGIN || frame.lastScore < P.LOWEST_RATING_BASE - P.LOWEST_RATING_PER_DEPTH * depth;
  if (isHopeless && frame.lastStage == Stage.Quiets) frame.breadth = Breadth.None;
  return shortfall > 0;
}
