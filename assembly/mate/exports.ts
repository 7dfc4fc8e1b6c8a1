// The mate solver as the host runs it: openMate, then any number of searches along a line, then closeMate.
import { legalMoveFrom } from "../board/legality";
import { Move16, NO_MOVE, toMove16 } from "../board/move";
import { opponent } from "../board/piece";
import { Position } from "../board/position";
import { solve } from "./dfpn";
import { Effort } from "./effort";
import { useEntries, wipeEntries } from "./entries";
import { describeChild, listedMove, listMoves, playChild, SCRATCH_BYTES, useScratch } from "./expand";
import { makeInterposition, mayBeFutile } from "./futility";
import { Edge, NEVER, Node, Outcome } from "./node";
import { enterStep, hasRoomFrom, leaveStep, Path, Step, stepAt, usePath, wipePath } from "./path";
import { Rule } from "./rule";
import { remember } from "./table";
import { zero } from "./zero";

export { collectionCount as mateCollections, permilleFull as mateHashfull } from "./entries";

let start: usize = 0;
let depth = 0;

function current(): Step {
  return stepAt(depth);
}

function describeMove(move: Move16): Node {
  const step = current();
  assert(hasRoomFrom(step.firstChild));
  describeChild(step, step.firstChild, legalMoveFrom(step.position, move));
  return step.firstChild;
}

function enterChild(child: Node): Position {
  const position = playChild(current(), child);
  return enterStep(++depth, position, child, child.next).position;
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
  root.edge = <u8>Edge.Plain;
  Path.rule = Rule.Game;
  Path.attackerParity = 0;
  enterStep((depth = 0), position, root, root.next);
  Effort.reset();
  return (Path.capacity - 1) | 1;
}

/** Directly after `openMate`, for a position in check: its side to move is the one to be mated. */
export function letDefenderStart(): void {
  const root = current();
  Path.attackerParity = 1;
  root.hand = root.position.handOf(opponent(root.position.side));
}

export function setMateRule(rule: Rule): void {
  Path.rule = rule;
}

/** Under `Rule.Barred`, the attacker fails in the position at the end of the line, also with less in hand. */
export function barMatePosition(): void {
  const step = current();
  Path.rule = Rule.Barred;
  step.node.disprove(step.hand, NEVER);
  remember(step.node, step.hand, depth, i32.MAX_VALUE);
}

/** Leaves zeros wherever the solver wrote. */
export function closeMate(): void {
  zero(start, SCRATCH_BYTES);
  wipePath();
  wipeEntries();
}

/** Plays a check, or a legal answer to one, and returns the new position. */
export function pushMateMove(move: Move16): Position {
  return enterChild(describeMove(move));
}

/** Whether the rule may leave this answer to a check out of the count. */
export function mayDefenceBeFutile(move: Move16): bool {
  return mayBeFutile(current().position, legalMoveFrom(current().position, move));
}

/** Plays a move that may be futile, for one search. Its mates are one ply longer than from before the move. */
export function pushInterposition(move: Move16): Position {
  const child = describeMove(move);
  makeInterposition(child);
  return enterChild(child);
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
  // The longest search ends up to two plies short of the capacity, for the parity of a mate.
  Path.seeksShortMate = Path.horizon < Path.capacity - 2;
  current().pliesLeft = plies;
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

/** The most that the mate takes after `mateMove`, were it played in a game. */
export function matePliesAfterMove(): i32 {
  return current().chosen.plies;
}

export function mateNodes(): f64 {
  return <f64>Effort.nodes;
}
