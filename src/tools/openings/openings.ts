// Makes a set of start positions for matches: varied by chance, and balanced by search.
import { InputError } from "../../base/errors.ts";
import type { Evaluation } from "../../node/evaluation.ts";
import type { FileKind } from "../../node/output.ts";
import type { GameLine } from "../../shogi/game-line.ts";
import { inOrder } from "../kit/in-order.ts";
import { type JobKind, type JobRunner, runJobs } from "../kit/job.ts";

export interface OpeningSettings {
  evaluation: Evaluation;
  seed: number;
  plies: number;
  /** Of the search that judges an opening's last position. */
  nodes: number;
  /** In centipawns: how far that position's score may lie from `level`. */
  balance: number;
}

export interface OpeningJob extends OpeningSettings {
  index: number;
  start: GameLine;
  /** Whether balance means the start's own score, as under a handicap, rather than 0. */
  keepsLevel: boolean;
}

export interface Attempt {
  /** Absent if it came out lopsided. */
  opening?: GameLine;
  /** Its last position, without the move number. */
  position?: string;
}

export const OPENING_JOB: JobKind<OpeningJob, Attempt> = { name: "opening", runsOn: "thread" };

export const SIGNATURE = "# tsubame openings";
export const OPENINGS_FILE: FileKind = {
  name: "a set made by `tsubame openings`",
  matches: (start) => start.toString().startsWith(SIGNATURE),
};

const MAX_FAILURES_IN_A_ROW = 200;

export interface OpeningPlan extends OpeningSettings {
  count: number;
  /** Taken in turn. */
  starts: GameLine[];
  keepsLevel: boolean;
}

/** No two end in the same position. The set depends only on the plan, and a smaller one is the start of a larger. */
export async function makeOpenings(
  { count, starts, ...settings }: OpeningPlan,
  runner: JobRunner<OpeningJob, Attempt>,
  onProgress: (found: number) => void,
): Promise<GameLine[]> {
  const found = new Map<string, GameLine>();
  let failures = 0;
  const isOver = (): boolean => found.size === count || failures === MAX_FAILURES_IN_A_ROW;
  function* jobs(): Generator<OpeningJob> {
    for (let index = 0; !isOver(); index++) yield { ...settings, index, start: starts[index % starts.length]! };
  }
  function take({ opening, position = "" }: Attempt): void {
    if (isOver()) return;
    if (!opening || found.has(position)) return void failures++;
    failures = 0;
    onProgress(found.set(position, opening).size);
  }
  await runJobs(runner, jobs(), inOrder(0, take));
  if (found.size < count)
    throw new InputError(
      `after ${found.size} openings, ${failures} in a row were repeats or lopsided: raise --plies or --balance`,
    );
  return [...found.values()];
}
