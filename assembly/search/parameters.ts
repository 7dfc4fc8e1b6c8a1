// Margins are in evaluation units (a pawn is 90), reductions in 1/1024 ply, and promises as promise.ts gives them.
import { tunable } from "../host";

export const ASPIRATION_WINDOW = tunable("AspirationWindow", 55, 8, 80);

// How far the network's value must lie outside the window for the search to go without the tactical term.
export const ROUGH_ABOVE = tunable("RoughAbove", 300, 0, 1500);
export const ROUGH_ABOVE_PER_DEPTH = tunable("RoughAbovePerDepth", 170, 0, 400);
export const ROUGH_BELOW = tunable("RoughBelow", 700, 0, 2000);

export const RAZOR_BASE = tunable("RazorBase", 450, 0, 900);
export const RAZOR_PER_DEPTH_SQUARED = tunable("RazorPerDepthSquared", 110, 40, 600);
export const REVERSE_FUTILITY_MARGIN = tunable("ReverseFutilityMargin", 130, 40, 240);
export const REVERSE_FUTILITY_GROWTH = tunable("ReverseFutilityGrowth", 15, 0, 80);
export const NULL_MOVE_BASE = tunable("NullMoveBase", 4, 2, 6);
export const NULL_MOVE_MARGIN_PER_PLY = tunable("NullMoveMarginPerPly", 170, 60, 400);
export const PROBCUT_MARGIN = tunable("ProbCutMargin", 200, 80, 400);
export const HASH_PROBCUT_MARGIN = tunable("HashProbCutMargin", 400, 200, 800);

export const LATE_MOVE_BASE = tunable("LateMoveBase", 10, 1, 32);
/** In eighths. */
export const LATE_MOVE_PER_DEPTH_SQUARED = tunable("LateMovePerDepthSquared", 7, 4, 48);
export const LOWEST_RATING_BASE = tunable("LowestRatingBase", 0, -16000, 16000);
export const LOWEST_RATING_PER_DEPTH = tunable("LowestRatingPerDepth", 4500, 1000, 12000);
export const LOWEST_PROMISE = tunable("LowestPromise", -230, -1200, 200);
export const LOWEST_PROMISE_PER_DEPTH = tunable("LowestPromisePerDepth", 170, 0, 400);
export const LOWEST_PROMISE_PER_LOG_DEPTH = tunable("LowestPromisePerLogDepth", 100, 0, 800);
export const PROMISE_WAS_PV = tunable("PromiseWasPv", 220, 0, 600);
export const PROMISE_FORCING = tunable("PromiseForcing", 130, 0, 600);
export const LAST_QUIET_MARGIN = tunable("LastQuietMargin", 350, 0, 1200);
export const NARROW_DEPTH = tunable("NarrowDepth", 6, 0, 12);
export const CHECKS_ONLY_BASE = tunable("ChecksOnlyBase", 130, 0, 500);
export const CHECKS_ONLY_PER_DEPTH = tunable("ChecksOnlyPerDepth", 70, 20, 200);

export const SINGULAR_DEPTH = tunable("SingularDepth", 4, 4, 10);
/** In sixteenths per ply. */
export const SINGULAR_MARGIN = tunable("SingularMargin", 36, 8, 80);
export const DOUBLE_EXTENSION_MARGIN = tunable("DoubleExtensionMargin", 20, 5, 120);
export const TRIPLE_EXTENSION_MARGIN = tunable("TripleExtensionMargin", 90, 30, 400);
export const CHECK_EXTENSION_DEPTH = tunable("CheckExtensionDepth", 6, 1, 20);

export const REDUCTION_BASE = tunable("ReductionBase", 1000, 0, 2048);
export const REDUCTION_SCALE = tunable("ReductionScale", 480, 250, 700);
export const REDUCTION_CUT_NODE = tunable("ReductionCutNode", 2400, 512, 3072);
export const REDUCTION_NO_HASH_MOVE = tunable("ReductionNoHashMove", 500, 0, 2048);
export const REDUCTION_NOT_IMPROVING = tunable("ReductionNotImproving", 550, 0, 1536);
export const REDUCTION_WAS_PV = tunable("ReductionWasPv", 800, 0, 2048);
export const REDUCTION_PV = tunable("ReductionPv", 1400, 0, 2560);
export const REDUCTION_CHECK = tunable("ReductionCheck", 900, 0, 2048);
export const REDUCTION_CAPTURE = tunable("ReductionCapture", 1200, 0, 2048);
export const REDUCTION_DROP_NEAR_KING = tunable("ReductionDropNearKing", 200, 0, 1536);
/** Per 8,192 of history. */
export const REDUCTION_HISTORY = tunable("ReductionHistory", 820, 200, 1500);
/** Per 8,192 of the rating by which a quiet move was ordered. */
export const REDUCTION_RATING = tunable("ReductionRating", 250, 0, 1000);
/** Per unit that the static value lies below alpha. */
export const REDUCTION_SHORTFALL = tunable("ReductionShortfall", 3, 0, 12);
export const FIRST_MOVE_REDUCTION_LIMIT = tunable("FirstMoveReductionLimit", 2800, 1000, 6000);
export const HINDSIGHT_MARGIN = tunable("HindsightMargin", 300, 50, 600);

// Added to a quiet move's history and prior when the moves are ordered.
export const KILLER_BONUS = tunable("KillerBonus", 10000, 0, 30000);
/** Per unit of a move's usual gain. */
export const GAIN_WEIGHT = tunable("GainWeight", 30, 0, 80);
export const MOVES_BEFORE_LOSING_CAPTURES = tunable("MovesBeforeLosingCaptures", 14, 2, 40);

export const HISTORY_BONUS_PER_DEPTH = tunable("HistoryBonusPerDepth", 550, 60, 800);
export const HISTORY_BONUS_LIMIT = tunable("HistoryBonusLimit", 1700, 600, 4000);
export const HISTORY_PENALTY_PER_DEPTH = tunable("HistoryPenaltyPerDepth", 280, 60, 800);
/** In 1/64: how much of a quiet move's whole history pulls each of its entries toward zero. */
export const SHARED_GRAVITY = tunable("SharedGravity", 16, 0, 48);
export const RESEARCH_BONUS = tunable("ResearchBonus", 1000, 0, 2000);
/** In 1/128. */
export const CORRECTION_WEIGHT = tunable("CorrectionWeight", 56, 0, 128);
export const PAIR_CORRECTION_WEIGHT = tunable("PairCorrectionWeight", 90, 0, 192);
export const CORRECTION_RATE = tunable("CorrectionRate", 8, 0, 100);

export const QUIESCENCE_FUTILITY = tunable("QuiescenceFutility", 130, 40, 400);
