import type { PostSearchLevel } from "../../engine/options.ts";
import type { Evaluation } from "../../node/evaluation.ts";
import type { MateFunction, PositionAnswer, PositionRequest, ReviewEngine } from "../../review/types.ts";
import type { EngineSpec } from "../arena/engine-spec.ts";
import type { JobKind, JobRunner } from "../kit/job.ts";

export interface EngineSettings extends Evaluation {
  hashMegabytes: number;
}

export type SearchJob = Omit<PositionRequest, "signal">;
export type PositionJob = { engine: EngineSettings } & (
  { search: SearchJob } | { mate: { sfen: string; nodes: number; level: PostSearchLevel } }
);
type MateAnswer = Awaited<ReturnType<MateFunction>>;
export type JobAnswer = PositionAnswer | MateAnswer;

export interface UsiPositionJob {
  spec: EngineSpec;
  hashMegabytes: number;
  search: SearchJob;
}

export const DECLARATION: PositionAnswer = {
  lines: [{ moves: ["win"], score: { type: "mate", value: 1 }, depth: 1 }],
  nodes: 0,
};

export const USI_POSITION_JOB: JobKind<UsiPositionJob, PositionAnswer> = { name: "usi-analysis", runsOn: "inline" };
export const POSITION_JOB: JobKind<PositionJob, JobAnswer> = { name: "analysis", runsOn: "thread" };

/** An engine for reviews that runs each search as a job. `level` is how hard its solver tries to shorten a mate. */
export function engineThrough(
  runner: JobRunner<PositionJob, JobAnswer>,
  engine: EngineSettings,
  level: PostSearchLevel = "UpperBound",
): ReviewEngine {
  return {
    search: ({ position, moveTime, nodes, depth, multiPv }) =>
      runner.run({ engine, search: { position, moveTime, nodes, depth, multiPv } }) as Promise<PositionAnswer>,
    solveMate: ({ position, nodes }) =>
      runner.run({ engine, mate: { sfen: position, nodes, level } }) as Promise<MateAnswer>,
  };
}

export function searchByUsi(
  runner: JobRunner<UsiPositionJob, PositionAnswer>,
  spec: EngineSpec,
  hashMegabytes: number,
): ReviewEngine["search"] {
  return ({ position, moveTime, nodes, depth, multiPv }) =>
    runner.run({ spec, hashMegabytes, search: { position, moveTime, nodes, depth, multiPv } });
}
