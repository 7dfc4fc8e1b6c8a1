import type { JobHandler } from "../cluster/job.ts";
import { DEFAULT_RULES } from "../core/rules.ts";
import { Clock } from "./clock.ts";
import { EnginePool } from "./engine-pool.ts";
import { EngineFailure } from "./engine-process.ts";
import type { Attempt, ProblemJob } from "./suite.ts";

export default function createProblemHandler(): JobHandler<ProblemJob, Attempt> {
  const pool = new EnginePool();
  return {
    async run({ engine: spec, position, timeout }) {
      const engine = (await pool.take([spec], timeout))[0]!;
      const clock = new Clock(spec.limits, { timeout });
      try {
        await engine.newGame(spec.options, DEFAULT_RULES);
        return await engine.search(position, clock.goArguments(clock, clock), clock.allowance);
      } catch (error) {
        if (!(error instanceof EngineFailure)) throw error;
        return { move: null, fault: `${error.reason}: ${error.message}` };
      }
    },
    close: () => pool.close(),
  };
}
