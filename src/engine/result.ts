import type { Repetition } from "../wasm/board.ts";
import type { Move } from "../shogi/move.ts";
import type { SearchLine } from "../wasm/searcher.ts";

export interface ShownLine extends SearchLine {
  /** Under `ConsiderationMode`: how the line ends for the side to move there, if it ends by repetition. */
  repetition?: Repetition | undefined;
  /** For a book move: its part of the position's count, from 0 to 1. */
  share?: number | undefined;
}

/** A whole set of lines, best first. */
export interface Progress {
  lines: ShownLine[];
  nodes: number;
  /** In milliseconds. */
  time: number;
  /** Per mille. */
  hashfull: number;
}

export interface SearchResult extends Progress {
  /** A move, RESIGN or DECLARE_WIN. Unless it is RESIGN, the first line starts with it. */
  bestMove: Move;
  ponderMove?: Move | undefined;
}

export type ProgressListener = (progress: Progress) => void;
