// One game between two engines, as a job: what is asked for and what comes back.
import type { JobKind } from "../kit/job.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import type { Rules } from "../../shogi/rules.ts";
import type { Adjudication } from "./adjudication.ts";
import type { Patience } from "./clock.ts";
import type { EngineSpec } from "./engine-spec.ts";

export const MATCH_RULES: Rules = { enteringKing: "CSARule27", maxMoves: 320 };

export interface Conditions extends Patience {
  rules: Rules;
  adjudication?: Adjudication;
}

export interface GameJob extends Conditions {
  black: EngineSpec;
  white: EngineSpec;
  opening: GameLine;
}

/** Losses that say an engine is broken, not that it was outplayed. */
export const FAULTS = ["illegal move", "false declaration", "time", "crash", "hang", "flood"] as const;
export const REASONS = [
  "mate",
  "resignation",
  "declaration",
  "try",
  "repetition",
  "perpetual check",
  "move limit",
  "adjudication",
  ...FAULTS,
] as const;
export type Reason = (typeof REASONS)[number];

export function isFault(reason: Reason): boolean {
  return (FAULTS as readonly Reason[]).includes(reason);
}

export const SIDES = ["black", "white"] as const;

export interface GameResult {
  /** Null for a draw. */
  winner: (typeof SIDES)[number] | null;
  reason: Reason;
  /** For a fault, what happened. */
  detail?: string;
}

export interface GameRecord extends GameResult {
  black: string;
  white: string;
  opening: GameLine;
  /** The moves after the opening. The lists below have an entry for each. */
  moves: string[];
  /** Centipawns for the side that moved (see MATE_SCORE), or null where it gave none. */
  scores: (number | null)[];
  depths: (number | null)[];
  /** In milliseconds. */
  times: number[];
}

export const GAME_JOB: JobKind<GameJob, GameRecord> = { name: "game", runsOn: "inline" };

/** 1, ½ or 0. */
export function pointsOf(game: Pick<GameRecord, "black" | "white" | "winner">, name: string): number {
  return game.winner === null ? 0.5 : Number(game[game.winner] === name);
}
