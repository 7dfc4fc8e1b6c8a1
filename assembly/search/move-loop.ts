// Searches the moves of a node, each as deep as it deserves.
import { isLegal } from "../board/legality";
import { Move, NO_MOVE, targetOf } from "../board/move";
import { NO_PIECE } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { givesCheck } from "../board/threats";
import { search, searchOrQuiesce } from "./alpha-beta";
import { Frame } from "./frame";
import { historyOf } from "./history";
import { learnBestMove, learnFromResearch, noteTried } from "./lessons";
import { descend, mayExtend, NonPv, Pv } from "./node";
import * as P from "./parameters";
import { Breadth, nextMove, Stage, startPicking } from "./picker";
import { isUnpromising, lateMoveLimit } from "./pruning";
import {
  baseReduction,
  isPoorFirstGuess,
  moveReduction,
  nodeReduction,
  PLY_SHIFT,
  ratingReduction,
} from "./reductions";
import { INFINITE, isDecisive, isLoss, Score } from "./scores";
import { HAS_TAPS, Taps } from "./taps";
import { Thread } from "./thread";

/** Where only checks are generated, they count as if this many moves had come before them, as others would have. */
const MOVES_BEFORE_CHECKS = 3;

/** One ply for a check that loses nothing, where the search is deep. @inline */
function checkExtension(position: Position, frame: Frame, move: Move, depth: i32): i32 {
  const isDeep = depth >= P.CHECK_EXTENSION_DEPTH && mayExtend(frame);
  return i32(isDeep && exchangeReaches(position, move, 0));
}

/** A null-window search `reduction` plies short, repeated at about full depth if it beats alpha. */
export function searchReduced(
  next: Position,
  frame: Frame,
  alpha: Score,
  best: Score,
  depth: i32,
  reduction: i32,
  cutNode: bool,
): Score {
  const reduced = max(1, depth - max(reduction, 0));
  frame.reduction = depth - reduced;
  let score = -search<NonPv>(next, frame.child, -alpha - 1, -alpha, reduced, true);
  frame.reduction = 0;
  if (score <= alpha || reduced >= depth) return score;

  const full = depth + i32(score > best + 50 + 2 * depth) - i32(score < best + 10);
  if (full > reduced) score = -search<NonPv>(next, frame.child, -alpha - 1, -alpha, full, !cutNode);
  if (!Thread.stopped) learnFromResearch(next, frame);
  return score;
}

/**
 * The best score of the moves other than `frame.excluded`, or −INFINITE if there are none. Sets `frame.bestMove` to the
 * move that raised alpha, if any. `hashMove` goes first, `hashExtension` plies deeper. Needs `findPins`.
 */
export function searchMoves<Node>(
  position: Position,
  frame: Frame,
  alpha: Score,
  beta: Score,
  depth: i32,
  cutNode: bool,
  hashMove: Move,
  hashExtension: i32,
  breadth: Breadth,
): Score {
  const isPv = idof<Node>() == idof<Pv>();
  if (HAS_TAPS && Taps.onMoves && !isPv && frame.excluded == NO_MOVE)
    Taps.onMoves!(position, frame, alpha, depth, cutNode, hashMove);
  const hashMoveCaptures = hashMove != NO_MOVE && position.pieceOn(targetOf(hashMove)) != NO_PIECE;
  const forNode = nodeReduction(frame, isPv, cutNode, hashMove != NO_MOVE || frame.excluded != NO_MOVE);
  const moveLimit = lateMoveLimit(depth, frame.improving);
  startPicking(position, frame, hashMove | frame.excluded, false);
  frame.breadth = breadth;
  // The quiet moves that are left out would keep about the static value.
  let best = breadth == Breadth.Checks ? frame.staticValue : -INFINITE;
  let bestMove: Move = NO_MOVE;
  let moveCount = 0;
  let triedEnd = frame.tried;
  for (let pending = hashMove; ; pending = NO_MOVE) {
    const move = pending != NO_MOVE ? pending : nextMove(position, frame);
    if (move == NO_MOVE) break;
    if (!isLegal(position, move)) continue;
    if (breadth == Breadth.Checks && frame.lastStage >= Stage.Quiets) moveCount = max(moveCount, MOVES_BEFORE_CHECKS);
    frame.moveCount = ++moveCount;
    const checks = givesCheck(position, move);
    const history = historyOf(position, frame, move, position.pieceOn(targetOf(move)));

    // Nothing is pruned until some move escapes mate, or false mates would appear.
    if (moveCount > 1 && !isLoss(best)) {
      if (moveCount >= moveLimit) frame.breadth = Breadth.None;
      if (isUnpromising(position, frame, move, checks, history, alpha, depth, cutNode)) continue;
    }

    const reduction = baseReduction(depth, moveCount) + select(0, P.REDUCTION_NOT_IMPROVING, frame.improving);
    let extension = pending != NO_MOVE ? hashExtension : 0;
    if (extension == 0 && checks) extension = checkExtension(position, frame, move, depth);
    frame.doubleExtensions = frame.parent.doubleExtensions + i32(extension >= 2);
    let nextDepth = depth - 1 + extension;
    // If so singular a move fails after all, the others get a closer look.
    if (extension >= 2 && depth < 14) depth++;
    if (!isPv && cutNode && moveCount == 1 && pending == NO_MOVE && nextDepth >= 2)
      nextDepth -= i32(isPoorFirstGuess(frame, history, reduction + forNode));
    const next = descend(position, frame, move, checks);

    let score = 0;
    if (depth >= 2 && moveCount > 1 + i32(isPv)) {
      const forMove = moveReduction(position, frame, move, checks, history, hashMoveCaptures, alpha);
      const plies = (reduction + forNode + forMove + ratingReduction(frame)) >> PLY_SHIFT;
      score = searchReduced(next, frame, alpha, best, nextDepth, plies, cutNode);
    } else if (!isPv || moveCount > 1) {
      score = -searchOrQuiesce<NonPv>(next, frame.child, -alpha - 1, -alpha, nextDepth, !cutNode);
    }
    if (isPv && (moveCount == 1 || score > alpha))
      score = -searchOrQuiesce<Pv>(next, frame.child, -beta, -alpha, nextDepth, false);
    if (Thread.stopped) return 0;
    assert(abs(score) < INFINITE);

    best = max(best, score);
    if (score <= alpha) {
      triedEnd = noteTried(frame, triedEnd, move);
      continue;
    }
    bestMove = move;
    if (isPv) frame.extendLine(move);
    if (score >= beta) {
      frame.cutoffs++;
      break;
    }
    alpha = score;
    // With one improvement in hand, the other moves get less effort.
    if (depth > 2 && depth < 12 && !isDecisive(score)) depth--;
  }
  // A mate must hold against every move.
  if (isLoss(best) && breadth != Breadth.All)
    return searchMoves<Node>(position, frame, alpha, beta, depth, cutNode, hashMove, 0, Breadth.All);
  frame.bestMove = bestMove;
  if (bestMove != NO_MOVE) learnBestMove(position, frame, bestMove, triedEnd, depth);
  return best;
}
