// From scores to marks and summaries.
import type { ReportedScore } from "../shogi/score.ts";
import type { GameScore, Mark, MoveReview, PlayerSummary, Side } from "./types.ts";

/** The usual scale of shogi programs: 600 centipawns ahead wins 73% of games. */
const CENTIPAWNS_PER_LOGIT = 600;

/** The least loss that earns each mark, worst first. */
const LOSS_MARKS: [number, Mark][] = [
  [0.2, "blunder"],
  [0.1, "mistake"],
  [0.05, "inaccuracy"],
];

export const MARK_NAMES: Record<Mark, { english: string; japanese: string; symbol: string }> = {
  inaccuracy: { english: "inaccuracy", japanese: "緩手", symbol: "?!" },
  mistake: { english: "mistake", japanese: "疑問手", symbol: "?" },
  blunder: { english: "blunder", japanese: "悪手", symbol: "??" },
  "missed-mate": { english: "missed mate", japanese: "詰み逃し", symbol: "#?" },
};

function rounded(probability: number): number {
  return Math.round(probability * 10_000) / 10_000;
}

export function otherSide(side: Side): Side {
  return side === "black" ? "white" : "black";
}

export function mateScore(winner: Side, plies: number): GameScore {
  return { type: "mate", winner, plies, winProbability: winner === "black" ? 1 : 0 };
}

/** `score` is for `side`. */
export function toGameScore({ type, value }: ReportedScore, side: Side): GameScore {
  if (type === "mate") return mateScore(value > 0 ? side : otherSide(side), Math.abs(value));
  const forBlack = side === "black" ? value : 0 - value;
  return { type, value: forBlack, winProbability: rounded(1 / (1 + Math.exp(-forBlack / CENTIPAWNS_PER_LOGIT))) };
}

export function lossBetween(best: GameScore, played: GameScore, mover: Side): number {
  return Math.max(0, rounded((best.winProbability - played.winProbability) * (mover === "black" ? 1 : -1)));
}

export function markForLoss(loss: number): Mark | null {
  return LOSS_MARKS.find(([least]) => loss >= least)?.[1] ?? null;
}

export function isMateFor(side: Side, score: GameScore): boolean {
  return score.type === "mate" && score.winner === side;
}

/** It also takes the moves of an analysis that is still running. */
export function summarize(reviews: readonly MoveReview[], side: Side): PlayerSummary {
  const own = reviews.filter((review) => review.side === side);
  const count = (mark: Mark): number => own.filter((review) => review.mark === mark).length;
  return {
    moves: own.length,
    bestMoves: own.filter(({ move, bestLine }) => move === bestLine[0]).length,
    averageLoss: rounded(own.reduce((sum, { loss }) => sum + loss, 0) / Math.max(1, own.length)),
    inaccuracies: count("inaccuracy"),
    mistakes: count("mistake"),
    blunders: count("blunder"),
    missedMates: count("missed-mate"),
  };
}

/** The marked moves that cost most, in the order they were played. A missed mate counts at least as a mistake. */
export function turningPoints(reviews: readonly MoveReview[], limit: number): MoveReview[] {
  const weight = ({ mark, loss }: MoveReview): number => Math.max(loss, mark === "missed-mate" ? 0.1 : 0);
  return reviews
    .filter(({ mark }) => mark)
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, limit)
    .sort((a, b) => a.number - b.number);
}
