import type { JobKind, JobRunner } from "../../kit/job.ts";

type Kind = JobKind<unknown, unknown>;
type Runner = JobRunner<unknown, unknown>;
export type StartRunner = (kind: Kind) => Runner;

const MAX_IDLE_MS = 60_000;

/** Gives each job a runner to itself, so that it can be stopped alone. Runners keep their engines for the next job. */
export class Slots {
  private readonly idle: { kind: Kind; runner: Runner; since: number }[] = [];

  constructor(private readonly startRunner: StartRunner) {}

  async run(kind: Kind, input: unknown, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    const kept = this.idle.pop();
    if (kept && kept.kind !== kind) void kept.runner.close();
    const runner = kept?.kind === kind ? kept.runner : this.startRunner(kind);
    const stop = (): void => void runner.close();
    signal.addEventListener("abort", stop);
    try {
      const output = await runner.run(input);
      signal.throwIfAborted();
      this.idle.push({ kind, runner, since: performance.now() });
      return output;
    } catch (error) {
      await runner.close();
      throw error;
    } finally {
      signal.removeEventListener("abort", stop);
    }
  }

  /** Frees the memory of engines that have had nothing to do for this long. */
  async closeIdle(milliseconds = MAX_IDLE_MS): Promise<void> {
    const count = this.idle.filter(({ since }) => performance.now() - since >= milliseconds).length;
    await Promise.all(this.idle.splice(0, count).map(({ runner }) => runner.close()));
  }
}
