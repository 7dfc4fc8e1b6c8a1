import { checkpoint } from "../host";

const NODES_PER_CHECKPOINT = 1024;

export class Effort {
  /** A node is a move made. */
  static nodes: i64 = 0;
  static nextCheckpoint: i64 = 0;
  static isStopped: bool = false;
}

/** @inline */
export function checkInIfDue(): void {
  if (Effort.nodes < Effort.nextCheckpoint) return;
  if (checkpoint(<f64>Effort.nodes)) Effort.isStopped = true;
  Effort.nextCheckpoint = Effort.nodes + NODES_PER_CHECKPOINT;
}
