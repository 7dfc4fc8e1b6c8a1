import { type JobRunner, runJobs } from "./job.ts";

/** Runs jobs until they end or `signal` is aborted. Nothing is passed on after that. */
export async function runJobsUntil<Input, Output>(
  signal: AbortSignal | undefined,
  runner: JobRunner<Input, Output>,
  inputs: Iterable<Input>,
  onResult: (output: Output, input: Input) => void,
): Promise<void> {
  function* unlessAborted(): Generator<Input> {
    for (const input of inputs) {
      if (signal?.aborted) return;
      yield input;
    }
  }
  let onAbort = (): void => undefined;
  const aborted = new Promise<void>((resolve) => (onAbort = resolve));
  signal?.addEventListener("abort", onAbort);
  const work = runJobs(runner, unlessAborted(), (output, input) => {
    if (!signal?.aborted) onResult(output, input);
  });
  await Promise.race([work, aborted]).finally(() => signal?.removeEventListener("abort", onAbort));
}
