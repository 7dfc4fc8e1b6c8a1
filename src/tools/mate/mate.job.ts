import type { JobHandler } from "../kit/job.ts";
import type { LocalSolver } from "../kit/local-solver.ts";
import { type Answer, answer, type MateJob, openSolver } from "./answer.ts";

export default function (): JobHandler<MateJob, Answer> {
  let solver: LocalSolver | undefined;
  return { run: (job) => answer((solver ??= openSolver(job.settings.hashMegabytes)), job) };
}
