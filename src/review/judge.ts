// From scores to marks and summaries.
import type { ReportedScore } from "../shogi/score.ts";
import type { GameScore, Mark, MoveReview, PlayerSummary, PositionAnalysis, Side, Term } from "./types.ts";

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

export const TERM_NAMES: Record<Term, { english: string; japanese: string }> = {
  "mate-threat": { english: "mate threat", japanese: "詰めろ" },
  brinkmate: { english: "brinkmate", japanese: "必至" },
  "sudden-death": { english: "sudden death", japanese: "頓死" },
};

/** A side with this win probability has a won position. It is about 1,300 centipawns. */
export const WON = 0.9;
/** A move's accuracy is e to the minus this times its loss: 78% for an inaccuracy, and 37% for a blunder. */
const ACCURACY_DECAY = 5;

export function rounded(probability: number): number {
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

export function chanceOf(side: Side, { winProbability }: GameScore): number {
  return side === "black" ? winProbability : rounded(1 - winProbability);
}

/** Undefined if the game was decided before the move, and still is after it. */
export function accuracyOf({ side, score, bestScore, loss }: MoveReview): number | undefined {
  const isDecided = [side, otherSide(side)].some(
    (each) => Math.min(chanceOf(each, score), chanceOf(each, bestScore)) >= WON,
  );
  return isDecided ? undefined : Math.exp(-ACCURACY_DECAY * loss);
}

/** What players would call a move, given the position after it. */
export function termsOf(review: MoveReview | undefined, { threat, isLost }: PositionAnalysis): Term[] {
  if (review?.isSuddenDeath) return ["sudden-death"];
  return threat ? [isLost ? "brinkmate" : "mate-threat"] : [];
}

/** It also takes the moves of an analysis that is still running. */
export function summarize(reviews: readonly MoveReview[], side: Side): PlayerSummary {
  const own = reviews.filter((review) => review.side === side);
  const count = (mark: Mark): number => own.filter((review) => review.mark === mark).length;
  const accuracies = own.flatMap((review) => accuracyOf(review) ?? []);
  return {
    moves: own.length,
    bestMoves: own.filter(({ move, bestLine }) => move === bestLine[0]).length,
    averageLoss: rounded(own.reduce((sum, { loss }) => sum + loss, 0) / Math.max(1, own.length)),
    inaccuracies: count("inaccuracy"),
    mistakes: count("mistake"),
    blunders: count("blunder"),
    missedMates: count("missed-mate"),
    suddenDeaths: own.filter(({ isSuddenDeath }) => isSuddenDeath).length,
    accuracy: accuracies.length > 0 ? rounded(accuracies.reduce((sum, each) => sum + each) / accuracies.length) : null,
    undecidedMoves: accuracies.length,
  };
}

/** For ranking marked moves. A missed mate counts at least as a mistake. */
export function costOf({ mark, loss }: Pick<MoveReview, "mark" | "loss">): number {
  return Math.max(loss, mark === "missed-mate" ? 0.1 : 0);
}

/** The marked moves that cost most, in the order they were played. */
export function turningPoints(reviews: readonly MoveReview[], limit: number): MoveReview[] {
  return reviews
    .filter(({ mark }) => mark)
    .sort((a, b) => costOf(b) - costOf(a))
    .slice(0, limit)
    .sort((a, b) => a.number - b.number);
}
