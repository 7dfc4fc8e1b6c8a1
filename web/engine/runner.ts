// Keeps the engine busy with the one job that the store calls for, and starts the engine when it is first needed.
import { noticeOf } from "../../src/base/errors.ts";
import { createEngine } from "../../src/library/browser/index.ts";
import type { Engine } from "../../src/library/shared/types.ts";
import type { Store } from "../model/store.ts";
import { type Job, wantedJob } from "./jobs.ts";
import { applyNetwork, chosenNetwork } from "./network.ts";

function isSameJob(one: Job | undefined, other: Job | undefined): boolean {
  return one?.key.length === other?.key.length && (!one || one.key.every((part, index) => part === other!.key[index]));
}

export function connectEngine(store: Store): void {
  let starting: Promise<Engine> | undefined;
  let job: Job | undefined;
  let running = new AbortController();
  let appliedSizes = "";

  async function run(next: Job, signal: AbortSignal): Promise<void> {
    const engine = await (starting ??= createEngine());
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

  function fail(error: unknown): void {
    starting?.then(
      (engine) => engine.terminate(),
      () => undefined,
    );
    starting = undefined;
    appliedSizes = "";
    store.engineFailure.value = noticeOf(error);
  }

  function update(): void {
    const next = store.engineFailure.value ? undefined : wantedJob(store);
    if (isSameJob(job, next)) return;
    running.abort();
    running = new AbortController();
    job = next;
    const { signal } = running;
    if (next) run(next, signal).catch((error: unknown) => signal.aborted || fail(error));
  }

  // One action may change the store in several steps, and only the last state counts.
  store.listen(() => queueMicrotask(update));
  store.engineFailure.subscribe(() => queueMicrotask(update));
  chosenNetwork.subscribe(() => queueMicrotask(update));
  document.addEventListener("visibilitychange", update);
}
