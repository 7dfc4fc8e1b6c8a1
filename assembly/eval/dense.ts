// The dense layers of YaneuraOu's networks. Weights are widened to 16 bits and stored by pairs of inputs,
// [pair][output][2], so that one dot instruction serves four outputs and a pair of zeros can be skipped whole.
// About half of the first layer's pairs are zero.
import { MAX_WIDTH, Network } from "./network";

/** For each byte, the byte offsets (4 per pair) of its set bits, as eight u16. */
const SET_BIT_OFFSETS = memory.data(256 * 16, 64);

const INPUT_BYTES: usize = 2 * MAX_WIDTH * 2;
const PAIR_LIST_BYTES: usize = MAX_WIDTH * 2 + 64;
const SUM_BYTES: usize = 512;
export const DENSE_WORKSPACE_BYTES = INPUT_BYTES + PAIR_LIST_BYTES + SUM_BYTES;

export function initDenseTables(): void {
  for (let byte = 0; byte < 256; byte++) {
    let cursor = SET_BIT_OFFSETS + (byte << 4);
    for (let bits = byte; bits != 0; bits &= bits - 1, cursor += 2) store<u16>(cursor, ctz(bits) << 2);
  }
}

/** Lists the set bits of `byte` as pair offsets from `base`. @inline */
function listPairs(cursor: usize, byte: i32, base: v128): usize {
  v128.store(cursor, i16x8.add(base, v128.load(byte << 4, SET_BIT_OFFSETS)));
  return cursor + (popcnt(byte) << 1);
}

/** Clamps one vector to 0…`ceiling` and stores it. @inline */
function clampVector(source: usize, target: usize, at: usize, ceiling: v128): v128 {
  const clamped = i16x8.min_s(i16x8.max_s(v128.load(source + at), i16x8.splat(0)), ceiling);
  v128.store(target + at, clamped);
  return clamped;
}

/**
 * Clamps `bytes` of an accumulator to 0…127 into `inputs` + `offset`, and appends the offsets of the non-zero pairs
 * to the list at `cursor`. Returns the list's end.
 */
export function activate(accumulator: usize, bytes: usize, inputs: usize, offset: usize, cursor: usize): usize {
  const ceiling = i16x8.splat(127);
  const eightPairs = i16x8.splat(32);
  let base = i16x8.splat(<i16>offset);
  let target = inputs + offset;
  for (let source = accumulator; source < accumulator + bytes; source += 64, target += 64) {
    // Narrowing saturates, so each pair becomes one byte that is zero only if both values are.
    const low = i16x8.narrow_i32x4_s(clampVector(source, target, 0, ceiling), clampVector(source, target, 16, ceiling));
    const high = i16x8.narrow_i32x4_s(
      clampVector(source, target, 32, ceiling),
      clampVector(source, target, 48, ceiling),
    );
    const nonZero = i8x16.bitmask(i8x16.gt_s(i8x16.narrow_i16x8_s(low, high), i8x16.splat(0)));
    cursor = listPairs(cursor, nonZero & 255, base);
    base = i16x8.add(base, eightPairs);
    cursor = listPairs(cursor, nonZero >> 8, base);
    base = i16x8.add(base, eightPairs);
  }
  return cursor;
}

/** @inline */
function addProducts(sums: v128, pair: v128, weights: usize, at: usize): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(pair, v128.load(weights + at)));
}

/** `outputs` is 8, 16 or 32, and constant at each call. @inline */
function sparseProductOf(
  outputs: i32,
  inputs: usize,
  list: usize,
  listEnd: usize,
  weights: usize,
  biases: usize,
  sums: usize,
): void {
  let s0 = v128.load(biases);
  let s1 = v128.load(biases, 16);
  let s2 = v128.load(biases, 32);
  let s3 = v128.load(biases, 48);
  let s4 = v128.load(biases, 64);
  let s5 = v128.load(biases, 80);
  let s6 = v128.load(biases, 96);
  let s7 = v128.load(biases, 112);
  for (let cursor = list; cursor < listEnd; cursor += 2) {
    const offset = <usize>load<u16>(cursor);
    const pair = v128.load32_splat(inputs + offset);
    const column = weights + offset * outputs;
    s0 = addProducts(s0, pair, column, 0);
    s1 = addProducts(s1, pair, column, 16);
    if (outputs == 8) continue;
    s2 = addProducts(s2, pair, column, 32);
    s3 = addProducts(s3, pair, column, 48);
    if (outputs == 16) continue;
    // V8 issues every load of a pass before any arithmetic, runs out of registers, and keeps sums in memory.
    // These stores make it finish the first half before it loads the second.
    v128.store(sums, s0);
    v128.store(sums, s1, 16);
    v128.store(sums, s2, 32);
    s4 = addProducts(s4, pair, column, 64);
    s5 = addProducts(s5, pair, column, 80);
    s6 = addProducts(s6, pair, column, 96);
    s7 = addProducts(s7, pair, column, 112);
  }
  v128.store(sums, s0);
  v128.store(sums, s1, 16);
  v128.store(sums, s2, 32);
  v128.store(sums, s3, 48);
  v128.store(sums, s4, 64);
  v128.store(sums, s5, 80);
  v128.store(sums, s6, 96);
  v128.store(sums, s7, 112);
}

/** sums = biases + weights × the listed pairs of inputs. Reads 32 biases and writes 32 sums whatever `outputs` is. */
export function sparseProduct(
  outputs: i32,
  inputs: usize,
  list: usize,
  listEnd: usize,
  weights: usize,
  biases: usize,
  sums: usize,
): void {
  if (outputs == 32) sparseProductOf(32, inputs, list, listEnd, weights, biases, sums);
  else if (outputs == 16) sparseProductOf(16, inputs, list, listEnd, weights, biases, sums);
  else sparseProductOf(8, inputs, list, listEnd, weights, biases, sums);
}

/** Eight sums, shifted and clamped to 0…127. @inline */
function activateSums(sums: usize): v128 {
  const narrowed = i16x8.narrow_i32x4_s(i32x4.shr_s(v128.load(sums), 6), i32x4.shr_s(v128.load(sums, 16), 6));
  return i16x8.min_s(i16x8.max_s(narrowed, i16x8.splat(0)), i16x8.splat(127));
}

export function sumOfLanes(vector: v128): i32 {
  const halves = i32x4.add(vector, v128.shuffle<i32>(vector, vector, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

/** The network's raw output for the accumulators of the side to move and of its opponent. */
export function denseOutput(network: Network, own: usize, other: usize, workspace: usize): i32 {
  const inputs = workspace;
  const list = inputs + INPUT_BYTES;
  const sums = list + PAIR_LIST_BYTES;
  const bytes = <usize>network.width * 2;
  const firstSize = network.firstSize;
  let listEnd = activate(other, bytes, inputs, bytes, activate(own, bytes, inputs, 0, list));
  sparseProduct(firstSize, inputs, list, listEnd, network.firstWeights, network.firstBiases, sums);

  for (let output = 0; output < firstSize; output += 8)
    v128.store(inputs + (output << 1), activateSums(sums + (output << 2)));
  listPairs(listPairs(list, 255, i16x8.splat(0)), 255, i16x8.splat(32));
  listEnd = list + firstSize;

  // The second layer is stored in blocks of 32 outputs.
  let total = i32x4.splat(0);
  for (let first = 0; first < network.secondSize; first += 32) {
    const weights = network.secondWeights + first * firstSize * 2;
    sparseProduct(32, inputs, list, listEnd, weights, network.secondBiases + (first << 2), sums);
    const outputWeights = network.outputWeights + (first << 1);
    total = addProducts(total, activateSums(sums), outputWeights, 0);
    total = addProducts(total, activateSums(sums + 32), outputWeights, 16);
    total = addProducts(total, activateSums(sums + 64), outputWeights, 32);
    total = addProducts(total, activateSums(sums + 96), outputWeights, 48);
  }
  return network.outputBias + sumOfLanes(total);
}
