import { Position } from "../board/position";
import { nodeCount } from "../search/thread";

/** A number below 65,536 that is as good as random, and differs from one visit of a position to the next. */
export function lotOf(position: Position): i32 {
  return <i32>(((position.key + nodeCount()) * 0x9e3779b97f4a7c15) >> 48);
}
