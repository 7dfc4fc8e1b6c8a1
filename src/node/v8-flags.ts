import { setFlagsFromString } from "node:v8";

/** That of Node 26. V8 may abort on a flag that is set at run time, so a later one is left as it is. */
const NEWEST_TESTED_V8 = 14;

/** For flags that only affect speed or memory. */
function tuneV8(flags: readonly string[]): void {
  // Bun reports a version of V8 without having it, and throws.
  if (process.versions.bun) return;
  if (parseInt(process.versions.v8) <= NEWEST_TESTED_V8) flags.forEach((flag) => setFlagsFromString(flag));
}

/**
 * V8 would optimise a function only once it has run for a while, which slows the first moves. Turning its baseline
 * compiler off instead (--no-liftoff) aborts Node 25 and 26.
 */
export function optimiseWasmAtOnce(): void {
  tuneV8(["--no-wasm-dynamic-tiering", "--no-wasm-lazy-compilation"]);
}

/** For long batches, in which V8 would keep enlarging each thread's young heap, though nearly all of it is garbage. */
export function keepYoungHeapsSmall(): void {
  const stopGrowth = (): void => tuneV8(["--semi-space-growth-factor=1"]);
  stopGrowth();
  // Setting up a worker's heap resets the flag, for every thread.
  process.on("worker", (worker) => worker.once("online", stopGrowth));
}
