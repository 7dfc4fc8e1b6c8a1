// The one interface through which tools spread work over cores or machines.
import { pathToFileURL } from "node:url";
import { packagePath } from "../../node/paths.ts";

/** Does jobs of one kind, one at a time, and may keep engines or networks between them. */
export interface JobHandler<Input, Output> {
  /** Input and output must survive JSON. The same input should give the same output, since a job may be run twice. */
  run(input: Input): Output | Promise<Output>;
  close?(): void | Promise<void>;
}

/** Names the file `<name>.job.ts`, whose default export makes a JobHandler. */
export interface JobKind<Input, Output> {
  name: string;
  /** `thread` for jobs that compute; `inline` for jobs that only wait for other processes. */
  runsOn: "thread" | "inline";
  /** Never set: it carries the types. */
  types?: (input: Input) => Output;
}

export interface JobRunner<Input, Output> {
  /** How many jobs to keep in flight: at least 1. It may change as workers come and go. */
  readonly concurrency: number;
  run(input: Input): Promise<Output>;
  /** Ends the jobs that are running, and rejects their promises. */
  close(): Promise<void>;
}

export async function createHandler<Input, Output>(name: string): Promise<JobHandler<Input, Output>> {
  const url = pathToFileURL(packagePath("dist", "node", "jobs", `${name}.js`)).href;
  return ((await import(url)) as { default: () => JobHandler<Input, Output> }).default();
}

const GROWTH_CHECK_MS = 250;

/** Keeps the runner busy, drawing each input only when there is room for it, and passes on results as they come. */
export function runJobs<Input, Output>(
  runner: JobRunner<Input, Output>,
  inputs: Iterable<Input>,
  onResult: (output: Output, input: Input) => void | Promise<void>,
): Promise<void> {
  const iterator = inputs[Symbol.iterator]();
  let lanes = 0;
  let isOver = false;
  let growthCheck: NodeJS.Timeout;
  return new Promise<void>((resolve, reject) => {
    async function lane(): Promise<void> {
      lanes++;
      try {
        while (!isOver && lanes <= runner.concurrency) {
          const next = iterator.next();
          if (next.done) isOver = true;
          else await onResult(await runner.run(next.value), next.value);
        }
      } catch (error) {
        isOver = true;
        reject(error);
      }
      if (--lanes === 0) resolve();
    }
    function addLanes(): void {
      while (!isOver && lanes < runner.concurrency) void lane();
    }
    growthCheck = setInterval(addLanes, GROWTH_CHECK_MS).unref();
    addLanes();
  }).finally(() => clearInterval(growthCheck));
}
