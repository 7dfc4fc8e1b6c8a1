// Works out the length and the hand of a step that its children have solved.
import { Hand } from "../board/hand";
import {
  FULL_HAND,
  handBeforeCheck,
  handBeforeEscape,
  handIntersection,
  handUnion,
  keepingInterposers,
  withoutUntriedDrops,
} from "./hands";
import { NEVER, NO_LOOP } from "./node";
import { Step } from "./path";

/** A repetition of the step itself no longer depends on how it was reached. */
function inheritLoop(step: Step, shallowest: i32, deepest: i32): void {
  if (shallowest < step.depth) step.node.setLoop(shallowest, min(deepest, step.depth - 1));
}

function concludeMatingCheck(step: Step): void {
  let best = step.chosen;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    if (child.isProven && child.plies < best.plies) best = child;
  }
  step.chosen = best;
  step.node.prove(handBeforeCheck(step.position, best.move, best.hand), best.plies + 1);
}

function concludeNoEscape(step: Step): void {
  let hand: Hand = 0;
  let plies = 0;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    hand = handUnion(hand, child.hand);
    if (<i32>child.plies < plies) continue;
    plies = child.plies + 1;
    step.chosen = child;
  }
  step.node.prove(keepingInterposers(step.position, hand), plies);
}

function concludeEscape(step: Step): void {
  let best = step.chosen;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    if (!child.isDisproven || child.shallowestLoop < best.shallowestLoop) continue;
    if (child.shallowestLoop > best.shallowestLoop || child.plies > best.plies) best = child;
  }
  step.chosen = best;
  step.node.disprove(handBeforeEscape(step.position, best.move, best.hand), <i32>best.plies + 1);
  inheritLoop(step, best.shallowestLoop, best.deepestLoop);
}

function concludeNoMatingCheck(step: Step): void {
  let hand = FULL_HAND;
  let plies = NEVER;
  let shallowest = NO_LOOP;
  let deepest = 0;
  for (let child = step.firstChild; child != step.childrenEnd; child = child.next) {
    hand = handIntersection(hand, handBeforeCheck(step.position, child.move, child.hand));
    plies = min(plies, <i32>child.plies + 1);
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
