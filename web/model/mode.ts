// What the board is being used for. Each mode holds the state that exists only in it.
import { Color, type ImmutableNode, type Node, Position } from "tsshogi";
import type { MateResult } from "../../src/library/shared/types.ts";

export type Mode = Browsing | Playing | Editing;

export interface Browsing {
  kind: "browsing";
  review?: Review | undefined;
  mateSearch?: MateSearch | undefined;
}

export interface Playing {
  kind: "playing";
  game: Game;
}

export interface Editing {
  kind: "editing";
  draft: Position;
  /** What goes on if the editing is cancelled. */
  suspended: Browsing | Playing;
}

/** A game against the engine. */
export interface Game {
  human: Color;
  level: number;
  /** The engine's time for a move. */
  seconds: number;
  start: ImmutableNode;
  /** Where the game stands. The player may be looking at an earlier move. */
  tip: ImmutableNode;
}

/** A line that is being analysed move by move, and how far that has come. */
export interface Review {
  nodes: Node[];
  done: number;
}

export interface MateSearch {
  node: ImmutableNode;
  /** Absent while the solver runs. */
  result?: MateResult;
}

export const BROWSING: Browsing = { kind: "browsing" };
