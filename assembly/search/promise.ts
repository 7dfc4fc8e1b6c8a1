// How much a move that is not its node's first can be expected to gain, for what it costs to search. A tiny network
// estimates it from the node and the move, and the search prunes by it.
import { contains } from "../board/bitboard";
import { coverageOf } from "../board/coverage";
import { isDrop, isPromotion, Move, NO_MOVE, originOf, pieceBefore, targetOf } from "../board/move";
import { exchangeValueOf, NO_PIECE, opponent, PAWN, typeOf, valueOf, KING } from "../board/piece";
import { Position } from "../board/position";
import { exchangeReaches } from "../board/see";
import { NO_SQUARE } from "../board/square";
import { tinyOutput } from "./tiny-network";
import { correctionOf } from "./correction";
import { Frame } from "./frame";
import { gainEntry } from "./history";
import { logOf } from "./logarithms";
import { Stage, survey } from "./picker";
import { PROMISE_BIASES, PROMISE_WEIGHTS } from "./promise-weights";
import { Bound, clamp, NO_SCORE, Score } from "./scores";
import { targetsMissed } from "./survey";

/** The network's inputs. A gap is how far a value lies below alpha. */
@unmanaged
export class Outlook {
  targetsMissed!: v128;

  // The node.
  logDepth!: i16;
  cutNode!: i16;
  inCheck!: i16;
  hasHashMove!: i16;
  improving!: i16;
  /** How often replies have cut off here. */
  refutations!: i16;
  followsCapture!: i16;
  passShortfall!: i16;
  correction!: i16;
  hasHashScore!: i16;

  nearGap!: i16;
  farGap!: i16;
  upperBoundGap!: i16;
  lowerBoundGap!: i16;
  /** That of the position before the last move, which is all that a node in check has. */
  earlierGap!: i16;

  // The move.
  logMoveCount!: i16;
  isQuiet!: i16;
  rating!: i16;
  history!: i16;
  checks!: i16;
  victim!: i16;
  mover!: i16;
  drops!: i16;
  promotes!: i16;
  recaptures!: i16;
  losesExchange!: i16;
  movesKing!: i16;
  escapes!: i16;
  hasGain!: i16;
  /** What is left of the gap after the move's usual gain. */
  gapAfterGain!: i16;
  isAttacked!: i16;
  isAttackedTwice!: i16;
}

/** Fills in what the node's moves share. @inline */
function noteNode(outlook: Outlook, position: Position, frame: Frame, depth: i32, cutNode: bool): void {
  frame.hasOutlook = true;
  survey(position, frame);
  outlook.logDepth = <i16>logOf(min(depth, 10));
  outlook.cutNode = i16(cutNode);
  outlook.inCheck = i16(position.inCheck);
  outlook.hasHashMove = i16(frame.hashMove != NO_MOVE);
  outlook.improving = i16(frame.improving);
  outlook.refutations = <i16>min(frame.child.cutoffs, 5);
  outlook.followsCapture = i16(position.captured != NO_PIECE);
  outlook.passShortfall = <i16>(min(frame.passShortfall, 1000) >> 2);
  outlook.correction = <i16>(clamp(correctionOf(frame), -300, 300) >> 1);
  outlook.hasHashScore = i16(frame.hashBound != Bound.None);
}

/** @inline */
function noteGaps(outlook: Outlook, frame: Frame, alpha: Score, gap: Score): void {
  const hashGap = clamp(alpha - frame.hashScore, -100, 400) >> 1;
  const earlier = frame.parent.staticValue;
  outlook.nearGap = <i16>(clamp(gap, -200, 200) >> 1);
  outlook.farGap = <i16>(clamp(gap, 0, 1200) >> 2);
  outlook.upperBoundGap = <i16>select(hashGap, 0, frame.hashBound & Bound.Upper);
  outlook.lowerBoundGap = <i16>select(hashGap, 0, frame.hashBound & Bound.Lower);
  outlook.earlierGap = <i16>select(0, clamp(alpha + earlier, -1000, 1000) >> 3, earlier == NO_SCORE);
}

/** @inline */
function noteDanger(outlook: Outlook, position: Position, frame: Frame, move: Move): void {
  const enemy = coverageOf(position, opponent(position.side));
  const isAttacked = contains(enemy.byAny, targetOf(move));
  const escapes = contains(enemy.byAny, select(NO_SQUARE, originOf(move), isDrop(move)));
  const stage = frame.lastStage;
  const isInDoubt = stage != Stage.WinningCaptures && stage != Stage.LosingCaptures && (isAttacked || escapes);
  outlook.isAttacked = i16(isAttacked);
  outlook.isAttackedTwice = i16(contains(enemy.twiceByArmy, targetOf(move)));
  outlook.escapes = i16(escapes);
  outlook.losesExchange = i16(
    isInDoubt ? !exchangeReaches(position, move, -valueOf(PAWN)) : stage == Stage.LosingCaptures,
  );
}

/** For the move that the picker gave last. 256 more is e times the gain. */
export function promiseOf(
  position: Position,
  frame: Frame,
  move: Move,
  checks: bool,
  history: i32,
  alpha: Score,
  depth: i32,
  cutNode: bool,
): i32 {
  const outlook = changetype<Outlook>(frame.outlook);
  const victim = position.pieceOn(targetOf(move));
  const isQuiet = frame.lastStage == Stage.Quiets;
  const gap = select(0, alpha - frame.staticValue, position.inCheck);
  const gain = <i32>load<i16>(gainEntry(move, victim != NO_PIECE));
  if (!frame.hasOutlook) noteNode(outlook, position, frame, depth, cutNode);
  noteGaps(outlook, frame, alpha, gap);
  // Losing captures come sooner where quiet moves are skipped, so their place says nothing.
  outlook.logMoveCount = <i16>select(0, logOf(frame.moveCount), frame.lastStage == Stage.LosingCaptures);
  outlook.isQuiet = i16(isQuiet);
  outlook.rating = <i16>select(frame.lastScore >> 8, 0, isQuiet);
  outlook.history = <i16>(history >> 8);
  outlook.checks = i16(checks);
  outlook.victim = <i16>(exchangeValueOf(victim) >> 4);
  outlook.mover = <i16>(exchangeValueOf(pieceBefore(move)) >> 4);
  outlook.drops = i16(isDrop(move));
  outlook.promotes = i16(isPromotion(move));
  outlook.recaptures = i16(targetOf(move) == targetOf(position.lastMove));
  outlook.movesKing = i16(typeOf(pieceBefore(move)) == KING);
  outlook.hasGain = i16(gain != 0);
  outlook.gapAfterGain = <i16>select(clamp(gap - gain, -800, 400) >> 2, 0, gain != 0 && !position.inCheck);
  noteDanger(outlook, position, frame, move);
  outlook.targetsMissed = targetsMissed(frame.targets, position.occupied, move);
  return tinyOutput(PROMISE_BIASES, PROMISE_WEIGHTS, frame.outlook, offsetof<Outlook>()) >> 4;
}
