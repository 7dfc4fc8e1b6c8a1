import { parentPort, workerData } from "node:worker_threads";
import { InputError } from "../../base/errors.ts";
import { createHandler } from "./job.ts";
import type { JobReply } from "./local-runner.ts";

const handler = await createHandler(workerData as string);

async function answer(input: unknown): Promise<JobReply<unknown>> {
  try {
    return { output: await handler.run(input) };
  } catch (error) {
    const isInputError = error instanceof InputError;
    return { error: isInputError ? error.message : String((error as Error).stack ?? error), isInputError };
  }
}

parentPort?.on("message", (input) => void answer(input).then((reply) => parentPort?.postMessage(reply)));
