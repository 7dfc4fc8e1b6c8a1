// One thread's part of each training step: the slices that it owns. Threads meet once a step, to add up their shares
// of the outputs, and the result is the same for any number of them.
import type { Core } from "../../../wasm/core.ts";
import type { Address } from "../../../wasm/heap.ts";
import { instantiate, type Program } from "../../../wasm/wasm.ts";
import { OUTCOME_BYTES, type TrainExports } from "./kernels.ts";
import { Layout, ROW_BYTES } from "./layout.ts";
import type { Settings } from "./settings.ts";
import { WEIGHT_LIMITS } from "./weights.ts";

/** Addresses in the memory that the threads share. It can be posted to a worker. */
export interface MemoryPlan {
  state: Address;
  parents: Address;
  barrier: Address;
  /** By slice. */
  activations: Address[];
  /** Two sets, so that a fast thread can begin a step while a slow one still reads the last. So too for the batches. */
  partials: Address[];
  threads: { batches: Address[]; gradients: Address; outcomes: Address }[];
}

export function planMemory(core: Core, layout: Layout, batchSize: number, threads: number): MemoryPlan {
  const allocate = (count: number, bytes: number): Address[] =>
    Array.from({ length: count }, () => core.heap.allocate(bytes));
  const parents = core.heap.allocate(4 * layout.parents.length);
  new Uint32Array(core.memory.buffer, parents).set(layout.parents.map((row) => row * ROW_BYTES));
  return {
    state: core.heap.allocate(4 * layout.stateFloats),
    parents,
    barrier: core.heap.allocate(8),
    activations: allocate(layout.slices, 2 * batchSize * ROW_BYTES),
    partials: allocate(2, 4 * layout.slices * batchSize),
    threads: Array.from({ length: threads }, () => ({
      batches: allocate(2, (core.exports as TrainExports).batchBytes(batchSize)),
      gradients: core.heap.allocate(4 * layout.sliceFloats),
      outcomes: core.heap.allocate(batchSize * OUTCOME_BYTES),
    })),
  };
}

export interface Tally {
  samples: number;
  squaredError: number;
}

export class Stepper {
  readonly wasm: TrainExports;
  private readonly layout: Layout;
  private readonly slices: number[];
  private readonly barrier: Int32Array;
  private passes = 0;

  constructor(
    private readonly program: Program,
    private readonly plan: MemoryPlan,
    private readonly settings: Settings,
    private readonly thread: number,
  ) {
    this.wasm = instantiate(program) as TrainExports;
    this.layout = new Layout(settings.shape);
    this.slices = [...Array(this.layout.slices).keys()].filter((slice) => slice % plan.threads.length === thread);
    this.barrier = new Int32Array(program.memory.buffer, plan.barrier, 2);
  }

  /** Goes through `count` batches, which the threads take turns to make. It learns from those that have a rate. */
  run(count: number, makeBatch: (index: number) => Uint8Array, rates: number[]): Tally {
    const { threads } = this.plan;
    const tally = { samples: 0, squaredError: 0 };
    for (let first = 0, set = 0; first < count; first += threads.length, set ^= 1) {
      if (first + this.thread < count)
        new Uint8Array(this.program.memory.buffer).set(
          makeBatch(first + this.thread),
          threads[this.thread]!.batches[set],
        );
      this.meet();
      threads.slice(0, count - first).forEach(({ batches }, maker) => {
        const batch = batches[set]!;
        const rate = rates[first + maker];
        tally.samples += this.wasm.sampleCount(batch);
        tally.squaredError += this.forward(batch);
        if (rate !== undefined) this.learn(batch, rate);
      });
    }
    return tally;
  }

  /** Returns the sum of the squared errors. */
  forward(batch: Address): number {
    const { wasm, plan } = this;
    const partials = plan.partials[this.passes++ % 2]!;
    const stride = 4 * this.settings.batchSize;
    const forward = this.settings.shape.model === "linear" ? wasm.forwardLinear : wasm.forwardLayer;
    for (const slice of this.slices) {
      wasm.touchAll(this.weightsOf(slice), 4 * this.layout.sliceFloats);
      forward(batch, this.weightsOf(slice), plan.activations[slice]!, partials + slice * stride);
    }
    this.meet();
    return wasm.findErrors(batch, partials, this.layout.slices, stride, plan.threads[this.thread]!.outcomes);
  }

  /** Adds one slice's gradient to the thread's buffer. It needs `forward` and then `findGradients`. */
  backward(batch: Address, slice: number): void {
    const { gradients, outcomes } = this.plan.threads[this.thread]!;
    const backward = this.settings.shape.model === "linear" ? this.wasm.backwardLinear : this.wasm.backwardLayer;
    backward(batch, this.weightsOf(slice), this.plan.activations[slice]!, outcomes, gradients);
  }

  private learn(batch: Address, rate: number): void {
    const { wasm, plan, layout } = this;
    const { contrast, decay, shape } = this.settings;
    const { gradients, outcomes } = plan.threads[this.thread]!;
    const rows = layout.parents.length;
    wasm.findGradients(batch, contrast, outcomes);
    for (const slice of this.slices) {
      this.backward(batch, slice);
      wasm.gatherGradients(gradients, plan.parents, rows);
      wasm.stepAdam(
        this.weightsOf(slice),
        gradients,
        plan.parents,
        layout.innerRows,
        rows,
        rate,
        decay,
        WEIGHT_LIMITS[shape.model],
      );
    }
  }

  private weightsOf(slice: number): Address {
    return this.plan.state + slice * 3 * 4 * this.layout.sliceFloats;
  }

  /** Waits for all the threads. The barrier's words count arrivals and departures. */
  private meet(): void {
    const { barrier } = this;
    const departures = Atomics.load(barrier, 1);
    if (Atomics.add(barrier, 0, 1) < this.plan.threads.length - 1) {
      while (Atomics.load(barrier, 1) === departures) Atomics.wait(barrier, 1, departures);
      return;
    }
    Atomics.store(barrier, 0, 0);
    Atomics.add(barrier, 1, 1);
    Atomics.notify(barrier, 1);
  }
}
