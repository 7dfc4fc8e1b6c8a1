import type { Move } from "../shogi/move.ts";

/** In milliseconds. `time` excludes this move's increment, and may be negative. */
export interface Clock {
  /** By colour. */
  time: [number, number];
  increment: [number, number];
  byoyomi: number;
}

/** When a search ends. With no limit at all it is endless. */
export interface Limits {
  clock?: Clock | undefined;
  moveTime?: number | undefined;
  depth?: number | undefined;
  nodes?: number | undefined;
  /** Ignore the other limits, and answer only on `stop`. */
  infinite?: boolean | undefined;
  /** The clock starts, and an answer may come, only on `ponderhit`. */
  ponder?: boolean | undefined;
  searchMoves?: Move[] | undefined;
}
