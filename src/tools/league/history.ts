// league.jsonl: a line for each generation that has been decided.
import { isListOf, isObject, type JournalFormat } from "../kit/journal.ts";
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

function isCount(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function isResults(value: unknown): value is Record<string, unknown> {
  return isObject(value) && typeof value.name === "string" && [value.wins, value.draws, value.losses].every(isCount);
}

function isPairedResults(value: unknown): boolean {
  return isResults(value) && isListOf(value.pentanomial, isCount) && value.pentanomial.length === 5;
}

export const HISTORY_FILE: JournalFormat<Identity, Verdict> = {
  name: "tsubame-league",
  version: 1,
  numberOf: ({ generation }) => generation,
  isSettings: (value): value is Identity => isObject(value) && typeof value.start === "string",
  isEntry: (value): value is Verdict =>
    isObject(value) &&
    [value.generation, value.parent].every(isCount) &&
    typeof value.promoted === "boolean" &&
    isListOf(value.played, isResults) &&
    isListOf(value.gauntlet, isPairedResults) &&
    value.gauntlet.length > 0,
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
