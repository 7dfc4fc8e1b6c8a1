import type { Address } from "./heap.ts";
import type { SuspendExports } from "./wasm.ts";
import { SUSPENSION_BYTES } from "./workspace.ts";

const SLICE_MS = 8;

/**
 * Nothing can interrupt a wasm call on a thread without shared memory, so the single build unwinds its stack at a
 * checkpoint, lets events run, and rewinds. The search goes on as if nothing had happened.
 */
export class Suspender {
  private state: "running" | "unwinding" | "rewinding" = "running";
  private sliceEnd = Infinity;

  constructor(
    private readonly exports: Partial<SuspendExports>,
    private readonly memory: WebAssembly.Memory,
    private readonly buffer: Address,
  ) {}

  /** Runs `call` to its end, awaiting `pause` between slices. Without `pause`, or in the threaded build, it is one slice. */
  async run(call: () => void, pause?: () => Promise<void>): Promise<void> {
    if (!pause || !this.exports.asyncify_start_unwind) return call();
    try {
      for (;;) {
        this.sliceEnd = performance.now() + SLICE_MS;
        call();
        if (this.state !== "unwinding") return;
        this.exports.asyncify_stop_unwind?.();
        await pause();
        this.state = "rewinding";
        this.exports.asyncify_start_rewind?.(this.buffer);
      }
    } finally {
      this.sliceEnd = Infinity;
    }
  }

  /** Call first in the checkpoint. If true, the stack is unwinding and the checkpoint's answer is ignored. */
  interrupts(): boolean {
    if (this.state === "rewinding") {
      this.exports.asyncify_stop_rewind?.();
      this.state = "running";
    } else if (this.sliceEnd !== Infinity && performance.now() >= this.sliceEnd) {
      new Uint32Array(this.memory.buffer, this.buffer, 2).set([this.buffer + 16, this.buffer + SUSPENSION_BYTES]);
      this.exports.asyncify_start_unwind?.(this.buffer);
      this.state = "unwinding";
    }
    return this.state === "unwinding";
  }
}
