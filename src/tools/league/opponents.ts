import { pickWeighted, type Random } from "../../base/random.ts";
import { gamesOf, type Results } from "./history.ts";

/** An opponent that is never beaten comes up ten times as often as an equal one, and no more. */
const LOWEST_RATE = 0.05;

/** The inverse of the learner's win rate. One win and one loss are added, so that a first result does not decide. */
export function weightOf(results: Results): number {
  return 1 / Math.max(LOWEST_RATE, (results.wins + results.draws / 2 + 1) / (gamesOf(results) + 2));
}

/** One learner's results against each member of the pool. */
export class OpponentTable {
  readonly rows: Results[];

  /** Of `earlier`, only the results against `names` count. */
  constructor(names: readonly string[], earlier: readonly Results[] = []) {
    this.rows = names.map((name) => {
      const sum = (key: "wins" | "draws" | "losses"): number =>
        earlier.reduce((total, results) => total + (results.name === name ? results[key] : 0), 0);
      return { name, wins: sum("wins"), draws: sum("draws"), losses: sum("losses") };
    });
  }

  /** `points` are the learner's: 1, ½ or 0. */
  add(opponent: string, points: number): void {
    const row = this.rows.find(({ name }) => name === opponent);
    if (row) row[points === 1 ? "wins" : points === 0 ? "losses" : "draws"]++;
  }

  /** An index into `rows`. */
  pick(random: Random): number {
    return pickWeighted(this.rows.map(weightOf), random);
  }
}
