import { NO_MOVE, targetOf, toMove16 } from "../board/move";
import { Position } from "../board/position";
import { givesCheck } from "../board/threats";
import { searchOrQuiesce } from "./alpha-beta";
import { Frame } from "./frame";
import { historyOf } from "./history";
import { learnBestMove, noteTried } from "./lessons";
import { searchReduced } from "./move-loop";
import { descend, knownMate, NonPv, Pv, scoreFromTable } from "./node";
import { followMate, solveOnBestLine } from "./proofs";
import { baseReduction, moveReduction, nodeReduction, PLY_SHIFT } from "./reductions";
import { RootMove, rootMove, rootMoveCount, sortRootMoves } from "./root-moves";
import { Bound, clamp, INFINITE, isWin, NO_SCORE, Score } from "./scores";
import { entryMove, probe } from "./table";
import { nodeCount, Thread } from "./thread";

function record(candidate: RootMove, frame: Frame, score: Score, alpha: Score, beta: Score): void {
  candidate.rank = score;
  candidate.score = clamp(score, alpha, beta);
  candidate.bound = score >= beta ? Bound.Lower : score <= alpha ? Bound.Upper : Bound.Exact;
  candidate.average = candidate.average == -INFINITE ? score : (candidate.average + 2 * score) / 3;
  candidate.depth = Thread.rootDepth;
  candidate.selectiveDepth = max(Thread.selectiveDepth, 1);
  candidate.copyLine(frame);
}

/** Runs the solver. A mate that it proves goes first at once, since the moves before it could take long to refute. */
export function solveRoot(position: Position, frame: Frame): void {
  solveOnBestLine(position, frame);
  const entry = probe(position.key);
  const mate = knownMate(entry, scoreFromTable(entry, position, 0));
  if (mate == NO_SCORE || mate < 0 || isWin(rootMove(0).score)) return;
  for (let index = 0; index < rootMoveCount(); index++) {
    const candidate = rootMove(index);
    if (toMove16(candidate.move) != entryMove(entry)) continue;
    candidate.average = followMate(position, frame, mate);
    record(candidate, frame, mate, -INFINITE, INFINITE);
  }
  sortRootMoves(0, rootMoveCount());
}

/** Searches the root moves from index `first` on, and records what it finds in them. Needs `findPins`. */
export function searchRoot(position: Position, frame: Frame, first: i32, alpha: Score, beta: Score, depth: i32): Score {
  let best = -INFINITE;
  let bestMove = NO_MOVE;
  let triedEnd = frame.tried;
  frame.open(true);
  for (let index = first; index < rootMoveCount(); index++) {
    const candidate = rootMove(index);
    const move = candidate.move;
    const moveCount = (frame.moveCount = index - first + 1);
    const checks = givesCheck(position, move);
    const nodesBefore = nodeCount();
    const next = descend(position, frame, move, checks);

    let score = 0;
    if (depth >= 2 && moveCount > 2) {
      const history = historyOf(position, frame, move, position.pieceOn(targetOf(move)));
      const reduction = baseReduction(depth, moveCount) + nodeReduction(frame, true, false, true);
      const plies = (reduction + moveReduction(position, frame, move, checks, history, false, alpha)) >> PLY_SHIFT;
      score = searchReduced(next, frame, alpha, best, depth - 1, plies, false);
    } else if (moveCount > 1) {
      score = -searchOrQuiesce<NonPv>(next, frame.child, -alpha - 1, -alpha, depth - 1, true);
    }
    if (moveCount == 1 || score > alpha)
      score = -searchOrQuiesce<Pv>(next, frame.child, -beta, -alpha, depth - 1, false);
    if (Thread.stopped) return best;
    Thread.canStop = true;

    candidate.nodes += nodeCount() - nodesBefore;
    if (moveCount == 1 || score > alpha) {
      frame.extendLine(toMove16(move));
      record(candidate, frame, score, alpha, beta);
    } else candidate.rank = -INFINITE;
    best = max(best, score);
    if (score <= alpha) {
      triedEnd = noteTried(frame, triedEnd, move);
      continue;
    }
    bestMove = move;
    if (score >= beta) break;
    alpha = score;
  }
  if (bestMove != NO_MOVE) learnBestMove(position, frame, bestMove, triedEnd, depth);
  return best;
}
