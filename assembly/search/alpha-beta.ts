// One node of the main search, as a list of steps.
import { DECLARE_WIN } from "../board/declaration";
import { expandMove } from "../board/legality";
import { Move, NO_MOVE, targetOf } from "../board/move";
import { NO_PIECE } from "../board/piece";
import { Position } from "../board/position";
import { findPins } from "../board/threats";
import { corrected, learnCorrection } from "./correction";
import { cutBeforeMoves, isImproving } from "./early-cuts";
import { Frame } from "./frame";
import { learnFromFailLow, learnFromHashCut, learnGain } from "./lessons";
import { searchMoves } from "./move-loop";
import {
  assertWindow,
  boundsBeyond,
  enterNode,
  knownMate,
  mayExtend,
  Pv,
  rawValueFor,
  remember,
  scoreByRule,
  scoreFromTable,
  winsAtOnce,
} from "./node";
import { learnPairCorrection, pairCorrection } from "./pair-correction";
import * as P from "./parameters";
import { followMate, solveOnBestLine } from "./proofs";
import { breadthFor } from "./pruning";
import { quiesce } from "./quiescence";
import { depthInHindsight } from "./reductions";
import { Bound, INFINITE, isDecisive, matedIn, mateIn, MAX_HEIGHT, NO_SCORE, Score } from "./scores";
import { maySingle, searchWithout, singularExtension, singularTarget } from "./singular";
import { scoreWithoutMoves } from "./style";
import {
  Entry,
  entryBound,
  entryDepth,
  entryMove,
  entryWasPv,
  holdsMate,
  NO_ENTRY,
  probe,
  save,
  UNSEARCHED,
} from "./table";
import { Thread } from "./thread";

export function searchOrQuiesce<Node>(
  position: Position,
  frame: Frame,
  alpha: Score,
  beta: Score,
  depth: i32,
  cutNode: bool,
): Score {
  // Quiescence tries only a few evasions, which would flatter a check on the last ply.
  return depth > 0 || (position.inCheck && mayExtend(frame))
    ? search<Node>(position, frame, alpha, beta, max(depth, 1), cutNode)
    : quiesce<Node>(position, frame, alpha, beta, 0);
}

/** Only 16 bits of the key are compared, so an entry whose move is impossible here is another position's. @inline */
function isForeign(entry: Entry, hashMove: Move): bool {
  return hashMove == NO_MOVE && entryMove(entry) != NO_MOVE && entryMove(entry) != DECLARE_WIN;
}

/** @inline */
function hashCuts(entry: Entry, hashScore: Score, beta: Score, depth: i32): bool {
  return boundsBeyond(entry, hashScore, beta) && (entryDepth(entry) >= depth || holdsMate(entry));
}

/** Sets the frame's static value and what follows from it. Returns the uncorrected value. @inline */
function assess(position: Position, frame: Frame, entry: Entry, beta: Score, depth: i32): Score {
  if (position.inCheck) {
    frame.staticValue = NO_SCORE;
    frame.improving = false;
    return NO_SCORE;
  }
  const raw = rawValueFor(position, entry, -INFINITE, beta + P.ROUGH_ABOVE + P.ROUGH_ABOVE_PER_DEPTH * depth);
  if (entry == NO_ENTRY) save(position.key, NO_MOVE, 0, raw, UNSEARCHED, Bound.None, frame.wasPv);
  frame.staticValue = corrected(frame, raw + pairCorrection(position));
  frame.improving = isImproving(frame);
  learnGain(position, frame);
  return raw;
}

/** Stores the node's result, and corrects the static value of positions like it. @inline */
function conclude(position: Position, frame: Frame, best: Score, bound: Bound, raw: Score, depth: i32): void {
  const move = frame.bestMove;
  remember(position, frame, move, best, raw, depth, bound, frame.wasPv);
  if (position.inCheck) return;
  learnPairCorrection(position, best - frame.staticValue, bound, depth);
  const isQuiet = move == NO_MOVE || position.pieceOn(targetOf(move)) == NO_PIECE;
  if (isQuiet && !isDecisive(best)) learnCorrection(frame, best, bound, depth);
}

/** Principal variation search below the root, for `depth` ≥ 1. `cutNode` is true where a cutoff is expected. */
export function search<Node>(
  position: Position,
  frame: Frame,
  alpha: Score,
  beta: Score,
  depth: i32,
  cutNode: bool,
): Score {
  const isPv = idof<Node>() == idof<Pv>();
  const height = frame.height;
  assertWindow<Node>(alpha, beta);
  assert(depth >= 1 && !(isPv && cutNode));
  enterNode<Node>(frame);
  if (Thread.stopped) return 0;
  const ruled = scoreByRule(position, frame);
  if (ruled != NO_SCORE) return ruled;

  // Mate distance.
  alpha = max(alpha, matedIn(height));
  beta = min(beta, mateIn(height + 1));
  if (alpha >= beta) return alpha;
  depth = min(depth, MAX_HEIGHT - 2);

  if (isPv) {
    solveOnBestLine(position, frame);
    if (Thread.stopped) return 0;
  }

  // The hash table.
  let entry = probe(position.key);
  const hashMove = entryMove(entry) == NO_MOVE ? NO_MOVE : expandMove(position, entryMove(entry));
  if (isForeign(entry, hashMove)) entry = NO_ENTRY;
  const hashScore = scoreFromTable(entry, position, height);
  if (!isPv && hashCuts(entry, hashScore, beta, depth)) {
    if (hashMove != NO_MOVE && hashScore >= beta) learnFromHashCut(position, frame, hashMove, depth);
    return hashScore;
  }
  if (winsAtOnce(position, frame, entry, isPv)) return mateIn(height + 1);

  // The static value, and the cuts that rest on it.
  frame.open(isPv || entryWasPv(entry));
  frame.hashScore = hashScore;
  frame.hashBound = <u8>select(Bound.None, entryBound(entry), hashScore == NO_SCORE);
  const raw = assess(position, frame, entry, beta, depth);
  depth = depthInHindsight(frame, depth);
  if (!isPv) {
    const score = cutBeforeMoves(position, frame, entry, hashScore, raw, beta, depth, cutNode);
    if (score != NO_SCORE) return score;
  }

  // Internal iterative reduction: a node that should have a best move, and has none yet, is probably unimportant.
  if (hashMove == NO_MOVE && depth >= 4) depth--;

  // Whether the hash move alone holds the node's score.
  findPins(position);
  let extension = 0;
  if (maySingle(position, frame, entry, hashMove, hashScore, depth)) {
    const target = singularTarget(hashScore, depth);
    const others = searchWithout(position, frame, hashMove, target, depth, cutNode);
    if (Thread.stopped) return 0;
    // A second move that cuts off is enough.
    if (others >= max(beta, target) && !isDecisive(others)) return others;
    extension = singularExtension<Node>(position, frame, hashMove, target - others, hashScore >= beta, cutNode);
  }

  let best = searchMoves<Node>(
    position,
    frame,
    alpha,
    beta,
    depth,
    cutNode,
    hashMove,
    extension,
    breadthFor(frame, depth, alpha),
  );
  if (Thread.stopped) return 0;
  if (best == -INFINITE) return scoreWithoutMoves(position, height);

  // A mate that is too deep for this search still stands.
  const mate = isPv ? knownMate(entry, hashScore) : NO_SCORE;
  if (mate != NO_SCORE && (mate > 0 ? best < mate : best > mate)) return followMate(position, frame, mate);

  // The further a shallow search fails high, the less of it is true.
  if (best > beta && !isDecisive(best) && !isDecisive(beta)) best = (best * depth + beta) / (depth + 1);
  if (frame.bestMove == NO_MOVE && (depth >= 4 || isPv || cutNode)) learnFromFailLow(position, frame, depth);
  const bound = best >= beta ? Bound.Lower : frame.bestMove != NO_MOVE ? Bound.Exact : Bound.Upper;
  conclude(position, frame, best, bound, raw, depth);
  return best;
}
