import { constants } from "node:os";
import type { JobRunner } from "../tools/kit/job.ts";
import { ENDING_SIGNALS } from "../node/ending-signals.ts";

/** Runs `work` and then closes the runner. Ctrl-C aborts the signal and sets the exit code; a second one ends at once. */
export async function interruptible<Result>(
  runner: Pick<JobRunner<never, unknown>, "close">,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => {
    process.exitCode = 128 + constants.signals[signal];
    if (controller.signal.aborted) process.exit();
    controller.abort();
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    await runner.close();
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt);
  }
}
