// Lists the children of a step, with what is known about each.
import { generateChecks, generateLegal, keepLegal } from "../board/generate";
import { Hand, handField, handUnit } from "../board/hand";
import { makeMove } from "../board/make-move";
import {
  countMoves,
  DROP_FLAG,
  droppedType,
  isDrop,
  Move,
  MOVE_BYTES,
  MOVE_LIST_BYTES,
  moveAt,
  MoveCursor,
  NO_MOVE,
  originOf,
  pieceAfter,
  pieceBefore,
  targetOf,
} from "../board/move";
import { handTypeOf, NO_PIECE, PAWN } from "../board/piece";
import { Position } from "../board/position";
import { givesCheck } from "../board/threats";
import { boardKeyOf, SIDE_KEY } from "../board/zobrist";
import { Effort } from "./effort";
import { touchChain } from "./entries";
import { canCaptureFreely, handBack, makeInterposition, mayBeFutile } from "./futility";
import { FULL_HAND, handBeforeCheck, withoutUntriedDrops } from "./hands";
import { findMateInOne } from "./mate-in-one";
import { Acquaintance, Edge, NEVER, Node } from "./node";
import { repeatedDepth, Step } from "./path";
import { seedCheck, seedEvasion } from "./seeds";
import { recall, remember } from "./table";

export const SCRATCH_BYTES = MOVE_LIST_BYTES;
let scratch: MoveCursor = 0;

export function useScratch(address: usize): void {
  scratch = address;
}

/** Writes the moves that the rules of a mate problem allow into the scratch list, and returns its end. */
function generate(position: Position, isAttacker: bool): MoveCursor {
  if (!isAttacker) return generateLegal(position, scratch, true);
  return keepLegal(position, scratch, generateChecks(position, scratch, true));
}

/** Returns their number. The list lasts until the next search. */
export function listMoves(step: Step): i32 {
  return countMoves(scratch, generate(step.position, step.isAttacker));
}

export function listedMove(index: i32): Move {
  return moveAt(scratch + index * MOVE_BYTES);
}

/** Makes `child` the unseen node after `move`. @inline */
export function describeChild(step: Step, child: Node, move: Move): void {
  const position = step.position;
  const to = targetOf(move);
  let boardKey = position.boardKey ^ SIDE_KEY ^ boardKeyOf(pieceAfter(move), to);
  let gain: Hand = 0;
  if (isDrop(move)) gain -= handUnit(droppedType(move));
  else {
    const captured = position.pieceOn(to);
    boardKey ^= boardKeyOf(pieceBefore(move), originOf(move)) ^ boardKeyOf(captured, to);
    if (captured != NO_PIECE) gain = handUnit(handTypeOf(captured));
  }
  child.boardKey = boardKey;
  child.move = move;
  child.hand = step.isAttacker ? step.hand + gain : step.hand;
  child.acquaintance = <u8>Acquaintance.Unseen;
  child.edge = <u8>Edge.Plain;
  child.setNumbers(1, 1);
}

/** @inline */
export function playChild(step: Step, child: Node): Position {
  Effort.nodes++;
  const position = makeMove(step.position, child.move, step.isAttacker || givesCheck(step.position, child.move));
  if (child.edge == Edge.FreeCapture) handBack(position);
  return position;
}

/** Settles an attacker's node that has a mate in one or no check, without expanding it. */
function glance(step: Step, child: Node): void {
  const position = playChild(step, child);
  const hand = child.hand;
  const mate = position.inCheck ? NO_MOVE : findMateInOne(position);
  child.acquaintance = <u8>Acquaintance.Glanced;
  if (mate != NO_MOVE) child.prove(handBeforeCheck(position, mate, 0), 1);
  else if ((hand & ~handField(PAWN)) == 0 && generate(position, true) == scratch)
    child.disprove(withoutUntriedDrops(position, FULL_HAND), NEVER);
  if (child.isSolved) remember(child, hand, step.depth + 1, 0);
}

/** Gives an unseen child its numbers. With `glances`, it may make the move to look for a quick result. */
function examineNode(step: Step, child: Node, glances: bool): void {
  const repeated = repeatedDepth(child);
  if (repeated >= 0) {
    child.disprove(FULL_HAND, NEVER);
    child.setLoop(repeated, repeated);
    return;
  }
  const pliesLeft = step.pliesLeft - child.cost;
  if (pliesLeft < 0) return child.disprove(FULL_HAND, i32(!step.isAttacker));
  recall(child, step.depth + 1, pliesLeft);
  if (child.isSolved || child.acquaintance != Acquaintance.Unseen) return;
  if (step.isAttacker) return seedCheck(step.position, child);
  seedEvasion(step.position, child);
  if (glances) glance(step, child);
}

/** What is known of the plain position serves if it is no mate at all, or the shorter mate. */
function examineInterposition(step: Step, child: Node, glances: bool): void {
  examineNode(step, child, glances);
  if (child.isDisproven && child.plies == NEVER) return;
  const plainPlies = child.isProven ? child.pliesWithMove : NEVER;
  describeChild(step, child, child.move);
  makeInterposition(child);
  examineNode(step, child, false);
  if (plainPlies == NEVER || (child.isProven && child.pliesWithMove < plainPlies)) return;
  describeChild(step, child, child.move);
  examineNode(step, child, glances);
}

/** @inline */
function examine(step: Step, child: Node, glances: bool): void {
  if (!step.isAttacker && mayBeFutile(step.position, child.move)) examineInterposition(step, child, glances);
  else examineNode(step, child, glances);
}

/** Once the interposition `mated` has failed, opens the next ones on its square until one may hold. */
export function openNextInterposition(step: Step, mated: Node, glances: bool): void {
  for (let child = mated.next; child != step.childrenEnd; child = child.next) {
    if (child.acquaintance != Acquaintance.Waiting || targetOf(child.move) != targetOf(mated.move)) continue;
    child.acquaintance = <u8>Acquaintance.Unseen;
    examine(step, child, glances);
    if (!child.isProven) return;
  }
}

/** If the attacker has a quick mate in one, makes it the only child. */
function expandMateInOne(step: Step): bool {
  const mate = step.position.inCheck ? NO_MOVE : findMateInOne(step.position);
  if (mate == NO_MOVE) return false;
  describeChild(step, step.firstChild, mate);
  step.firstChild.prove(0, 0);
  step.childrenEnd = step.firstChild.next;
  return true;
}

function listChildren(step: Step): void {
  const count = listMoves(step);
  let child = step.firstChild;
  for (let index = 0; index < count; index++) {
    describeChild(step, child, listedMove(index));
    child = child.next;
  }
  step.childrenEnd = child;
  // In a loop this tight, the cache misses of all children overlap. Most interpositions are never looked up.
  const skipped = step.isAttacker ? 0 : DROP_FLAG;
  for (child = step.firstChild; child != step.childrenEnd && !(child.move & skipped); child = child.next)
    touchChain(child.boardKey);
}

function addFreeCaptures(step: Step): void {
  const end = step.childrenEnd;
  for (let child = step.firstChild; child != end; child = child.next) {
    child.edge = <u8>Edge.Charged;
    if (!canCaptureFreely(step.position, child.move)) continue;
    const free = step.childrenEnd;
    describeChild(step, free, child.move);
    free.edge = <u8>Edge.FreeCapture;
    free.hand = step.hand;
    step.childrenEnd = free.next;
  }
}

export function expand(step: Step): void {
  const acquaintance = <Acquaintance>step.node.acquaintance;
  const isNew = acquaintance < Acquaintance.Expanded;
  if (isNew) step.mustAdvance = 0;
  if (step.node.edge == Edge.Interposition) {
    listChildren(step);
    addFreeCaptures(step);
  } else if (step.isAttacker && acquaintance == Acquaintance.Unseen && expandMateInOne(step)) return;
  else listChildren(step);

  // One bit for each square with an interposition that may hold. Squares on one line differ in their low six bits.
  let contested: u64 = 0;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    const square = !step.isAttacker && isDrop(child.move) ? (<u64>1) << targetOf(child.move) : 0;
    if (contested & square) {
      child.acquaintance = <u8>Acquaintance.Waiting;
      continue;
    }
    examine(step, child, isNew);
    if (!child.isProven) contested |= square;
    if (child.acquaintance == Acquaintance.ExpandedAbove) step.mustAdvance = 1;
    if (!step.isAttacker && child.isDisproven && child.deepestLoop == 0) step.childrenEnd = child.next;
  }
}
