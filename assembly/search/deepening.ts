import { NO_MOVE } from "../board/move";
import { Position } from "../board/position";
import { reportLines, shouldDeepen } from "../host";
import { Frame } from "./frame";
import { ASPIRATION_WINDOW } from "./parameters";
import { searchRoot, solveRoot } from "./root";
import { RootMove, rootMove, rootMoveCount, sortRootMoves } from "./root-moves";
import { clamp, INFINITE, isDecisive, MATE, MAX_HEIGHT, Score, SLOWEST_MATE } from "./scores";
import { nodeCount, Thread } from "./thread";

const FIRST_ASPIRATION_DEPTH = 4;

/** Finds the best of the root moves from `index` on, widening the window until the score lies inside it. */
function searchLine(position: Position, frame: Frame, index: i32, lineCount: i32): void {
  const depth = Thread.rootDepth;
  const guess = rootMove(index).average;
  const isGuessGood = depth >= FIRST_ASPIRATION_DEPTH && !isDecisive(guess);
  let margin = isGuessGood ? ASPIRATION_WINDOW + ((guess * guess) >> 14) : 2 * INFINITE;
  let alpha = max(guess - margin, -INFINITE);
  let beta = min(guess + margin, INFINITE);
  let failHighs = 0;
  while (true) {
    const score = searchRoot(position, frame, index, alpha, beta, max(1, depth - failHighs));
    sortRootMoves(index, rootMoveCount());
    if (Thread.stopped || (score > alpha && score < beta)) return;
    if (lineCount == 1) reportLines(1);

    if (score <= alpha) {
      beta = (alpha + beta + 1) >> 1;
      alpha = max(score - margin, -INFINITE);
      failHighs = 0;
    } else {
      beta = min(score + margin, INFINITE);
      if (!isDecisive(score)) failHighs = min(failHighs + 1, 3);
    }
    margin = min(margin + (margin >> 1), 2 * INFINITE);
  }
}

/** Less time if the best move is stable and took most of the nodes, more if its score falls. */
function timeScale(best: RootMove, stableIterations: i32, fall: Score): f64 {
  const nodeShare = <f64>best.nodes / <f64>max<i64>(nodeCount(), 1);
  const forStability = 1.3 - 0.08 * min(stableIterations, 6);
  const forFall = 1 + <f64>clamp(fall, -40, 150) / 250;
  return max(0.5, min(2.2, forStability * forFall * (1.7 - nodeShare)));
}

/** Searching on could hardly shorten or lengthen the mate. */
function isMateSettled(score: Score, depth: i32): bool {
  return abs(score) >= SLOWEST_MATE && depth >= 2 * (MATE - abs(score)) + 4;
}

/** Iterative deepening over the root moves, of which there must be at least `lineCount`. */
export function deepen(position: Position, frame: Frame, maxDepth: i32, lineCount: i32, stopsAtMate: bool): void {
  let previousBest = NO_MOVE;
  let stableIterations = 0;
  for (let depth = 1; depth <= min(maxDepth, MAX_HEIGHT - 1); depth++) {
    Thread.rootDepth = depth;
    solveRoot(position, frame);
    const expected = rootMove(0).average;
    for (let index = 0; index < rootMoveCount(); index++) rootMove(index).previousRank = rootMove(index).rank;
    for (let index = 0; index < lineCount && !Thread.stopped; index++) {
      Thread.selectiveDepth = 0;
      searchLine(position, frame, index, lineCount);
      if (!Thread.stopped) sortRootMoves(0, index + 1);
    }
    if (Thread.stopped) return;
    reportLines(lineCount);

    const best = rootMove(0);
    stableIterations = best.move == previousBest ? stableIterations + 1 : 0;
    previousBest = best.move;
    if (stopsAtMate && lineCount == 1 && isMateSettled(best.score, depth)) return;
    if (!shouldDeepen(timeScale(best, stableIterations, depth > 1 ? expected - best.score : 0))) return;
  }
}
