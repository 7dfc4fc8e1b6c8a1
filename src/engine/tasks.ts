// The kinds of work that a searching thread can be given.
import { runMateTask } from "./mate/task.ts";
import { runSearchTask, type TaskContext } from "./search-task.ts";

const RUNNERS = {
  search: runSearchTask,
  mate: runMateTask,
};

export type TaskKind = keyof typeof RUNNERS;
export type TaskOf<Kind extends TaskKind> = Parameters<(typeof RUNNERS)[Kind]>[0];
export type ProgressOf<Kind extends TaskKind> = Parameters<Parameters<(typeof RUNNERS)[Kind]>[1]["report"]>[0];
export type OutcomeOf<Kind extends TaskKind> = Awaited<ReturnType<(typeof RUNNERS)[Kind]>>;

/** Tasks cross threads as messages, where their types are lost: `SearchThread.run` is the typed way in. */
export function runTask(kind: TaskKind, task: unknown, context: TaskContext<unknown>): Promise<unknown> {
  return (RUNNERS[kind] as (task: unknown, context: TaskContext<unknown>) => Promise<unknown>)(task, context);
}
