import { expandMove, isLegal } from "../board/legality";
import { isPromotion, Move, NO_MOVE, targetOf } from "../board/move";
import { exchangeValueOf, GOLD, NO_PIECE, PAWN, valueOf } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { NO_SQUARE } from "../board/square";
import { findPins, givesCheck } from "../board/threats";
import { corrected } from "./correction";
import { Frame } from "./frame";
import { learnGain } from "./lessons";
import {
  assertWindow,
  boundsBeyond,
  descend,
  enterNode,
  knownMate,
  Pv,
  rawValueFor,
  remember,
  scoreByRule,
  scoreFromTable,
  winsAtOnce,
} from "./node";
import { pairCorrection } from "./pair-correction";
import * as P from "./parameters";
import { isNoisy, nextMove, startPicking } from "./picker";
import { followMate } from "./proofs";
import { Bound, INFINITE, isDecisive, isLoss, mateIn, NO_SCORE, Score } from "./scores";
import { scoreWithoutMoves } from "./style";
import { entryDepth, entryMove, entryWasPv, NO_ENTRY, probe, save, UNSEARCHED } from "./table";
import { Thread } from "./thread";

/** From this depth on only recaptures are searched, which bounds every line. */
const RECAPTURES_ONLY = -5;
const FREE_MOVES = 2;
const QUIET_EVASIONS = 2;

/** Searches captures and pawn promotions until the position is quiet. `depth` counts down from 0. */
export function quiesce<Node>(position: Position, frame: Frame, alpha: Score, beta: Score, depth: i32): Score {
  const isPv = idof<Node>() == idof<Pv>();
  const height = frame.height;
  assertWindow<Node>(alpha, beta);
  enterNode<Node>(frame);
  if (Thread.stopped) return 0;
  const ruled = scoreByRule(position, frame);
  if (ruled != NO_SCORE) return ruled;

  const key = position.key;
  const entry = probe(key);
  const hashScore = scoreFromTable(entry, position, height);
  if (!isPv && entryDepth(entry) >= 0 && boundsBeyond(entry, hashScore, beta)) return hashScore;
  if (winsAtOnce(position, frame, entry, isPv)) return mateIn(height + 1);
  if (isPv && knownMate(entry, hashScore) != NO_SCORE) return followMate(position, frame, hashScore);

  const inCheck = position.inCheck;
  let raw = NO_SCORE;
  let best = -INFINITE;
  frame.staticValue = NO_SCORE;
  if (!inCheck) {
    raw = rawValueFor(position, entry, alpha - P.ROUGH_BELOW, beta + P.ROUGH_ABOVE);
    best = frame.staticValue = corrected(frame, raw + pairCorrection(position));
    learnGain(position, frame);
    if (!isDecisive(hashScore) && boundsBeyond(entry, hashScore, best)) best = hashScore;
    if (best >= beta) {
      if (!isDecisive(beta)) best = (best + beta) >> 1;
      if (entry == NO_ENTRY) save(key, NO_MOVE, best, raw, UNSEARCHED, Bound.Lower, false);
      return best;
    }
    alpha = max(alpha, best);
  }

  findPins(position);
  const recaptureSquare = position.lastMove == NO_MOVE ? NO_SQUARE : targetOf(position.lastMove);
  const futilityBase = frame.staticValue + P.QUIESCENCE_FUTILITY;
  let hashMove = entryMove(entry) == NO_MOVE ? NO_MOVE : expandMove(position, entryMove(entry));
  // A quiet hash move could check for ever.
  if (hashMove != NO_MOVE && !inCheck && !isNoisy(position, hashMove)) hashMove = NO_MOVE;
  startPicking(position, frame, hashMove, true);

  let bestMove: Move = NO_MOVE;
  let moveCount = 0;
  let quietEvasions = 0;
  for (let pending = hashMove; ; pending = NO_MOVE) {
    const move = pending != NO_MOVE ? pending : nextMove(position, frame);
    if (move == NO_MOVE) break;
    const isRecapture = targetOf(move) == recaptureSquare;
    if (!inCheck && depth <= RECAPTURES_ONLY && !isRecapture) continue;
    if (!isLegal(position, move)) continue;
    const checks = givesCheck(position, move);
    const victim = position.pieceOn(targetOf(move));
    moveCount++;

    if (!isLoss(best)) {
      if (inCheck) {
        if (victim == NO_PIECE && quietEvasions >= QUIET_EVASIONS) break;
      } else if (!checks && !isRecapture) {
        if (moveCount > FREE_MOVES) continue;
        const hope =
          futilityBase + exchangeValueOf(victim) + select(valueOf(GOLD) - valueOf(PAWN), 0, isPromotion(move));
        if (hope <= alpha) {
          best = max(best, hope);
          continue;
        }
        if (futilityBase <= alpha && !isPromotion(move) && !exchangeReaches(position, move, 1)) {
          best = max(best, futilityBase);
          continue;
        }
      }
      if (!exchangeReaches(position, move, -valueOf(PAWN))) continue;
    }
    quietEvasions += i32(victim == NO_PIECE);

    const score = -quiesce<Node>(descend(position, frame, move, checks), frame.child, -beta, -alpha, depth - 1);
    if (Thread.stopped) return 0;
    if (score <= best) continue;
    best = score;
    if (score <= alpha) continue;
    bestMove = move;
    if (isPv) frame.extendLine(move);
    if (score >= beta) break;
    alpha = score;
  }
  if (best == -INFINITE) return scoreWithoutMoves(position, height);
  if (best > beta && !isDecisive(best) && !isDecisive(beta)) best = (best + beta) >> 1;

  remember(position, frame, bestMove, best, raw, 0, best >= beta ? Bound.Lower : Bound.Upper, entryWasPv(entry));
  return best;
}
