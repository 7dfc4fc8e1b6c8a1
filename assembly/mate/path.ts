// The line being searched. It is an array and not the call stack, so no mate is long enough to overflow that.
import { covers, Hand } from "../board/hand";
import { Position } from "../board/position";
import { Node } from "./node";
import { Rule } from "./rule";
import { zero } from "./zero";

const SLOT_COUNT = 2048;
/** Deep lines have few moves a ply. One that has more on average ends the search early. */
const NODES_PER_PLY = 20;
const MOST_MOVES = 600;

@unmanaged
export class Step {
  /** A hash of all positions from the problem to this one. */
  pathKey!: u64;
  nodesAtEntry!: i64;
  position!: Position;
  /** Where the result goes: one of the children of the step before. */
  node!: Node;
  hand!: Hand;
  depth!: i32;
  firstChild!: Node;
  childrenEnd!: Node;
  /** The child being searched, or the one that decided the result. */
  chosen!: Node;
  proofThreshold!: u32;
  disproofThreshold!: u32;
  /** The address of the nearest earlier step whose board shares this one's slot, or 0. */
  earlierInSlot!: usize;
  /** Whether the thresholds give way until a new node is reached. */
  mustAdvance!: u32;
  /** The longest mate from here that would do. */
  pliesLeft!: i32;

  @inline get isAttacker(): bool {
    return (this.depth & 1) == Path.attackerParity;
  }

  @inline get previous(): Step {
    return stepAt(this.depth - 1);
  }
}

export class Path {
  static rule: Rule = Rule.Game;
  /** 1 if the defender moves first. */
  static attackerParity: i32 = 0;
  /** The depth by which the defender must be mated, if every move counts. */
  static horizon: i32 = 0;
  /** Whether the horizon is nearer than the memory demands. */
  static seeksShortMate: bool = false;
  /** Steps above this depth do not count as repeated. */
  static firstCounted: i32 = 0;
  /** The largest horizon that the memory allows. */
  static capacity: i32 = 0;
}

let slots: usize = 0;
let steps: usize = 0;
let nodes: usize = 0;
let nodesEnd: usize = 0;
let deepestUsed = 0;
let nodesUsedEnd: usize = 0;

export function stepAt(depth: i32): Step {
  return changetype<Step>(steps + depth * offsetof<Step>());
}

/** Returns the first node. The memory need not be zero. */
export function usePath(address: usize, bytes: usize, maxPlies: i32): Node {
  const fixedBytes = SLOT_COUNT * 4 + 2 * MOST_MOVES * offsetof<Node>();
  Path.capacity = min(maxPlies, <i32>((bytes - fixedBytes) / (offsetof<Step>() + NODES_PER_PLY * offsetof<Node>())));
  slots = address;
  steps = slots + SLOT_COUNT * 4;
  nodes = nodesUsedEnd = changetype<usize>(stepAt(Path.capacity + 2));
  nodesEnd = address + bytes;
  deepestUsed = 0;
  zero(slots, SLOT_COUNT * 4);
  return changetype<Node>(nodes);
}

/** Zeroes what was written. */
export function wipePath(): void {
  zero(slots, changetype<usize>(stepAt(deepestUsed + 1)) - slots);
  zero(nodes, min(nodesEnd, nodesUsedEnd + MOST_MOVES * offsetof<Node>()) - nodes);
}

/** Whether the children of any position fit from `first` on. */
export function hasRoomFrom(first: Node): bool {
  return changetype<usize>(first) + MOST_MOVES * offsetof<Node>() <= nodesEnd;
}

function slotOf(boardKey: u64): usize {
  return slots + (((<usize>boardKey) & (SLOT_COUNT - 1)) << 2);
}

/** `node` describes `position`, and its children will lie from `firstChild` on. */
export function enterStep(depth: i32, position: Position, node: Node, firstChild: Node): Step {
  const step = stepAt(depth);
  const mixed = ((depth > 0 ? stepAt(depth - 1).pathKey : 0) ^ node.boardKey ^ position.handKey) * 0x9e3779b97f4a7c15;
  step.pathKey = mixed ^ (mixed >> 32);
  step.position = position;
  step.node = node;
  step.hand = node.hand;
  step.depth = depth;
  step.firstChild = step.childrenEnd = step.chosen = firstChild;
  step.earlierInSlot = load<usize>(slotOf(position.boardKey));
  store<usize>(slotOf(position.boardKey), changetype<usize>(step));
  deepestUsed = max(deepestUsed, depth);
  nodesUsedEnd = max(nodesUsedEnd, changetype<usize>(firstChild));
  return step;
}

export function leaveStep(step: Step): void {
  store<usize>(slotOf(step.position.boardKey), step.earlierInSlot);
}

/** The depth of a step with the same board as `node` and at least its hand, or -1. No shortest mate goes on from there. @inline */
export function repeatedDepth(node: Node): i32 {
  for (let at = load<usize>(slotOf(node.boardKey)); at != 0; at = changetype<Step>(at).earlierInSlot) {
    const step = changetype<Step>(at);
    if (step.depth < Path.firstCounted) break;
    if (step.node.boardKey == node.boardKey && covers(step.hand, node.hand)) return step.depth;
  }
  return -1;
}
