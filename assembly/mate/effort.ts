import { checkpoint } from "../host";

const NODES_PER_CHECKPOINT = 1024;

export class Effort {
  /** A node is a move made. */
  static nodes: i64 = 0;
  static isStopped: bool = false;
  private static nextCheckpoint: i64 = 0;
  private static nodesBefore: i64 = 0;
  private static limit: i64 = 0;

  /** Only the host ends the work. */
  static reset(): void {
    Effort.nodes = Effort.nextCheckpoint = Effort.nodesBefore = 0;
    Effort.limit = i64.MAX_VALUE;
  }

  /** The work also ends at `limit` nodes, which the host sees added to the `nodesBefore` of a search. */
  static allow(nodesBefore: i64, limit: i64): void {
    Effort.nodesBefore = nodesBefore;
    Effort.limit = limit;
    Effort.nextCheckpoint = min(Effort.nodes + NODES_PER_CHECKPOINT, limit);
  }

  @inline static checkInIfDue(): void {
    if (Effort.nodes >= Effort.nextCheckpoint) Effort.checkIn();
  }

  private static checkIn(): void {
    if (Effort.nodes < Effort.limit && checkpoint(<f64>(Effort.nodesBefore + Effort.nodes))) Effort.isStopped = true;
    if (Effort.nodes >= Effort.limit) Effort.isStopped = true;
    Effort.nextCheckpoint = min(Effort.nodes + NODES_PER_CHECKPOINT, Effort.limit);
  }
}
