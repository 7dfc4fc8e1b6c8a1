// The head of YaneuraOu's classic networks. About half of the first layer's pairs of inputs are zero.
import { activateSums, Layers, LIST_AT, outputOfLayers, SUMS_AT } from "./layers";
import { Network } from "./network";
import { listNonZeroPairs, sparseProduct } from "./sparse-layer";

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
  const step = i16x8.splat(64);
  let base = i16x8.splat(<i16>offset);
  let target = inputs + offset;
  for (let source = accumulator; source < accumulator + bytes; source += 64, target += 64) {
    const a = clampVector(source, target, 0, ceiling);
    const b = clampVector(source, target, 16, ceiling);
    const c = clampVector(source, target, 32, ceiling);
    const d = clampVector(source, target, 48, ceiling);
    cursor = listNonZeroPairs(cursor, base, i16x8.add(base, i16x8.splat(32)), a, b, c, d);
    base = i16x8.add(base, step);
  }
  return cursor;
}

/** The network's raw output for the accumulators of the side to move and of its opponent. */
export function denseOutput(network: Network, own: usize, other: usize, workspace: usize): i32 {
  const layers = changetype<Layers>(network.stacks);
  const list = workspace + LIST_AT;
  const sums = workspace + SUMS_AT;
  const bytes = <usize>network.width * 2;
  const firstSize = network.firstSize;
  const listEnd = activate(other, bytes, workspace, bytes, activate(own, bytes, workspace, 0, list));
  sparseProduct(firstSize, workspace, list, listEnd, layers.firstWeights, layers.firstBiases, sums);
  for (let output = 0; output < firstSize; output += 8)
    v128.store(workspace + (output << 1), activateSums(sums + (output << 2)));
  return outputOfLayers(layers, firstSize, network.secondSize, workspace);
}
