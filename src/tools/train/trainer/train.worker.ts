import { parentPort, workerData } from "node:worker_threads";
import { InputError } from "../../../base/errors.ts";
import { BatchMaker } from "./batch-maker.ts";
import { RunList } from "./runs.ts";
import { Stepper } from "./stepper.ts";
import type { Order, TeamSetup } from "./team.ts";

const { program, plan, settings, index, thread } = workerData as TeamSetup & { thread: number };
// A posted object loses its class.
const revive = ({ words, length }: RunList): RunList => new RunList(words, length);
const maker = new BatchMaker(settings, { training: revive(index.training), heldOut: revive(index.heldOut) });
const stepper = new Stepper(program, plan, settings, thread);

const kept = new Map<string, Uint8Array>();

function fetchBatch({ purpose, keeps }: Order, number: number): Uint8Array {
  const key = `${purpose} ${number}`;
  const batch = kept.get(key) ?? maker.make(purpose, number);
  if (!keeps) kept.delete(key);
  else if (!kept.has(key)) kept.set(key, batch.slice());
  return batch;
}

parentPort?.on("message", (order: Order) => {
  const { first, count, rates } = order;
  try {
    parentPort?.postMessage({ output: stepper.run(count, (batch) => fetchBatch(order, first + batch), rates) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    parentPort?.postMessage({ error: error.message, isInputError: true });
  }
});
