// A report and its problems as plain data. From the first export on, this is part of the library's declarations.
import type { GameScore, MoveReview, Side, Strategy } from "../types.ts";

export type Phase = "opening" | "middlegame" | "endgame";

/** A move, with enough of its game to draw it. */
export interface Moment extends MoveReview {
  /** Before the move. */
  sfen: string;
  previous?: string | undefined;
}

export interface Accuracy {
  /** The mean over undecided moves, from 0 to 1. */
  accuracy: number | null;
  /** How many games have such a move. */
  accuracyGames: number;
}

export interface Figures extends Accuracy {
  games: number;
  wins: number;
  losses: number;
  draws: number;
  /** Of the games that have a result. A draw counts as half a win. */
  winRate: number | null;
}

export interface Occurrences {
  times: number;
  inGames: number;
  ofGames: number;
}

export interface GameMoment extends Moment {
  source: string;
  opponent: string | null;
  date: string | null;
}

export interface PlayerReport {
  version: number;
  player: string;
  overall: Figures;
  byColour: ({ side: Side } & Figures)[];
  /** `isOpponents`: it was the opponent's rook that ranged. */
  byOpening: ({ opening: Strategy["opening"]; isOpponents: boolean } & Figures)[];
  byCastle: ({ castle: Strategy["castles"][Side] } & Figures)[];
  byPhase: ({ phase: Phase; moves: number } & Accuracy)[];
  /** By day, month or year. Games without a date come last, under null. */
  overTime: ({ period: string | null } & Figures)[];
  missedMates: Occurrences;
  suddenDeaths: Occurrences;
  /** Of the games in which the player had a won position. */
  winsLost: Occurrences;
  /** The median number of the move with which the player left good opening play. */
  stray: { move: number | null; inGames: number; ofGames: number };
  /** Such moves that were played in several games. */
  habits: (GameMoment & { games: number })[];
  costliest: GameMoment[];
}

export interface Problem {
  /** A mate by checks, or the next move. */
  kind: "mate" | "move";
  sfen: string;
  side: Side;
  /** Of the move in its game. */
  number: number;
  previous?: string | undefined;
  /** The move of the game, and how it is answered. */
  played: string[];
  solution: string[];
  /** With the solution. */
  score: GameScore;
  /** What the move of the game gave away. */
  loss: number;
}
