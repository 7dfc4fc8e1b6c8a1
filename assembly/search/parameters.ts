// Margins are in evaluation units (a pawn is 90), exchange margins in exchange values (a pawn is 180),
// and reductions in 1/1024 ply.
import { tunable } from "../host";

export const ASPIRATION_WINDOW = tunable("AspirationWindow", 36, 8, 80);

export const RAZOR_BASE = tunable("RazorBase", 260, 0, 900);
export const RAZOR_PER_DEPTH_SQUARED = tunable("RazorPerDepthSquared", 150, 40, 600);
export const REVERSE_FUTILITY_MARGIN = tunable("ReverseFutilityMargin", 100, 40, 240);
export const NULL_MOVE_BASE = tunable("NullMoveBase", 4, 2, 6);
export const NULL_MOVE_MARGIN_PER_PLY = tunable("NullMoveMarginPerPly", 170, 60, 400);
export const PROBCUT_MARGIN = tunable("ProbCutMargin", 200, 80, 400);

export const LATE_MOVE_BASE = tunable("LateMoveBase", 14, 1, 32);
/** In eighths. */
export const LATE_MOVE_PER_DEPTH_SQUARED = tunable("LateMovePerDepthSquared", 22, 4, 48);
export const FUTILITY_BASE = tunable("FutilityBase", 45, 0, 300);
export const CAPTURE_FUTILITY_BASE = tunable("CaptureFutilityBase", 100, 0, 500);
export const FUTILITY_PER_DEPTH = tunable("FutilityPerDepth", 120, 50, 240);
export const HISTORY_PRUNING_PER_DEPTH = tunable("HistoryPruningPerDepth", 4500, 1000, 9000);
export const QUIET_EXCHANGE_MARGIN = tunable("QuietExchangeMargin", 30, 10, 80);
export const NOISY_EXCHANGE_MARGIN = tunable("NoisyExchangeMargin", 360, 80, 700);

export const SINGULAR_DEPTH = tunable("SingularDepth", 5, 4, 10);
/** In sixteenths per ply. */
export const SINGULAR_MARGIN = tunable("SingularMargin", 32, 8, 80);
export const DOUBLE_EXTENSION_MARGIN = tunable("DoubleExtensionMargin", 25, 5, 120);
export const CHECK_EXTENSION_DEPTH = tunable("CheckExtensionDepth", 10, 1, 20);

export const REDUCTION_BASE = tunable("ReductionBase", 1000, 0, 2048);
export const REDUCTION_SCALE = tunable("ReductionScale", 430, 250, 700);
export const REDUCTION_CUT_NODE = tunable("ReductionCutNode", 1900, 512, 3072);
export const REDUCTION_NOT_IMPROVING = tunable("ReductionNotImproving", 700, 0, 1536);
export const REDUCTION_WAS_PV = tunable("ReductionWasPv", 1024, 0, 2048);
export const REDUCTION_CHECK = tunable("ReductionCheck", 900, 0, 2048);
export const REDUCTION_CAPTURE = tunable("ReductionCapture", 900, 0, 2048);
export const REDUCTION_DROP_NEAR_KING = tunable("ReductionDropNearKing", 500, 0, 1536);
/** Per 8,192 of history. */
export const REDUCTION_HISTORY = tunable("ReductionHistory", 600, 200, 1500);

// Added to a quiet move's history when the moves are ordered.
export const CHECK_BONUS = tunable("CheckBonus", 22000, 0, 50000);
export const UNSAFE_CHECK_BONUS = tunable("UnsafeCheckBonus", 2000, -20000, 20000);
export const ESCAPE_BONUS = tunable("EscapeBonus", 12000, 0, 30000);
export const HANGING_PENALTY = tunable("HangingPenalty", 8000, 0, 30000);

export const HISTORY_BONUS_PER_DEPTH = tunable("HistoryBonusPerDepth", 360, 60, 800);
export const HISTORY_BONUS_LIMIT = tunable("HistoryBonusLimit", 2000, 600, 4000);
export const HISTORY_PENALTY_PER_DEPTH = tunable("HistoryPenaltyPerDepth", 260, 60, 800);
/** In 1/128. */
export const CORRECTION_WEIGHT = tunable("CorrectionWeight", 56, 0, 128);

export const QUIESCENCE_FUTILITY = tunable("QuiescenceFutility", 130, 40, 400);
