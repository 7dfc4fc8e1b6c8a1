// The trainer on one thread, with its insides in reach. The benchmarks and the tests share it.
import { Board } from "../../src/wasm/board.ts";
import type { QuantisedNetwork } from "../../src/wasm/network/own-file.ts";
import { seededRandom } from "../../src/base/random.ts";
import { BatchMaker } from "../../src/tools/train/trainer/batch-maker.ts";
import { NO_PARENT, type TrainExports } from "../../src/tools/train/trainer/kernels.ts";
import { Layout } from "../../src/tools/train/trainer/layout.ts";
import { indexData } from "../../src/tools/train/trainer/runs.ts";
import type { Settings } from "../../src/tools/train/trainer/settings.ts";
import { type MemoryPlan, planMemory, Stepper } from "../../src/tools/train/trainer/stepper.ts";
import { quantise, initialise } from "../../src/tools/train/trainer/weights.ts";
import { loadCore } from "../../src/node/platform.ts";

export class FloatModel {
  readonly layout: Layout;
  readonly maker: BatchMaker;
  readonly stepper: Stepper;
  readonly plan: MemoryPlan;
  readonly state: Float32Array;
  private readonly core = loadCore("train");

  constructor(settings: Settings) {
    const { core } = this;
    this.layout = new Layout(settings.shape);
    this.maker = new BatchMaker(settings, indexData(new Board(core), settings.data, settings.holdOut, false));
    this.plan = planMemory(core, this.layout, settings.batchSize, 1);
    this.stepper = new Stepper(core, this.plan, settings, 0);
    this.state = this.floatsAt(this.plan.state, this.layout.stateFloats);
    initialise(this.layout, this.state, seededRandom(settings.seed));
  }

  floatsAt(address: number, count: number): Float32Array {
    return new Float32Array(this.core.memory.buffer, address, count);
  }

  /** Copies a batch to where the kernels read it, and returns its address. */
  place(batch: Uint8Array): number {
    const address = this.plan.threads[0]!.batches[0]!;
    this.core.bytes.set(batch, address);
    return address;
  }

  /** For the side to move, in the engine's units. */
  valueOf(board: Board): number {
    const { maker } = this;
    const wasm = maker.core.exports as TrainExports;
    wasm.clearBatch(maker.batch, 1);
    wasm.addSample(maker.batch, maker.board.setSetup(board.toSetup()).address, 0, 0, NO_PARENT);
    this.stepper.forward(this.place(maker.core.bytes.subarray(maker.batch, maker.batch + wasm.batchSize(maker.batch))));
    return this.floatsAt(this.plan.threads[0]!.outcomes, 1)[0]! * wasm.valueUnit();
  }

  quantised(): QuantisedNetwork {
    return quantise(this.layout, this.state, this.stepper.wasm.valueUnit());
  }
}
