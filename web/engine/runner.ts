// Keeps the engine busy with the one job that the store calls for, and starts the engine when it is first needed.
import { noticeOf } from "../../src/base/errors.ts";
import type { Engine } from "../../src/library/shared/types.ts";
import type { Store } from "../model/store.ts";
import { storageTrouble } from "../storage/catalogue.ts";
import { backlog } from "./background.ts";
import { type Job, wantedJob } from "./jobs.ts";
import { applyNetwork, chosenNetwork } from "./network.ts";
import { restarts, startEngine } from "./start-up.ts";

function isSameJob(one: Job | undefined, other: Job | undefined): boolean {
  return one?.key.length === other?.key.length && (!one || one.key.every((part, index) => part === other!.key[index]));
}

/** That has a sign of its own, and the engine is sound. */
function storageFailed(error: unknown): boolean {
  return error instanceof DOMException && storageTrouble.value !== undefined;
}

export function connectEngine(store: Store): void {
  let starting: Promise<Engine> | undefined;
  let job: Job | undefined;
  let running = new AbortController();
  let appliedSizes = "";

  async function run(next: Job, signal: AbortSignal): Promise<void> {
    const engine = await (starting ??= startEngine());
    if (signal.aborted) return;
    const { threads, hash } = store.settings.value;
    const sizes = { Threads: engine.build === "threaded" ? threads : 1, USI_Hash: hash };
    if (appliedSizes !== JSON.stringify(sizes)) {
      appliedSizes = JSON.stringify(sizes);
      await engine.setOptions(sizes);
    }
    await applyNetwork(engine, (cause) => store.announce({ code: "cannotRead", cause }, "error"));
    await next.run(engine, signal);
  }

  function discardEngine(): void {
    starting?.then(
      (engine) => engine.terminate(),
      () => undefined,
    );
    starting = undefined;
    appliedSizes = "";
  }

  function fail(error: unknown): void {
    discardEngine();
    store.engineFailure.value = noticeOf(error);
  }

  function update(): void {
    const next = store.engineFailure.value ? undefined : wantedJob(store);
    if (isSameJob(job, next)) return;
    running.abort();
    running = new AbortController();
    job = next;
    const { signal } = running;
    if (next) run(next, signal).catch((error: unknown) => signal.aborted || storageFailed(error) || fail(error));
  }

  // One action may change the store in several steps, and only the last state counts.
  store.listen(() => queueMicrotask(update));
  for (const cause of [store.engineFailure, chosenNetwork, backlog, storageTrouble])
    cause.subscribe(() => queueMicrotask(update));
  restarts.subscribe(() => {
    discardEngine();
    running.abort();
    job = undefined;
    queueMicrotask(update);
  });
  document.addEventListener("visibilitychange", update);
}
