// The search's use of the mate solver. A proof goes into the hash table, where the search takes it for a mate of its own.
import { EnteringKingRule } from "../board/declaration";
import { generateLegal } from "../board/generate";
import { legalMoveFrom } from "../board/legality";
import { keyAfter, play } from "../board/make-move";
import { Move, MOVE_BYTES, moveAt, MoveCursor, NO_MOVE, toMove16 } from "../board/move";
import { opponent } from "../board/piece";
import { Position } from "../board/position";
import { NO_SQUARE } from "../board/square";
import { Effort } from "../mate/effort";
import { mateMove, mateOutcome, matePlies, openMate, popMateMove, pushMateMove, searchMate } from "../mate/exports";
import { Outcome } from "../mate/node";
import { zero } from "../mate/zero";
import { Frame } from "./frame";
import { Bound, MATE, matedIn, mateIn, MAX_HEIGHT, NO_SCORE, Score } from "./scores";
import { mayGiveMate } from "./style";
import { entryMove, entryScore, holdsMate, probe, save } from "./table";
import { countNodes, nodeCount, nodesLeft, Rules, Thread } from "./thread";

const PATH_BYTES: usize = 256 << 10;
const SOLVER_BYTES: usize = 4 << 20;
/** More would only churn the solver's memory. */
const LARGEST_BUDGET = 1 << 20;
const LONGEST_MATE = 79;
/** The depth that a proof counts for when the table must drop an entry. */
const PROOF_DEPTH = 12;
/** Copying a proof may take this many nodes more than finding it was allowed. */
const COPYING_NODES = 20000;
/** The solver finishes the node that it is in, so it is stopped this far from a node limit. */
const OVERRUN_NODES = 1024;

/** The solver starts once the search has this many nodes, and only this near the root. */
const FIRST_NODES = 10000;
const GREATEST_HEIGHT = 8;
/** Its budget is the search's nodes divided by this at the root, and by this times the height below it. */
const ROOT_SHARE = 6;
const LINE_SHARE = 20;

const ATTEMPT_BITS = 12;
const ATTEMPTS_BYTES: usize = 8 << ATTEMPT_BITS;
export const PROOF_BYTES = ATTEMPTS_BYTES + SOLVER_BYTES;

/** The budget that the solver last had for a position. */
@unmanaged
class Attempt {
  check!: u32;
  budget!: i32;
}

let block: usize = 0;
let solverNodes: i64 = 0;

export function useProofs(address: usize): void {
  block = address;
}

export function forgetAttempts(): void {
  solverNodes = 0;
  zero(block, ATTEMPTS_BYTES);
}

/** Whether `budget` is enough more than the last one for this position to be worth starting again. */
function beginAttempt(position: Position, budget: i32): bool {
  const attempt = attemptFor(position);
  const check = <u32>(position.key >> 32);
  if (attempt.check == check && budget >> 1 < attempt.budget) return false;
  attempt.check = check;
  attempt.budget = budget;
  return true;
}

function attemptFor(position: Position): Attempt {
  return changetype<Attempt>(block + (((<usize>position.key) & ((1 << ATTEMPT_BITS) - 1)) << 3));
}

/** Copies a proof of at most `plies`, with the attacker to move. */
function copyAttack(position: Position, frame: Frame, plies: i32): void {
  const entry = probe(position.key);
  if (holdsMate(entry) && entryScore(entry) >= mateIn(plies)) return;
  searchMate(plies, false);
  if (mateOutcome() != Outcome.Mate) return;
  plies = matePlies();
  const move = mateMove();
  copyDefences(pushMateMove(move), frame.child, plies - 1);
  popMateMove();
  save(position.key, move, mateIn(plies), NO_SCORE, PROOF_DEPTH, Bound.Lower, false);
}

/** Every defence is followed, so that each later move has a shorter mate at hand and the attack cannot go in circles. */
function copyDefences(position: Position, frame: Frame, plies: i32): void {
  const end = generateLegal(position, frame.moves, true);
  for (let cursor = frame.moves; cursor < end && !Effort.isStopped; cursor += MOVE_BYTES) {
    copyAttack(pushMateMove(toMove16(moveAt(cursor))), frame.child, plies - 1);
    popMateMove();
  }
  save(position.key, NO_MOVE, matedIn(plies), NO_SCORE, PROOF_DEPTH, Bound.Upper, false);
}

/** The length of the shortest mate that the budget finds, or 0. */
function shortestProof(plies: i32): i32 {
  let shortest = 0;
  for (; plies > 0; plies = shortest - 2) {
    searchMate(plies, false);
    if (mateOutcome() != Outcome.Mate) break;
    shortest = matePlies();
  }
  return shortest;
}

function solverApplies(position: Position): bool {
  // The solver does not know that an evasion can win by the try rule.
  if (Rules.enteringKing == EnteringKingRule.Try) return false;
  return mayGiveMate(position) && position.kingOf(opponent(position.side)) != NO_SQUARE;
}

/** Lets the solver look for a mate by the side to move. It uses the positions and frames after these. */
function solve(position: Position, frame: Frame, budget: i32): void {
  const pliesLeft = min(MAX_HEIGHT - 3 - frame.height, Rules.lastPly - position.ply + 1);
  const allowed = nodesLeft() - OVERRUN_NODES;
  if (pliesLeft < 3 || allowed <= 0 || !solverApplies(position) || holdsMate(probe(position.key))) return;
  if (!beginAttempt(position, budget)) return;
  const plies = openMate(position, block + ATTEMPTS_BYTES, SOLVER_BYTES, PATH_BYTES, min(LONGEST_MATE, pliesLeft));
  Effort.allow(nodeCount(), min<i64>(budget, allowed));
  const shortest = shortestProof(plies);
  if (shortest > 0) {
    Effort.allow(nodeCount(), min<i64>(Effort.nodes + budget + COPYING_NODES, allowed));
    copyAttack(position, frame, shortest);
  } else if (mateOutcome() != Outcome.Unknown) attemptFor(position).budget = i32.MAX_VALUE;
  solverNodes += Effort.nodes;
  countNodes(Effort.nodes);
}

/**
 * For the root and the nodes of the best line: the longer the search has run and the nearer the root, the more the solver
 * gets. On the opponent's turns this keeps the line from walking into a mate.
 */
export function solveOnBestLine(position: Position, frame: Frame): void {
  const nodes = nodeCount();
  if (frame.height > GREATEST_HEIGHT || nodes < FIRST_NODES || !Thread.canStop) return;
  const height = frame.height;
  if (height > 0 && solverNodes > nodes >> 2) return;
  const share = height == 0 ? ROOT_SHARE : LINE_SHARE * height;
  solve(position, frame, <i32>min<i64>(nodes / share, LARGEST_BUDGET));
}

/** The move after which the table holds the slowest mate, or NO_MOVE. `list` is scratch space. */
function longestDefence(position: Position, list: MoveCursor): Move {
  let slowest = MATE;
  let best = NO_MOVE;
  for (let cursor = list, end = generateLegal(position, list, true); cursor < end; cursor += MOVE_BYTES) {
    const entry = probe(keyAfter(position, moveAt(cursor)));
    if (!holdsMate(entry) || entryScore(entry) < 0 || entryScore(entry) >= slowest) continue;
    slowest = entryScore(entry);
    best = moveAt(cursor);
  }
  return best;
}

/** Sets the frame's best line to the mate that `score` counts, as far as the table has it. Returns `score`. */
export function followMate(position: Position, frame: Frame, score: Score): Score {
  const plies = min(MATE - abs(score), MAX_HEIGHT - 1) - frame.height;
  frame.lineLength = 0;
  for (let isAttacker = score > 0; frame.lineLength < plies; isAttacker = !isAttacker) {
    const move = isAttacker
      ? legalMoveFrom(position, entryMove(probe(position.key)))
      : longestDefence(position, frame.moves);
    if (move == NO_MOVE) break;
    store<u16>(frame.line + (frame.lineLength++ << 1), move);
    position = play(position, move);
  }
  return score;
}
