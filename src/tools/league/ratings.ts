import { type EloEstimate, eloOfScore, estimateElo } from "../match/statistics.ts";
import { gamesOf, type PairedResults, type Verdict } from "./history.ts";

/** A clean sweep counts as if one of its games had been drawn, so that it can be added up and plotted. */
export function finiteElo(results: PairedResults): EloEstimate {
  const estimate = estimateElo(results.pentanomial);
  const limit = eloOfScore(1 - 0.5 / gamesOf(results));
  return { ...estimate, elo: Math.max(-limit, Math.min(limit, estimate.elo)) };
}

/** By generation: its parent's rating plus its result against that parent. Generation 0 has 0. */
export function chainedRatings(history: readonly Verdict[]): number[] {
  const ratings = [0];
  for (const { generation, parent, gauntlet } of history)
    ratings[generation] = (ratings[parent] ?? 0) + finiteElo(gauntlet[0]!).elo;
  return ratings;
}
