import type { Worker } from "node:worker_threads";
import type { JobReply } from "../../kit/local-runner.ts";
import { InputError } from "../../../base/errors.ts";
import type { Program } from "../../../wasm/wasm.ts";
import { spawnWorker } from "../../../node/platform.ts";
import type { Purpose } from "./batch-maker.ts";
import type { DataIndex } from "./runs.ts";
import type { Settings } from "./settings.ts";
import type { MemoryPlan, Tally } from "./stepper.ts";

export interface TeamSetup {
  program: Program;
  plan: MemoryPlan;
  settings: Settings;
  index: DataIndex;
}

/** The batches from number `first` on. */
export interface Order {
  purpose: Purpose;
  first: number;
  count: number;
  /** One for each batch; none for a validation. */
  rates: number[];
  /** Whether the same order will come again. */
  keeps: boolean;
}

/** The trainer's threads. They work on one memory and wait for each other, so they cannot be jobs. */
export class Team {
  private readonly workers: Worker[];
  private readonly failure: Promise<never>;

  constructor(setup: TeamSetup) {
    this.workers = setup.plan.threads.map((_, thread) => spawnWorker("train", { ...setup, thread }));
    this.failure = new Promise((_, reject) => this.workers.forEach((worker) => worker.on("error", reject)));
    this.failure.catch(() => undefined);
  }

  /** After a failure the other threads wait for ever: call `close`. */
  async run(order: Order): Promise<Tally> {
    const ask = (worker: Worker): Promise<Tally> =>
      new Promise((resolve, reject) => {
        worker.once("message", (reply: JobReply<Tally>) =>
          "output" in reply ? resolve(reply.output) : reject(new InputError(reply.error)),
        );
        worker.postMessage(order);
      });
    const [tally] = await Promise.race([Promise.all(this.workers.map(ask)), this.failure]);
    return tally!;
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}
