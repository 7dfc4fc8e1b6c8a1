// league.jsonl: a line for each generation that has been decided.
import * as v from "valibot";
import type { JournalFormat } from "../kit/journal.ts";
import { whole } from "../kit/shape.ts";
import type { Pentanomial } from "../match/statistics.ts";

/** Against the opponent `name`. */
export interface Results {
  name: string;
  wins: number;
  draws: number;
  losses: number;
}

export interface PairedResults extends Results {
  pentanomial: Pentanomial;
}

export interface Verdict {
  generation: number;
  /** The best generation before this one. It played the games, and was the one to beat. */
  parent: number;
  promoted: boolean;
  /** The parent's games, from which this generation learned. */
  played: Results[];
  /** This generation against its parent and, once promoted, against the rest of the pool. */
  gauntlet: PairedResults[];
}

/** What may not change in a league's life. */
export interface Identity {
  start: string;
  shape: object;
  seed: number;
}

const RESULTS = { name: v.string(), wins: whole(), draws: whole(), losses: whole() };
const VERDICT = v.object({
  generation: whole(),
  parent: whole(),
  promoted: v.boolean(),
  played: v.array(v.object(RESULTS)),
  gauntlet: v.pipe(v.array(v.object({ ...RESULTS, pentanomial: v.pipe(v.array(whole()), v.length(5)) })), v.nonEmpty()),
});

export const HISTORY_FILE: JournalFormat<Identity, Verdict> = {
  name: "tsubame-league",
  version: 1,
  numberOf: ({ generation }) => generation,
  settings: v.object({ start: v.string() }),
  entry: () => VERDICT,
};

/** The generations in the pool, oldest first. The last is the best. */
export function promotedOf(history: readonly Verdict[]): number[] {
  return [0, ...history.filter(({ promoted }) => promoted).map(({ generation }) => generation)];
}

export function bestOf(history: readonly Verdict[]): number {
  return promotedOf(history).at(-1)!;
}

export function gamesOf({ wins, draws, losses }: Results): number {
  return wins + draws + losses;
}

export function generationName(generation: number): string {
  return `generation ${generation}`;
}
