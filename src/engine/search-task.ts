// The part of a search that runs on a searching thread.
import type { Searcher, SearchJob, SearchLine, SearchOutcome } from "../wasm/searcher.ts";
import type { Control } from "./control.ts";
import { stoppingTime, type TimeBudget } from "./time-budget.ts";

export interface SearchTask {
  job: SearchJob;
  /** Thread 0 watches the limits and reports. The others only help to fill the hash table. */
  thread: number;
  threadCount: number;
  /** How much of the move's time had passed when the task was sent. */
  elapsed: number;
  /** The least time between reports. */
  reportInterval: number;
  reportsBounds: boolean;
}

/** What a task runs in, on its thread. */
export interface TaskContext<Progress> {
  searcher: Searcher;
  control: Control;
  report(progress: Progress): void;
  /** Given where the thread also reads commands. */
  pause?: (() => Promise<void>) | undefined;
}

/** The move's own time, which starts when pondering ends. */
class MoveTimer {
  private start: number;
  private budget: TimeBudget | undefined;
  private stopAt = Infinity;

  constructor(
    private readonly control: Control,
    elapsed: number,
  ) {
    this.start = performance.now() - elapsed;
  }

  /** Undefined while pondering. */
  private elapsed(): number | undefined {
    if (this.control.isPondering) {
      this.start = performance.now();
      return undefined;
    }
    this.budget ??= this.control.budget;
    return performance.now() - this.start;
  }

  isUp(): boolean {
    const elapsed = this.elapsed();
    return elapsed !== undefined && elapsed >= Math.min(this.stopAt, this.budget!.hard);
  }

  allowsIteration(timeScale: number): boolean {
    const elapsed = this.elapsed();
    if (elapsed === undefined || elapsed < this.budget!.soft * timeScale) return true;
    this.stopAt = Math.min(this.stopAt, stoppingTime(this.budget!, elapsed));
    return elapsed < this.stopAt;
  }
}

export function runSearchTask(
  task: SearchTask,
  { searcher, control, report, pause }: TaskContext<SearchOutcome>,
): Promise<SearchOutcome> {
  const isTold = (nodes: number): boolean => {
    control.publishNodes(task.thread, nodes);
    return control.isStopped;
  };
  if (task.thread > 0) return searcher.searchInSlices(task.job, { shouldStop: isTold }, pause);

  const timer = new MoveTimer(control, task.elapsed);
  let unreported: SearchLine[] | undefined;
  let nextReport = 0;
  const reportIfDue = (): void => {
    if (!unreported || performance.now() < nextReport) return;
    control.publishNodes(0, searcher.nodes);
    report({ lines: unreported, nodes: control.totalNodes(task.threadCount) });
    unreported = undefined;
    nextReport = performance.now() + task.reportInterval;
  };
  const observer = {
    shouldStop(nodes: number): boolean {
      reportIfDue();
      return isTold(nodes) || timer.isUp() || control.totalNodes(task.threadCount) >= (task.job.nodes ?? Infinity);
    },
    shouldDeepen: (timeScale: number) => !control.isStopped && timer.allowsIteration(timeScale),
    onLines(lines: SearchLine[]): void {
      if (task.reportsBounds || lines[0]?.bound === "exact") unreported = lines;
      reportIfDue();
    },
  };
  return searcher.searchInSlices(task.job, observer, pause);
}
