import { expandMove, isLegal } from "../board/legality";
import { makeNullMove } from "../board/make-move";
import { Move, NO_MOVE, targetOf, toMove16 } from "../board/move";
import { NO_PIECE, opponent } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { findPins, givesCheck } from "../board/threats";
import { corrected, learnCorrection } from "./correction";
import { Frame } from "./frame";
import {
  bonusFor,
  continuationAfter,
  learnBestMove,
  noteTried,
  penaltyFor,
  updateContinuations,
  updateQuiet,
} from "./history";
import {
  boundsBeyond,
  descend,
  NonPv,
  Pv,
  rawValue,
  scoreByRule,
  scoreForTable,
  scoreFromTable,
  winsAtOnce,
} from "./node";
import * as P from "./parameters";
import { nextMove, startPicking } from "./picker";
import {
  historyOf,
  isFarAboveBeta,
  isFarBelowAlpha,
  isHopelessNoisyMove,
  isHopelessQuietMove,
  isImproving,
  lateMoveLimit,
  nodeReduction,
  nullMoveReduction,
  reductionInPlies,
} from "./pruning";
import { quiesce } from "./quiescence";
import { baseReduction, PLY_SHIFT } from "./reductions";
import { Bound, INFINITE, isDecisive, isLoss, isWin, matedIn, mateIn, MAX_HEIGHT, NO_SCORE, Score } from "./scores";
import { scoreWithoutMoves } from "./style";
import {
  entryBound,
  entryDepth,
  entryMove,
  entryStaticValue,
  entryWasPv,
  NO_ENTRY,
  probe,
  save,
  UNSEARCHED,
} from "./table";
import { checkInIfDue, Thread } from "./thread";

const PROBCUT_DEPTH = 5;
const DOUBLE_EXTENSIONS_PER_LINE = 6;

/** Whether the move that led to `position` was a quiet one. */
function followsQuietMove(position: Position): bool {
  return position.lastMove != NO_MOVE && position.captured == NO_PIECE;
}

/** The opponent's first choice was refuted. @inline */
function blameEarlyMove(position: Position, frame: Frame, depth: i32): void {
  if (followsQuietMove(position) && frame.parent.moveCount <= 2)
    updateContinuations(frame.parent, position.lastMove, penaltyFor(depth + 1));
}

/** @inline */
function searchNullMove(position: Position, frame: Frame, beta: Score, depth: i32, cutNode: bool): Score {
  frame.move = NO_MOVE;
  frame.continuation = continuationAfter(NO_MOVE);
  return -searchOrQuiesce<NonPv>(makeNullMove(position), frame.child, -beta, 1 - beta, depth, !cutNode);
}

/** A score of at least `target` if a good capture reaches it in a much shallower search; else NO_SCORE. */
function probCut(position: Position, frame: Frame, target: Score, depth: i32, cutNode: bool, raw: Score): Score {
  startPicking(position, frame, NO_MOVE, true);
  for (let move = nextMove(position, frame); move != NO_MOVE; move = nextMove(position, frame)) {
    if (!isLegal(position, move) || !exchangeReaches(position, move, target - frame.staticValue)) continue;
    const next = descend(position, frame, move, givesCheck(position, move));
    let score = -quiesce<NonPv>(next, frame.child, -target, 1 - target, 0);
    if (score >= target) score = -search<NonPv>(next, frame.child, -target, 1 - target, depth - 4, !cutNode);
    if (Thread.stopped) break;
    if (score >= target) {
      save(position.key, toMove16(move), scoreForTable(score, frame.height), raw, depth - 3, Bound.Lower, false);
      return score;
    }
  }
  return NO_SCORE;
}

/** The best score without `move`, tested against `target`. It uses this node's frame, so the picker must start again. */
function searchWithout(position: Position, frame: Frame, move: Move, target: Score, depth: i32, cutNode: bool): Score {
  frame.excluded = move;
  const score = search<NonPv>(position, frame, target - 1, target, (depth - 1) >> 1, cutNode);
  frame.excluded = NO_MOVE;
  return score;
}

export function searchOrQuiesce<Node>(
  position: Position,
  frame: Frame,
  alpha: Score,
  beta: Score,
  depth: i32,
  cutNode: bool,
): Score {
  return depth > 0
    ? search<Node>(position, frame, alpha, beta, depth, cutNode)
    : quiesce<Node>(position, frame, alpha, beta, 0);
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
  const score = -search<NonPv>(next, frame.child, -alpha - 1, -alpha, reduced, true);
  if (score <= alpha || reduced >= depth) return score;

  const full = depth + i32(score > best + 50 + 2 * depth) - i32(score < best + 10);
  return full > reduced ? -search<NonPv>(next, frame.child, -alpha - 1, -alpha, full, !cutNode) : score;
}

/** Principal variation search below the root, for `depth` ≥ 1. `cutNode` is true where a cutoff is expected. */
function search<Node>(position: Position, frame: Frame, alpha: Score, beta: Score, depth: i32, cutNode: bool): Score {
  const isPv = idof<Node>() == idof<Pv>();
  const height = frame.height;
  if (isPv) {
    frame.lineLength = 0;
    Thread.selectiveDepth = max(Thread.selectiveDepth, height);
  }
  checkInIfDue();
  if (Thread.stopped) return 0;
  const ruled = scoreByRule(position, frame);
  if (ruled != NO_SCORE) return ruled;

  // Mate distance.
  alpha = max(alpha, matedIn(height));
  beta = min(beta, mateIn(height + 1));
  if (alpha >= beta) return alpha;
  depth = min(depth, MAX_HEIGHT - 1);

  // The hash table.
  const key = position.key;
  const excluded = isPv ? NO_MOVE : frame.excluded;
  const entry = probe(key);
  const hashScore = scoreFromTable(entry, position, height);
  const hashMove =
    entryMove(entry) == NO_MOVE || excluded != NO_MOVE ? NO_MOVE : expandMove(position, entryMove(entry));
  const hashMoveCaptures = hashMove != NO_MOVE && position.pieceOn(targetOf(hashMove)) != NO_PIECE;
  const wasPv = isPv || entryWasPv(entry);
  if (excluded == NO_MOVE) {
    if (!isPv && entryDepth(entry) >= depth && boundsBeyond(entry, hashScore, beta)) {
      if (hashMove != NO_MOVE && hashScore >= beta) {
        if (!hashMoveCaptures) updateQuiet(frame, position.side, hashMove, bonusFor(depth));
        blameEarlyMove(position, frame, depth);
      }
      return hashScore;
    }
    if (winsAtOnce(position, frame, entry, isPv)) return mateIn(height + 1);
    frame.doubleExtensions = frame.parent.doubleExtensions;
  }
  frame.offsetBy(2).cutoffs = 0;
  frame.moveCount = 0;

  // The static value, and the cuts that rest on it.
  const inCheck = position.inCheck;
  let raw = NO_SCORE;
  let improving: bool = false;
  if (inCheck) {
    frame.staticValue = NO_SCORE;
  } else if (excluded != NO_MOVE) {
    improving = isImproving(frame);
  } else {
    raw = entry != NO_ENTRY && entryStaticValue(entry) != NO_SCORE ? entryStaticValue(entry) : rawValue(position);
    if (entry == NO_ENTRY) save(key, NO_MOVE, 0, raw, UNSEARCHED, Bound.None, wasPv);
    frame.staticValue = corrected(position, raw);
    improving = isImproving(frame);

    if (!isPv) {
      const value = boundsBeyond(entry, hashScore, frame.staticValue) ? hashScore : frame.staticValue;
      if (isFarBelowAlpha(value, depth, alpha)) {
        const score = quiesce<NonPv>(position, frame, alpha, beta, 0);
        if (score <= alpha) return score;
      }
      if (!wasPv && isFarAboveBeta(value, depth, beta, improving)) return (value + beta) >> 1;

      if (value >= beta && value >= frame.staticValue && position.lastMove != NO_MOVE && !isLoss(beta)) {
        const score = searchNullMove(position, frame, beta, depth - nullMoveReduction(value, depth, beta), cutNode);
        if (Thread.stopped) return 0;
        if (score >= beta && !isWin(beta)) return isWin(score) ? beta : score;
      }

      const target = beta + P.PROBCUT_MARGIN - 50 * i32(improving);
      const isRuledOut = hashScore != NO_SCORE && entryDepth(entry) >= depth - 3 && hashScore < target;
      if (depth >= PROBCUT_DEPTH && !isDecisive(beta) && !isRuledOut) {
        findPins(position);
        const score = probCut(position, frame, target, depth, cutNode, raw);
        if (score != NO_SCORE) return score;
      }
    }
  }

  // Internal iterative reduction.
  if (hashMove == NO_MOVE && excluded == NO_MOVE && depth >= 4) depth--;

  // Singular extension of the hash move.
  findPins(position);
  let hashExtension = 0;
  const mayExtend = height < 2 * Thread.rootDepth;
  const isDeepLowerBound =
    (entryBound(entry) & Bound.Lower) != 0 && entryDepth(entry) >= depth - 3 && !isDecisive(hashScore);
  if (
    depth >= P.SINGULAR_DEPTH &&
    hashMove != NO_MOVE &&
    isDeepLowerBound &&
    mayExtend &&
    isLegal(position, hashMove)
  ) {
    const target = hashScore - ((P.SINGULAR_MARGIN * depth) >> 4);
    const score = searchWithout(position, frame, hashMove, target, depth, cutNode);
    if (Thread.stopped) return 0;
    if (score < target) {
      const isAlone =
        !isPv && score < target - P.DOUBLE_EXTENSION_MARGIN && frame.doubleExtensions < DOUBLE_EXTENSIONS_PER_LINE;
      hashExtension = 1 + i32(isAlone);
    } else if (target >= beta) return target;
    else if (hashScore >= beta) hashExtension = -2;
    else if (cutNode) hashExtension = -1;
  }

  // The moves.
  startPicking(position, frame, excluded != NO_MOVE ? excluded : hashMove, false);
  const moveLimit = lateMoveLimit(depth, improving);
  let best = -INFINITE;
  let bestMove: Move = NO_MOVE;
  let moveCount = 0;
  let triedEnd = frame.tried;
  for (let pending = hashMove; ; pending = NO_MOVE) {
    const move = pending != NO_MOVE ? pending : nextMove(position, frame);
    if (move == NO_MOVE) break;
    if (!isLegal(position, move)) continue;
    frame.moveCount = ++moveCount;
    const checks = givesCheck(position, move);
    const victim = position.pieceOn(targetOf(move));
    const history = historyOf(position, frame, move, victim);
    const reduction = baseReduction(depth, moveCount) + select(0, P.REDUCTION_NOT_IMPROVING, improving);

    // Nothing is pruned until some move escapes mate, or false mates would appear.
    if (!isLoss(best)) {
      if (moveCount >= moveLimit) frame.skipsQuiets = 1;
      const reducedDepth = depth - 1 - (reduction >> PLY_SHIFT);
      if (victim != NO_PIECE || checks) {
        if (isHopelessNoisyMove(position, frame, move, checks, depth, reducedDepth, alpha)) continue;
      } else if (isHopelessQuietMove(position, frame, move, history, depth, reducedDepth, alpha)) continue;
    }

    let extension = pending != NO_MOVE ? hashExtension : 0;
    if (extension == 0 && checks && mayExtend && depth >= P.CHECK_EXTENSION_DEPTH && exchangeReaches(position, move, 0))
      extension = 1;
    frame.doubleExtensions = frame.parent.doubleExtensions + i32(extension == 2);
    const nextDepth = depth - 1 + extension;
    const next = descend(position, frame, move, checks);

    let score = 0;
    if (depth >= 2 && moveCount > 1 + i32(isPv)) {
      const forNode = nodeReduction(isPv, wasPv, cutNode, hashMoveCaptures && victim == NO_PIECE);
      const plies = reductionInPlies(position, frame, move, checks, history, reduction + forNode);
      score = searchReduced(next, frame, alpha, best, nextDepth, plies, cutNode);
    } else if (!isPv || moveCount > 1) {
      score = -searchOrQuiesce<NonPv>(next, frame.child, -alpha - 1, -alpha, nextDepth, !cutNode);
    }
    if (isPv && (moveCount == 1 || score > alpha))
      score = -searchOrQuiesce<Pv>(next, frame.child, -beta, -alpha, nextDepth, false);
    if (Thread.stopped) return 0;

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
  if (moveCount == 0) return excluded != NO_MOVE ? alpha : scoreWithoutMoves(position, height);

  // What the node has taught.
  if (bestMove != NO_MOVE) {
    learnBestMove(position, frame, bestMove, triedEnd, depth);
    if (frame.parent.moveCount == 1) blameEarlyMove(position, frame, depth);
  } else if (followsQuietMove(position) && (depth >= 4 || isPv || cutNode)) {
    updateQuiet(frame.parent, opponent(position.side), position.lastMove, bonusFor(depth));
  }
  if (excluded != NO_MOVE) return best;

  const bound = best >= beta ? Bound.Lower : isPv && bestMove != NO_MOVE ? Bound.Exact : Bound.Upper;
  save(key, toMove16(bestMove), scoreForTable(best, height), raw, depth, bound, wasPv);
  const isQuietResult = !inCheck && (bestMove == NO_MOVE || position.pieceOn(targetOf(bestMove)) == NO_PIECE);
  const disagrees = (bound & select(Bound.Lower, Bound.Upper, best > frame.staticValue)) != 0;
  if (isQuietResult && disagrees && !isDecisive(best)) learnCorrection(position, best - frame.staticValue, depth);
  return best;
}
