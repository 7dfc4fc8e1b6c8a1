import { spin } from "./option-set.ts";

/** Options of the tuning build that the search no longer has. They do nothing, so that scripts which set them still run. */
export const RETIRED_PARAMETERS = [
  spin("FutilityBase", 40, 0, 300),
  spin("CaptureFutilityBase", 300, 0, 500),
  spin("FutilityPerDepth", 120, 50, 240),
  spin("HistoryPruningPerDepth", 2800, 1000, 9000),
  spin("HistoryPerPly", 12000, 3000, 32000),
  spin("QuietExchangeMargin", 42, 10, 80),
  spin("NoisyExchangeMargin", 300, 80, 700),
  spin("CheckBonus", 0, 0, 50000),
  spin("UnsafeCheckBonus", 0, -20000, 20000),
  spin("EscapeBonus", 0, 0, 30000),
  spin("HangingPenalty", 0, 0, 30000),
];
