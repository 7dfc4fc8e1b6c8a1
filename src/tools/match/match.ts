// Decides which games a match plays and counts them. Where they are played, and where they are kept, is the caller's.
import type { JobRunner } from "../kit/job.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import type { Conditions, GameJob, GameRecord } from "../arena/game.ts";
import { runJobsUntil } from "../kit/run-jobs-until.ts";
import type { SprtPlan } from "./statistics.ts";
import { type MatchSummary, Tally } from "./tally.ts";

export const TOURNAMENTS = ["round-robin", "gauntlet"] as const;

export interface MatchPlan {
  /** Two or more, each with a name of its own. */
  engines: EngineSpec[];
  /** In a gauntlet the first engine plays each of the others. The default is a round robin. */
  tournament?: (typeof TOURNAMENTS)[number];
  /** For each two engines that meet. It may be Infinity with an SPRT. */
  games: number;
  /** Taken in order, each for one pair of games. */
  openings: GameLine[];
  conditions: Conditions;
  sprt?: SprtPlan | undefined;
}

/** Games 2n and 2n + 1 are a pair. A game's number does not depend on how many are played. */
export interface MatchGame extends GameRecord {
  game: number;
}

export function pairOf({ game }: Pick<MatchGame, "game">): number {
  return Math.floor(game / 2);
}

export function pairingsOf({ engines, tournament }: MatchPlan): [EngineSpec, EngineSpec][] {
  return (tournament === "gauntlet" ? engines.slice(0, 1) : engines).flatMap((first, index) =>
    engines.slice(index + 1).map((second): [EngineSpec, EngineSpec] => [first, second]),
  );
}

export function* scheduleOf(plan: MatchPlan): Generator<{ game: number; job: GameJob }> {
  const pairings = pairingsOf(plan);
  for (let round = 0; 2 * round < plan.games; round++) {
    const opening = plan.openings[round % plan.openings.length]!;
    for (const [index, [first, second]] of pairings.entries()) {
      const game = 2 * (round * pairings.length + index);
      yield { game, job: { ...plan.conditions, opening, black: first, white: second } };
      if (2 * round + 1 < plan.games)
        yield { game: game + 1, job: { ...plan.conditions, opening, black: second, white: first } };
    }
  }
}

export interface MatchHooks {
  /** Games of an earlier run of this plan. They are counted and not played again. */
  played?: Iterable<MatchGame>;
  onGame?(game: MatchGame, tally: Tally): void;
  /** Ends the match at once with the results so far. The caller then closes the runner. */
  signal?: AbortSignal | undefined;
}

export async function runMatch(
  plan: MatchPlan,
  runner: JobRunner<GameJob, GameRecord>,
  { played = [], onGame, signal }: MatchHooks = {},
): Promise<MatchSummary> {
  const tally = new Tally(
    plan.engines.map(({ name }) => name),
    plan.sprt,
  );
  const done = new Set<number>();
  for (const game of played) {
    if (!done.has(game.game)) tally.add(game, pairOf(game));
    done.add(game.game);
  }
  const numbers = new WeakMap<GameJob, number>();
  function* jobs(): Generator<GameJob> {
    for (const { game, job } of scheduleOf(plan)) {
      if (tally.isDecided) return;
      numbers.set(job, game);
      if (!done.has(game)) yield job;
    }
  }
  await runJobsUntil(signal, runner, jobs(), (record, job) => {
    const game = { game: numbers.get(job)!, ...record };
    tally.add(game, pairOf(game));
    onGame?.(game, tally);
  });
  return tally.summary;
}
