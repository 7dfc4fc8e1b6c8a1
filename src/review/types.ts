// The results are plain data, and `tsubame analyze --json` prints them as they are.
import type { Castle } from "../shogi/formations/castles.ts";
import type { Opening, RookStyle } from "../shogi/formations/openings.ts";
import type { GameLine } from "../shogi/game-line.ts";
import type { ReportedScore } from "../shogi/score.ts";

/** For each position. The first limit reached ends the search. */
export interface AnalysisLimits {
  /** In milliseconds. */
  moveTime?: number | undefined;
  nodes?: number | undefined;
  depth?: number | undefined;
  multiPv?: number | undefined;
}

export interface PositionRequest extends AnalysisLimits {
  /** The whole game up to the position, so that the search sees repetitions. */
  position: GameLine;
  signal?: AbortSignal | undefined;
}

export interface PositionAnswer {
  /** Best first, scored for the side to move. Empty if there is no legal move. */
  lines: { moves: string[]; score: ReportedScore; depth: number }[];
  nodes: number;
}

/** The library's `engine.search` is one. */
export type SearchFunction = (request: PositionRequest) => Promise<PositionAnswer>;

/** The library's `engine.solveMate` is one. `position` is an SFEN. */
export type MateFunction = (request: {
  position: string;
  nodes: number;
  signal?: AbortSignal | undefined;
}) => Promise<{ status: string; moves: string[] }>;

/** What a review needs of an engine. The library's is one. */
export interface ReviewEngine {
  search: SearchFunction;
  solveMate: MateFunction;
}

export type Side = "black" | "white";

/** From Black's view. `winProbability` is Black's, from 0 to 1. A mate in 0 plies is a game that is over. */
export type GameScore =
  | { type: "cp"; value: number; winProbability: number }
  | { type: "mate"; winner: Side; plies: number; winProbability: number };

export interface ScoredLine {
  /** In USI notation. Empty for a win by declaration. */
  moves: string[];
  score: GameScore;
  depth: number;
}

export interface PositionAnalysis {
  score: GameScore;
  /** Best first. Empty if the game is over. */
  lines: ScoredLine[];
  nodes: number;
  /** A proven mate by checks for the side to move. */
  mate?: string[];
  /** The mate by checks that follows if the side to move does nothing. */
  threat?: string[];
  /** The side to move is in check or under `threat`, and every reply is proven to be mated. */
  isLost?: true;
}

export type Mark = "inaccuracy" | "mistake" | "blunder" | "missed-mate";

/** 詰めろ, 必至 and 頓死. */
export type Term = "mate-threat" | "brinkmate" | "sudden-death";

export interface MoveReview {
  /** From 1. It is also the index of the position after the move. */
  number: number;
  side: Side;
  move: string;
  /** After the move. */
  score: GameScore;
  /** What the engine would have played instead. It may start with the same move. */
  bestLine: string[];
  bestScore: GameScore;
  /** The win probability that the mover gave away, from 0 to 1. */
  loss: number;
  mark: Mark | null;
  /** The move walked into a mate by checks that another would have avoided. */
  isSuddenDeath?: true;
}

/** All that an analysis says at one point of a game. */
export interface Evaluation {
  position: PositionAnalysis;
  /** Of the move that led here. */
  review?: MoveReview | undefined;
}

export interface PlayerSummary {
  moves: number;
  /** How many were the engine's first choice. */
  bestMoves: number;
  averageLoss: number;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  missedMates: number;
  suddenDeaths: number;
  /** From 0 to 1, over the moves made while the game was undecided. Null if there were none. */
  accuracy: number | null;
  undecidedMoves: number;
}

export interface Strategy {
  opening: Opening;
  rooks: Record<Side, RookStyle>;
  castles: Record<Side, Castle | "other">;
}

export interface GameAnalysis {
  /** The name of the engine that searched, unless it was Tsubame. */
  engine?: string;
  /** The start position. */
  sfen: string;
  /** The start, then the position after each move. */
  positions: PositionAnalysis[];
  moves: MoveReview[];
  summary: Record<Side, PlayerSummary>;
  strategy: Strategy;
}
