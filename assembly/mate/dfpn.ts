// Depth-first proof-number search. A step is searched until it is solved or one of its numbers reaches a threshold.
import { isDrop } from "../board/move";
import { Effort } from "./effort";
import { expand, openNextInterposition, playChild } from "./expand";
import { Acquaintance, INFINITE } from "./node";
import { enterStep, hasRoomFrom, leaveStep, Path, Step } from "./path";
import { declinesPromotion } from "./seeds";
import { remember } from "./table";
import { conclude } from "./verdict";

const LARGEST_NUMBER: u32 = 1 << 29;
/** Checks transpose freely, and so does everything in a long line. Evasions near the root mostly lead apart. */
const TIGHT_CAP: u32 = 2;
const LOOSE_CAP: u32 = 32;
const LOOSE_DEPTH = 40;
/**
 * A check that declines to promote leads to a weaker copy of its twin's tree, with much the same numbers, and would
 * double the work at each such move. So it ranks as if its proof number were this many times as large.
 */
const DECLINING_HANDICAP: u32 = 4;
/** In a smaller search the copies cost less than the test for them. */
const NODES_BEFORE_HANDICAP = 50_000;

/** See `weigh`. */
function capOf(step: Step): u32 {
  return select(TIGHT_CAP, LOOSE_CAP, step.isAttacker || step.depth >= LOOSE_DEPTH);
}

/** What `weigh` found besides the step's own numbers. */
class Siblings {
  /** The mover's work in the second best child. */
  static runnerUp: u32 = 0;
  /** The other side's work in all children but the chosen one: the sum up to the cap, and the most beyond it. */
  static cappedSum: u32 = 0;
  static excess: u32 = 0;
}

/**
 * Chooses the child that is easiest for the mover, and sets the step's numbers. The other side must win every child,
 * but lines that merge would be counted once for each way to them, and the sum would grow exponentially with depth. So
 * only the largest number counts in full, and the others up to a cap.
 */
function weigh(step: Step): void {
  const isAttacker = step.isAttacker;
  const cap = capOf(step);
  const handicaps = isAttacker && Effort.nodes >= NODES_BEFORE_HANDICAP;
  let easiest = INFINITE;
  let runnerUp = INFINITE;
  let chosenBurden: u32 = 0;
  let cappedSum: u32 = 0;
  let largest: u32 = 0;
  let secondLargest: u32 = 0;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    if (child.acquaintance == Acquaintance.Waiting) continue;
    let work = child.workFor(isAttacker);
    // Only the best two matter, so the others are spared the test.
    if (handicaps && work < runnerUp && declinesPromotion(step.position.side, child.move))
      work = min(work, LARGEST_NUMBER / 2) * DECLINING_HANDICAP;
    const burden = child.workFor(!isAttacker);
    runnerUp = min(runnerUp, max(work, easiest));
    if (work < easiest) {
      easiest = work;
      chosenBurden = burden;
      step.chosen = child;
    }
    cappedSum += min(burden, cap);
    secondLargest = max(secondLargest, min(burden, largest));
    largest = max(largest, burden);
  }
  // The handicap only orders the children. In the step's own number it would multiply along a line.
  if (handicaps && easiest != INFINITE && easiest != step.chosen.proof) {
    easiest = step.chosen.proof;
    if (runnerUp != INFINITE) runnerUp = max(easiest, runnerUp / DECLINING_HANDICAP);
  }
  const total = easiest == 0 ? INFINITE : min(cappedSum + max(largest, cap) - cap, LARGEST_NUMBER);
  if (isAttacker) step.node.setNumbers(easiest, total);
  else step.node.setNumbers(total, easiest);
  Siblings.runnerUp = runnerUp;
  Siblings.cappedSum = cappedSum - min(chosenBurden, cap);
  Siblings.excess = max(chosenBurden == largest ? secondLargest : largest, cap) - cap;
}

/** Enters the chosen child, with the thresholds at which another child becomes better or the step reaches its own. */
function descend(step: Step): Step {
  const isAttacker = step.isAttacker;
  const child = step.chosen;
  // Staying a little past the runner-up saves switching back and forth between the two.
  const switchAt = Siblings.runnerUp + (Siblings.runnerUp >> 3) + 1;
  const work = min(select(step.proofThreshold, step.disproofThreshold, isAttacker), switchAt);
  const room = select(step.disproofThreshold, step.proofThreshold, isAttacker) - Siblings.cappedSum;
  const burden = room - Siblings.excess <= capOf(step) ? room - Siblings.excess : room;

  const next = enterStep(step.depth + 1, playChild(step, child), child, step.childrenEnd);
  next.proofThreshold = select(work, burden, isAttacker);
  next.disproofThreshold = select(burden, work, isAttacker);
  next.pliesLeft = step.pliesLeft - child.cost;
  next.mustAdvance = step.mustAdvance;
  step.mustAdvance = 0;
  return next;
}

/** @inline */
function begin(step: Step): void {
  step.nodesAtEntry = Effort.nodes;
  expand(step);
}

/** Whether to search the chosen child. */
function goesDeeper(step: Step): bool {
  const node = step.node;
  if (node.isSolved) return false;
  if (!hasRoomFrom(step.childrenEnd) || step.depth >= Path.capacity) Effort.isStopped = true;
  if (Effort.isStopped) return false;
  // In a cycle the numbers feed on themselves, and would reach any threshold with nothing new searched.
  if (step.mustAdvance) {
    step.proofThreshold = max(step.proofThreshold, node.proof + 1);
    step.disproofThreshold = max(step.disproofThreshold, node.disproof + 1);
  }
  return node.proof < step.proofThreshold && node.disproof < step.disproofThreshold;
}

/** Searches until `root` is solved or the host stops it. The table's result for `root` itself is not used. */
export function solve(root: Step): void {
  root.proofThreshold = root.disproofThreshold = INFINITE;
  root.node.hand = root.hand;
  root.node.acquaintance = <u8>Acquaintance.Unseen;
  begin(root);
  for (let step = root; ;) {
    Effort.checkInIfDue();
    weigh(step);
    if (goesDeeper(step)) {
      step = descend(step);
      begin(step);
      continue;
    }
    const node = step.node;
    if (node.isSolved) conclude(step);
    node.acquaintance = <u8>Acquaintance.Expanded;
    remember(node, step.hand, step.depth, Effort.nodes - step.nodesAtEntry);
    if (step == root) return;
    leaveStep(step);
    step = step.previous;
    if (!step.isAttacker && node.isProven && isDrop(node.move)) openNextInterposition(step, node, true);
  }
}
