// A search as the host runs it: attachThread once, then setRules, useTable, the root moves, and runSearch.
import { EnteringKingRule } from "../board/declaration";
import { NO_MOVE } from "../board/move";
import { Position } from "../board/position";
import { findPins } from "../board/threats";
import { beginEvaluation, EVAL_WORKSPACE_BYTES, useEvalWorkspace } from "../eval/evaluate";
import { CORRECTION_BYTES, useCorrections } from "./correction";
import { deepen } from "./deepening";
import { Frame, FRAME_BYTES, FRAME_COUNT, FRAMES_BEFORE_ROOT } from "./frame";
import { continuationAfter, HISTORY_BYTES, initHistories, useHistories } from "./history";
import { rawValue } from "./node";
import { PAIR_CORRECTION_BYTES, usePairCorrections } from "./pair-correction";
import { initPrior, PRIOR_WORKSPACE_BYTES, usePriorWorkspace } from "./prior";
import { forgetAttempts, PROOF_BYTES, useProofs } from "./proofs";
import { initLogarithms } from "./logarithms";
import { initSurvey } from "./survey";
import { ROOT_MOVES_BYTES, useRootMoves } from "./root-moves";
import { INFINITE, NO_SCORE, Score } from "./scores";
import { entryMove, probe } from "./table";
import { nodeCount, Rules, startCounting } from "./thread";

export { findMateInOne } from "../mate/mate-in-one";
export { addRootMove, clearRootMoves, rootMove } from "./root-moves";
export { setStyle } from "./style";
export { hashfull, useTable } from "./table";

const LEARNED_BYTES = HISTORY_BYTES + CORRECTION_BYTES + PAIR_CORRECTION_BYTES;

let frames: usize = 0;

export function initSearchTables(): void {
  initHistories();
  initPrior();
  initLogarithms();
  initSurvey();
}

export function threadBytes(): usize {
  return (
    LEARNED_BYTES +
    EVAL_WORKSPACE_BYTES +
    PRIOR_WORKSPACE_BYTES +
    PROOF_BYTES +
    FRAME_COUNT * FRAME_BYTES +
    ROOT_MOVES_BYTES
  );
}

/** Gives this instance `threadBytes()` of zeroed memory to work in. */
export function attachThread(address: usize): void {
  useHistories(address);
  useCorrections(address + HISTORY_BYTES);
  usePairCorrections(address + HISTORY_BYTES + CORRECTION_BYTES);
  useEvalWorkspace(address + LEARNED_BYTES);
  usePriorWorkspace(address + LEARNED_BYTES + EVAL_WORKSPACE_BYTES);
  const proofs = address + LEARNED_BYTES + EVAL_WORKSPACE_BYTES + PRIOR_WORKSPACE_BYTES;
  useProofs(proofs);
  frames = proofs + PROOF_BYTES;
  useRootMoves(frames + FRAME_COUNT * FRAME_BYTES);
}

/** The first bytes of a thread's block: zeroing them forgets every earlier search. */
export function learnedBytes(): usize {
  return LEARNED_BYTES;
}

export function setRules(everyMove: bool, enteringKing: EnteringKingRule, lastPly: i32, drawScore: Score): void {
  Rules.everyMove = everyMove;
  Rules.enteringKing = enteringKing;
  Rules.lastPly = lastPly;
  Rules.drawScore = drawScore;
}

function resetFrames(): Frame {
  const root = changetype<Frame>(frames).offsetBy(FRAMES_BEFORE_ROOT);
  for (let height = -FRAMES_BEFORE_ROOT; height < FRAME_COUNT - FRAMES_BEFORE_ROOT; height++) {
    const frame = root.offsetBy(height);
    frame.height = height;
    frame.staticValue = NO_SCORE;
    frame.move = frame.excluded = NO_MOVE;
    frame.continuation = continuationAfter(NO_MOVE);
    frame.moveCount = frame.doubleExtensions = frame.cutoffs = frame.reduction = frame.expectedError = 0;
  }
  return root;
}

/** Searches the root moves added since `clearRootMoves`. The slots after `position` are overwritten. */
export function runSearch(
  position: Position,
  network: usize,
  maxDepth: i32,
  maxNodes: f64,
  lineCount: i32,
  stopsAtMate: bool,
): void {
  const frame = resetFrames();
  startCounting(<i64>maxNodes);
  forgetAttempts();
  beginEvaluation(network, position);
  findPins(position);
  if (!position.inCheck) frame.staticValue = rawValue(position, -INFINITE, INFINITE);
  deepen(position, frame, maxDepth, lineCount, stopsAtMate);
}

export function searchedNodes(): f64 {
  return <f64>nodeCount();
}

/** The Move16 that the table holds for a position, or 0. It may be illegal. */
export function tableMove(position: Position): u32 {
  return entryMove(probe(position.key));
}
