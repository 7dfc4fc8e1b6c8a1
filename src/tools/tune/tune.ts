import type { JobRunner } from "../kit/job.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import { type Conditions, type GameJob, type GameRecord, isFault, pointsOf } from "../arena/game.ts";
import { runJobsUntil } from "../kit/run-jobs-until.ts";
import { type Probe, probeFor, type SpsaPlan, stepValues } from "./spsa.ts";

export interface TunePlan extends SpsaPlan {
  engine: EngineSpec;
  openings: GameLine[];
  conditions: Conditions;
}

export interface TuneStep {
  pair: number;
  netWins: number;
  /** After this step, in the order of the plan's parameters. */
  values: number[];
  /** What went wrong in its games, if anything did. */
  faults?: string[];
}

export interface TuneHooks {
  /** The steps of an earlier run of this plan, in the order in which they were made. */
  done?: readonly TuneStep[];
  onStep?(step: TuneStep): void;
  signal?: AbortSignal | undefined;
}

interface PendingPair {
  pair: number;
  probe: Probe;
  games: GameRecord[];
}

function playerWith({ engine, parameters }: TunePlan, probe: Probe, name: "plus" | "minus"): EngineSpec {
  const tuned = parameters.map((parameter, index) => [parameter.name, String(probe[name][index])] as const);
  return { knownAs: engine.name, ...engine, name, options: { ...engine.options, ...Object.fromEntries(tuned) } };
}

export function latestValues({ parameters }: SpsaPlan, steps: readonly TuneStep[]): number[] {
  return steps.at(-1)?.values ?? parameters.map(({ start }) => start);
}

/** Returns all the steps. Each pair probes the values as they stand when it starts, so no core waits for another. */
export async function runTune(
  plan: TunePlan,
  runner: JobRunner<GameJob, GameRecord>,
  { done = [], onStep, signal }: TuneHooks = {},
): Promise<TuneStep[]> {
  const steps = [...done];
  const finished = new Set(done.map(({ pair }) => pair));
  const pending = new WeakMap<GameJob, PendingPair>();
  function* jobs(): Generator<GameJob> {
    for (let pair = 0; pair < plan.pairs; pair++) {
      if (finished.has(pair)) continue;
      const probe = probeFor(plan, latestValues(plan, steps), pair);
      const [plus, minus] = [playerWith(plan, probe, "plus"), playerWith(plan, probe, "minus")];
      const common = { ...plan.conditions, opening: plan.openings[pair % plan.openings.length]! };
      const state = { pair, probe, games: [] };
      for (const job of [
        { ...common, black: plus, white: minus },
        { ...common, black: minus, white: plus },
      ]) {
        pending.set(job, state);
        yield job;
      }
    }
  }
  await runJobsUntil(signal, runner, jobs(), (game, job) => {
    const { pair, probe, games } = pending.get(job)!;
    if (games.push(game) < 2) return;
    const netWins = games.reduce((sum, each) => sum + 2 * pointsOf(each, "plus") - 1, 0);
    const faults = games.filter(({ reason }) => isFault(reason)).map(({ reason, detail }) => `${reason}: ${detail}`);
    const values = stepValues(plan, latestValues(plan, steps), probe, netWins);
    steps.push({ pair, netWins, values, ...(faults.length > 0 && { faults }) });
    onStep?.(steps.at(-1)!);
  });
  return steps;
}
