// What the board is being used for. Each mode holds the state that exists only in it.
import {
  Color,
  type ImmutableNode,
  type Node,
  Position,
  type Record as GameRecord,
  type SpecialMoveType,
} from "tsshogi";
import type { MateResult } from "../../src/library/shared/types.ts";
import type { StrategyName } from "../../src/shogi/strategies.ts";
import type { TimeControl } from "./clock.ts";
import type { Drill } from "./drills.ts";

export type Mode = Browsing | Playing | Editing | Practising | Solving;

export interface Browsing {
  kind: "browsing";
  review?: Review | undefined;
  mateSearch?: MateSearch | undefined;
}

export interface Playing {
  kind: "playing";
  game: Game;
  hint?: "wanted" | { move: string };
}

export interface Editing {
  kind: "editing";
  draft: Position;
  /** The SFENs that undo and redo lead to, the nearest last. */
  earlier: string[];
  later: string[];
  /** What a piece becomes when it is put on the board. Without it, it stays as it was in its tray. */
  placing?: Placing | undefined;
  /** What goes on if the editing is cancelled. */
  suspended: Browsing | Playing;
}

export interface Placing {
  color: Color;
  isPromoted: boolean;
}

/** The user solves a mate problem against the best defence. */
export interface Solving {
  kind: "solving";
  /** What is on the board in place of the user's record. */
  record: GameRecord;
  /** Where the player has to move, or last had to. */
  question: ImmutableNode;
  stage:
    | "preparing"
    | "noMate"
    | "tooHard"
    | "asking"
    | "judging"
    | "escaped"
    | "noCheck"
    | "unknown"
    | "solved"
    | "revealed";
  /** The best line that is known from the question on. */
  best: string[];
  /** Of the problem's solution. */
  plies: number;
  wasFlipped: boolean;
}

export interface Practising {
  kind: "practising";
  drill: Drill;
  /** What is on the board in place of the user's record. */
  record: GameRecord;
  /** Where the player has to move, or last had to. */
  question: ImmutableNode;
  stage: "asking" | "judging" | "right" | "wrong" | "revealed";
  /** From the question: the player's move, with how play goes on once that is known. */
  line: string[];
  /** Only the first answer sets when the problem comes back. */
  isGraded: boolean;
  wasFlipped: boolean;
}

/** For the user. */
export type Outcome = "win" | "loss" | "draw";

/** A game against the engine. */
export interface Game {
  human: Color;
  step: number;
  strategy: StrategyName;
  clock?: TimeControl | undefined;
  /** The engine's time for a move, at full strength without a clock. */
  seconds: number;
  start: ImmutableNode;
  /** Where the game stands. The player may be looking at an earlier move. */
  tip: ImmutableNode;
  /** By a take-back or a hint. */
  wasHelped?: boolean | undefined;
  /** These three are set once it is over. */
  ending?: SpecialMoveType | undefined;
  outcome?: Outcome | undefined;
  endedAt?: number | undefined;
}

/** A line that is being analysed move by move, and how far that has come. */
export interface Review {
  nodes: Node[];
  done: number;
}

export interface MateSearch {
  node: ImmutableNode;
  /** Asks for a verdict on these moves, or with `true` on the solver's own. */
  check?: string[] | true | undefined;
  /** The same for as long as one run of the solver lasts, and undefined after it. */
  run: symbol | undefined;
  /** So far. */
  result?: MateResult | undefined;
}

export const BROWSING: Browsing = { kind: "browsing" };
