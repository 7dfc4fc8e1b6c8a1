// The mate solver as the host runs it: openMate, then any number of searches along a line, then closeMate.
import { legalMoveFrom } from "../board/legality";
import { Move16, NO_MOVE, toMove16 } from "../board/move";
import { Position } from "../board/position";
import { solve } from "./dfpn";
import { Effort } from "./effort";
import { useEntries, wipeEntries } from "./entries";
import { describeChild, listedMove, listMoves, playChild, SCRATCH_BYTES, useScratch } from "./expand";
import { NEVER, Outcome } from "./node";
import { enterStep, hasRoomFrom, leaveStep, Path, Step, stepAt, usePath, wipePath } from "./path";
import { zero } from "./zero";

export { collectionCount as mateCollections, permilleFull as mateHashfull } from "./entries";

let start: usize = 0;
let depth = 0;

function current(): Step {
  return stepAt(depth);
}

/**
 * Takes over `bytes` of memory in any state, the first `stackBytes` of them for the path. `maxPlies` + 1 slots after
 * `position` are overwritten. Returns the length of the longest mate that it can find.
 */
export function openMate(position: Position, address: usize, bytes: usize, stackBytes: usize, maxPlies: i32): i32 {
  start = address;
  useScratch(address);
  useEntries(address + stackBytes, bytes - stackBytes);
  const root = usePath(address + SCRATCH_BYTES, stackBytes - SCRATCH_BYTES, maxPlies);
  root.boardKey = position.boardKey;
  root.hand = position.handOf(position.side);
  enterStep((depth = 0), position, root, root.next);
  Effort.reset();
  return (Path.capacity - 1) | 1;
}

/** Leaves zeros wherever the solver wrote. */
export function closeMate(): void {
  zero(start, SCRATCH_BYTES);
  wipePath();
  wipeEntries();
}

/** Plays a check, or a legal answer to one, and returns the new position. */
export function pushMateMove(move: Move16): Position {
  const step = current();
  const child = step.firstChild;
  assert(hasRoomFrom(child));
  describeChild(step, child, legalMoveFrom(step.position, move));
  return enterStep(++depth, playChild(step, child), child, child.next).position;
}

export function popMateMove(): void {
  leaveStep(current());
  depth--;
}

/** Lists the checks, or the answers to a check, at the end of the line. Returns their number. */
export function listMateMoves(): i32 {
  return listMoves(current());
}

export function listedMateMove(index: i32): Move16 {
  return toMove16(listedMove(index));
}

/**
 * Looks for a mate within `plies` from the end of the line: an odd number for the attacker, else even. With
 * `avoidsLine`, it may not return to a position of the line.
 */
export function searchMate(plies: i32, avoidsLine: bool): void {
  Path.horizon = depth + plies;
  Path.firstCounted = avoidsLine ? 0 : depth;
  Effort.isStopped = false;
  solve(current());
}

export function mateOutcome(): Outcome {
  const node = current().node;
  if (!node.isSolved) return Outcome.Unknown;
  if (node.isProven) return Outcome.Mate;
  return node.plies == NEVER ? Outcome.NoMate : Outcome.NoShortMate;
}

/** The most that the mate takes, if one was found. */
export function matePlies(): i32 {
  return current().node.plies;
}

/** The move that decided the last search, or that was being searched when it stopped. */
export function mateMove(): Move16 {
  const step = current();
  return step.firstChild == step.childrenEnd ? NO_MOVE : toMove16(step.chosen.move);
}

export function mateNodes(): f64 {
  return <f64>Effort.nodes;
}
