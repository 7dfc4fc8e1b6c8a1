// The mate solver as a job of the engine. docs/mate.md describes it.
import { InputError } from "../base/errors.ts";
import type { Engine } from "./engine.ts";
import { planMateMemory } from "./mate/prover.ts";
import type { MateQuestion, MateReport } from "./mate/task.ts";
import { OPTIONS, type PostSearchLevel } from "./options.ts";
import { Thinking } from "./thinking.ts";

export interface MateLimits extends MateQuestion {
  /** In milliseconds. With no limit, it runs until it has an answer or `engine.stop()` is called. */
  timeLimit?: number | undefined;
  nodeLimit?: number | undefined;
  /** In place of the option `PostSearchLevel`. */
  level?: PostSearchLevel | undefined;
}

export interface MateResult extends MateReport {
  /** In milliseconds. */
  time: number;
}

/** The mate task keeps its own time. */
const NO_BUDGET = { least: 0, soft: Infinity, hard: Infinity, roundingMargin: 0 };

/**
 * Looks for a mate by checks in the engine's position. `onProgress` gets the result so far, about
 * once a second. `startedAt` is the `performance.now()` at which the time began.
 */
export function solveMate(
  engine: Engine,
  limits: MateLimits = {},
  onProgress: (progress: MateResult) => void = () => undefined,
  startedAt = performance.now(),
): Promise<MateResult> {
  const { resources } = engine;
  const timed = (report: MateReport): MateResult => ({ ...report, time: performance.now() - startedAt });
  const infinite = Math.min(limits.timeLimit ?? Infinity, limits.nodeLimit ?? Infinity) === Infinity;
  return engine.think(new Thinking({ infinite }, startedAt), async (thinking) => {
    const board = engine.requirePosition();
    await engine.prepare(false);
    const [thread] = resources.threads;
    if (!thread) throw new InputError("there is no search thread");

    // Earlier moves play no part, so their slots are free for the line.
    const copy = thread.workspace.loadGame(board);
    const position = copy - board.length * board.positionBytes;
    board.core.bytes.copyWithin(position, copy, copy + board.positionBytes);
    const task = {
      ...limits,
      position,
      // The solver reads only what it wrote, and zeroes that afterwards. The main search just finds entries missing.
      memory: planMateMemory(resources.table),
      level: limits.level ?? engine.options.get(OPTIONS.postSearchLevel),
      timeLimit: (limits.timeLimit ?? Infinity) - (performance.now() - startedAt),
      nodeLimit: limits.nodeLimit ?? Infinity,
    };
    thinking.steer(resources.control, () => NO_BUDGET);
    try {
      return timed(await thread.run("mate", task, (report) => onProgress(timed(report))));
    } catch (error) {
      // A thread that died left its entries behind.
      resources.noteUse();
      resources.forget();
      throw error;
    }
  });
}
