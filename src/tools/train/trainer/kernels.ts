import type { Address } from "../../../wasm/heap.ts";
import type { CoreExports } from "../../../wasm/wasm.ts";

export const NO_PARENT = -1;
/** The bytes of an Outcome in assembly/train/loss.ts. Its first field is the output. */
export const OUTCOME_BYTES = 16;

type Forward = (batch: Address, weights: Address, activations: Address, partials: Address) => void;
type Backward = (batch: Address, weights: Address, activations: Address, outcomes: Address, gradients: Address) => void;

/** assembly/train/index.ts */
export interface TrainExports extends CoreExports {
  MAX_LINE_PLIES: { value: number };
  batchBytes(capacity: number): number;
  clearBatch(batch: Address, capacity: number): void;
  batchSize(batch: Address): number;
  sampleCount(batch: Address): number;
  useRowMap(network: Address): void;
  addSample(batch: Address, position: Address, score: number, resultShift: number, parent: number): number;
  allowForTactics(batch: Address, sample: number, position: Address): void;
  teacherBytes(): number;
  useTeacherMemory(block: Address): void;
  addTeacher(network: Address): void;
  sampleLine(batch: Address, position: Address, plies: number, tries: number, marchers: number, seed: number): void;
  touchAll(address: Address, bytes: number): void;
  valueUnit(): number;
  winRate(value: number): number;
  forwardLayer: Forward;
  backwardLayer: Backward;
  forwardLinear: Forward;
  backwardLinear: Backward;
  findErrors(batch: Address, partials: Address, slices: number, stride: number, outcomes: Address): number;
  findGradients(batch: Address, contrast: number, outcomes: Address): number;
  gatherGradients(gradients: Address, parents: Address, rowCount: number): void;
  stepAdam(
    weights: Address,
    gradients: Address,
    parents: Address,
    innerRows: number,
    rowCount: number,
    rate: number,
    decay: number,
    limit: number,
  ): void;
}
