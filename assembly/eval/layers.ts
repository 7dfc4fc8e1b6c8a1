// What the heads with hidden layers have in common: their weights, their scratch space, and their last two layers.
import { MAX_WIDTH } from "./network";
import { addProducts, PAIR_LIST_SLACK, sparseProduct } from "./sparse-layer";

/** Scratch space holds a layer's inputs, the list of their non-zero pairs, and its sums. */
export const LIST_AT: usize = MAX_WIDTH * 2;
export const SUMS_AT: usize = LIST_AT + MAX_WIDTH + PAIR_LIST_SLACK;
export const LAYER_WORKSPACE_BYTES: usize = SUMS_AT + 512;

// prettier-ignore
const EVERY_PAIR = memory.data<u16>([
  0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60,
  64, 68, 72, 76, 80, 84, 88, 92, 96, 100, 104, 108, 112, 116, 120, 124,
]);

/** One stack of three layers. Biases are i32, and the hidden layers' weights lie as sparse-layer.ts describes. */
@unmanaged
export class Layers {
  firstBiases!: usize;
  firstWeights!: usize;
  secondBiases!: usize;
  /** In blocks of 32 outputs. */
  secondWeights!: usize;
  outputBias!: i32;
  /** i16 for each output of the second layer. */
  outputWeights!: usize;
}

/** Eight sums, shifted and clamped to 0…127. @inline */
export function activateSums(sums: usize): v128 {
  const narrowed = i16x8.narrow_i32x4_s(i32x4.shr_s(v128.load(sums), 6), i32x4.shr_s(v128.load(sums, 16), 6));
  return i16x8.min_s(i16x8.max_s(narrowed, i16x8.splat(0)), i16x8.splat(127));
}

export function sumOfLanes(vector: v128): i32 {
  const halves = i32x4.add(vector, v128.shuffle<i32>(vector, vector, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

/** The second layer, from `inputCount` values at the start of `workspace`, and the output. @inline */
export function outputOfLayers(layers: Layers, inputCount: i32, secondSize: i32, workspace: usize): i32 {
  const sums = workspace + SUMS_AT;
  let total = i32x4.splat(0);
  for (let first = 0; first < secondSize; first += 32) {
    const weights = layers.secondWeights + first * inputCount * 2;
    const biases = layers.secondBiases + (first << 2);
    sparseProduct(32, workspace, EVERY_PAIR, EVERY_PAIR + inputCount, weights, biases, sums);
    const outputWeights = layers.outputWeights + (first << 1);
    total = addProducts(total, activateSums(sums), outputWeights, 0);
    total = addProducts(total, activateSums(sums + 32), outputWeights, 16);
    total = addProducts(total, activateSums(sums + 64), outputWeights, 32);
    total = addProducts(total, activateSums(sums + 96), outputWeights, 48);
  }
  return layers.outputBias + sumOfLanes(total);
}
