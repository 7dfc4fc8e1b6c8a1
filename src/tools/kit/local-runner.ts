import { availableParallelism } from "node:os";
import { InputError } from "../../base/errors.ts";
import { spawnWorker } from "../../node/platform.ts";
import { createHandler, type JobHandler, type JobKind, type JobRunner } from "./job.ts";

export type JobReply<Output> = { output: Output } | { error: string; isInputError: boolean };

function threadHandler<Input, Output>(name: string): JobHandler<Input, Output> {
  const worker = spawnWorker("job", name);
  let pending: { resolve(output: Output): void; reject(error: Error): void } | undefined;
  let failure: Error | undefined;
  const fail = (error: Error): void => {
    failure ??= error;
    pending?.reject(failure);
  };
  worker.on("error", fail).on("exit", () => fail(new Error(`a ${name} worker ended`)));
  worker.on("message", (reply: JobReply<Output>) => {
    if ("output" in reply) pending?.resolve(reply.output);
    else pending?.reject(reply.isInputError ? new InputError(reply.error) : new Error(reply.error));
  });
  return {
    run: (input) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        pending = { resolve, reject };
        worker.postMessage(input);
      }),
    close: async () => void (await worker.terminate()),
  };
}

/** Runs jobs on this machine. Handlers start only when there is work for them. */
export function localRunner<Input, Output>(
  kind: JobKind<Input, Output>,
  concurrency = availableParallelism(),
): JobRunner<Input, Output> {
  type Slot = Promise<JobHandler<Input, Output>>;
  const slots: Slot[] = [];
  const idle: Slot[] = [];
  const waiting: ((slot: Slot) => void)[] = [];
  let isClosed = false;

  function start(): Slot {
    slots.push(kind.runsOn === "thread" ? Promise.resolve(threadHandler(kind.name)) : createHandler(kind.name));
    return slots.at(-1)!;
  }

  async function runIn(slot: Slot, input: Input): Promise<Output> {
    try {
      const handler = await slot;
      if (isClosed) throw new Error("the job runner was closed");
      return await handler.run(input);
    } finally {
      const next = waiting.shift();
      if (next) next(slot);
      else idle.push(slot);
    }
  }

  return {
    concurrency,
    run(input) {
      if (isClosed) return Promise.reject(new Error("the job runner was closed"));
      const slot = idle.pop() ?? (slots.length < concurrency ? start() : undefined);
      return slot
        ? runIn(slot, input)
        : new Promise((resolve) => waiting.push((freed) => resolve(runIn(freed, input))));
    },
    async close() {
      isClosed = true;
      await Promise.allSettled(slots.map(async (slot) => (await slot).close?.()));
    },
  };
}
