import type { JobHandler } from "../kit/job.ts";
import { DEFAULT_RULES } from "../../shogi/rules.ts";
import { Clock } from "../arena/clock.ts";
import { EnginePool } from "../arena/engine-pool.ts";
import { EngineFailure } from "../arena/engine-process.ts";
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
