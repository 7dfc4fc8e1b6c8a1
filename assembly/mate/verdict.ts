// Works out the length and the hand of a step that its children have solved.
import { Hand } from "../board/hand";
import { makePlain, tieRank } from "./futility";
import {
  FULL_HAND,
  handBeforeCheck,
  handBeforeEscape,
  handIntersection,
  handUnion,
  keepingInterposers,
  withoutUntriedDrops,
} from "./hands";
import { Edge, NEVER, NO_LOOP, Node } from "./node";
import { Step } from "./path";

/** A repetition of the step itself no longer depends on how it was reached. */
function inheritLoop(step: Step, shallowest: i32, deepest: i32): void {
  if (shallowest < step.depth) step.node.setLoop(shallowest, min(deepest, step.depth - 1));
}

function handBefore(step: Step, check: Node): Hand {
  return check.edge == Edge.FreeCapture ? check.hand : handBeforeCheck(step.position, check.move, check.hand);
}

function concludeMatingCheck(step: Step): void {
  let best = step.chosen;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    if (child.isProven && child.pliesWithMove < best.pliesWithMove) best = child;
  }
  step.chosen = best;
  step.node.prove(handBefore(step, best), best.pliesWithMove);
  if (best.edge == Edge.Charged) makePlain(step.node);
}

function concludeNoEscape(step: Step): void {
  let hand: Hand = 0;
  let plies = 0;
  let rank = 0;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    hand = handUnion(hand, child.hand);
    const childRank = tieRank(step, child);
    if (child.pliesWithMove < plies || (child.pliesWithMove == plies && childRank <= rank)) continue;
    plies = child.pliesWithMove;
    rank = childRank;
    step.chosen = child;
  }
  step.node.prove(keepingInterposers(step.position, hand), plies);
}

function concludeEscape(step: Step): void {
  let best = step.chosen;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    if (!child.isDisproven || child.shallowestLoop < best.shallowestLoop) continue;
    if (child.shallowestLoop > best.shallowestLoop || child.pliesWithMove > best.pliesWithMove) best = child;
  }
  step.chosen = best;
  step.node.disprove(handBeforeEscape(step.position, best.move, best.hand), best.pliesWithMove);
  inheritLoop(step, best.shallowestLoop, best.deepestLoop);
}

function concludeNoMatingCheck(step: Step): void {
  let hand = FULL_HAND;
  let plies = NEVER;
  let shallowest = NO_LOOP;
  let deepest = 0;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    hand = handIntersection(hand, handBefore(step, child));
    plies = min(plies, child.pliesWithMove);
    if (<i32>child.shallowestLoop >= step.depth) continue;
    shallowest = min<i32>(shallowest, child.shallowestLoop);
    deepest = max<i32>(deepest, child.deepestLoop);
  }
  step.node.disprove(withoutUntriedDrops(step.position, hand), plies);
  inheritLoop(step, shallowest, deepest);
}

/** For a step whose numbers say that it is solved. If the mover wins, `chosen` must be a winning child. */
export function conclude(step: Step): void {
  if (step.node.isProven) {
    if (step.isAttacker) concludeMatingCheck(step);
    else concludeNoEscape(step);
  } else if (step.isAttacker) concludeNoMatingCheck(step);
  else concludeEscape(step);
}
