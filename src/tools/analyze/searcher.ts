import type { Evaluation } from "../../node/evaluation.ts";
import type { PositionAnswer, PositionRequest } from "../../review/types.ts";
import type { JobKind, JobRunner } from "../kit/job.ts";

export interface EngineSettings extends Evaluation {
  hashMegabytes: number;
}

export interface PositionJob extends Omit<PositionRequest, "signal"> {
  engine: EngineSettings;
}

export const POSITION_JOB: JobKind<PositionJob, PositionAnswer> = { name: "analysis", runsOn: "thread" };

/** A search function for the analysis that runs each search as a job. */
export function searchThrough(runner: JobRunner<PositionJob, PositionAnswer>, engine: EngineSettings) {
  return ({ position, moveTime, nodes, depth, multiPv }: PositionRequest): Promise<PositionAnswer> =>
    runner.run({ position, moveTime, nodes, depth, multiPv, engine });
}
