// The state of the running search. Globals belong to an instance, so these are per thread.
import { EnteringKingRule } from "../board/declaration";
import { checkpoint } from "../host";
import { Score } from "./scores";

const NODES_PER_CHECKPOINT = 1024;

export class Rules {
  static everyMove: bool = false;
  static enteringKing: EnteringKingRule = EnteringKingRule.Points27;
  /** The last ply on which a move may be played. */
  static lastPly: i32 = i32.MAX_VALUE;
  /** For the side to move at the root. */
  static drawScore: Score = 0;
}

export class Thread {
  static stopped: bool = false;
  /** The search does not stop before it has a move to answer with. */
  static canStop: bool = false;
  static rootDepth: i32 = 0;
  static selectiveDepth: i32 = 0;
}

let nodeLimit: i64 = 0;
let nodesAtCheckpoint: i64 = 0;
let nodesToCheckpoint = 0;

/** A node is a move made. */
export function nodeCount(): i64 {
  return nodesAtCheckpoint - nodesToCheckpoint;
}

export function countNode(): void {
  nodesToCheckpoint--;
}

/** Nodes that the mate solver made. It may have been told to stop, so this may stop the search. */
export function countNodes(nodes: i64): void {
  nodesAtCheckpoint += nodes;
  runCheckpoint();
}

export function nodesLeft(): i64 {
  return nodeLimit - nodeCount();
}

function planCheckpoint(nodes: i64): void {
  nodesToCheckpoint = <i32>max<i64>(1, min<i64>(NODES_PER_CHECKPOINT, nodeLimit - nodes));
  nodesAtCheckpoint = nodes + nodesToCheckpoint;
}

export function startCounting(limit: i64): void {
  nodeLimit = limit;
  Thread.stopped = false;
  Thread.canStop = false;
  planCheckpoint(0);
}

function runCheckpoint(): void {
  const nodes = nodeCount();
  const wantsStop = checkpoint(<f64>nodes) || nodes >= nodeLimit;
  if (wantsStop && Thread.canStop) Thread.stopped = true;
  planCheckpoint(nodes);
}

/** @inline */
export function checkInIfDue(): void {
  if (nodesToCheckpoint <= 0) runCheckpoint();
}
