import type { JobKind, JobRunner } from "../kit/job.ts";
import type { PositionAnswer, PositionRequest } from "../../review/types.ts";

export interface EngineSettings {
  /** Undefined for the default evaluation. */
  evalPath: string | undefined;
  fvScale: number;
  hashMegabytes: number;
}

export interface PositionJob extends Omit<PositionRequest, "signal"> {
  engine: EngineSettings;
}

export interface PositionResult extends PositionAnswer {
  /** About the network. */
  warning?: string | undefined;
}

export const POSITION_JOB: JobKind<PositionJob, PositionResult> = { name: "analysis", runsOn: "thread" };

/** A search function for the analysis that runs each search as a job. */
export function searchThrough(runner: JobRunner<PositionJob, PositionResult>, engine: EngineSettings) {
  return ({ position, moveTime, nodes, depth, multiPv }: PositionRequest): Promise<PositionResult> =>
    runner.run({ position, moveTime, nodes, depth, multiPv, engine });
}
