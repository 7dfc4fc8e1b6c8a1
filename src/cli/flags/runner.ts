// How a command lets its user choose where the jobs run.
import type { JobKind, JobRunner } from "../../tools/kit/job.ts";
import { localRunner } from "../../tools/kit/local-runner.ts";
import { oneText } from "./values.ts";

/** For a command's yargs options. The value may hold a password: never print it or store it. */
export const QUEUE_OPTION = {
  queue: oneText("Send the jobs to `tsubame worker` processes through this Redis: redis://[:PASSWORD@]HOST[:PORT]"),
} as const;

export interface RunnerChoice {
  queue?: string | undefined;
  /** For local jobs; all cores by default. With a queue, each worker has its own. */
  concurrency?: number | undefined;
}

/**
 * Local cores, or with `queue` the workers, whose number may change while jobs run. The caller closes the runner.
 * Workers take the kinds in travel/kinds.ts.
 */
export async function openRunner<Input, Output>(
  kind: JobKind<Input, Output>,
  { queue, concurrency }: RunnerChoice,
): Promise<JobRunner<Input, Output>> {
  if (queue === undefined) return localRunner(kind, concurrency);
  const { openQueueRunner } = await import("../../tools/queue/queue-runner.ts");
  return openQueueRunner(kind, queue);
}
