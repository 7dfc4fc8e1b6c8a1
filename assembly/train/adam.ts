// Adam over one slice. Rows form a tree: a piece on a square in one king bucket, that piece and square in any bucket,
// that piece anywhere. An inner row learns from all the rows below it and moves them with it, so rare features start
// from what common ones have taught. Only leaves take part in the forward pass.
import { SLICE_ROW_BYTES } from "./layer";

const MOMENTUM: f32 = 0.9;
/** With this pair of rates the first step already has its right size, so no bias correction is needed. */
const VARIANCE_MEMORY: f32 = 0.99;
/** Added to each squared gradient: it damps steps on rounding noise, and keeps the variance above zero. */
const VARIANCE_FLOOR: f32 = 1e-11;

/** @inline */
function isTouched(gradients: usize): bool {
  const low = v128.or(
    v128.or(v128.load(gradients), v128.load(gradients, 16)),
    v128.or(v128.load(gradients, 32), v128.load(gradients, 48)),
  );
  const high = v128.or(
    v128.or(v128.load(gradients, 64), v128.load(gradients, 80)),
    v128.or(v128.load(gradients, 96), v128.load(gradients, 112)),
  );
  return v128.any_true(v128.or(low, high));
}

/** `parents` has the byte offset of each row's parent, which comes before it. Row 0 is the root, and stays zero. */
export function gatherGradients(gradients: usize, parents: usize, rowCount: i32): void {
  for (let row = rowCount - 1; row > 0; row--) {
    const own = gradients + row * SLICE_ROW_BYTES;
    const parent = load<u32>(parents + (row << 2));
    if (parent == 0 || !isTouched(own)) continue;
    for (let at: usize = 0, target = gradients + parent; at < SLICE_ROW_BYTES; at += 32) {
      v128.store(target + at, f32x4.add(v128.load(target + at), v128.load(own + at)));
      v128.store(target + at, f32x4.add(v128.load(target + at, 16), v128.load(own + at, 16)), 16);
    }
  }
}

/**
 * Takes one step and clears `gradients`. The two moments lie one and two slices after `weights`; rows without a
 * gradient keep theirs. `decay` pulls a row toward its parent.
 */
export function stepAdam(
  weights: usize,
  gradients: usize,
  parents: usize,
  innerRows: i32,
  rowCount: i32,
  rate: f32,
  decay: f32,
  limit: f32,
): void {
  const sliceBytes = rowCount * SLICE_ROW_BYTES;
  const momentum = f32x4.splat(MOMENTUM);
  const memoryOfVariance = f32x4.splat(VARIANCE_MEMORY);
  const floor = f32x4.splat(VARIANCE_FLOOR);
  // The moments are kept as plain decaying sums; their usual factors are folded into the rate.
  const stride = f32x4.splat((-rate * (1 - MOMENTUM)) / Mathf.sqrt(1 - VARIANCE_MEMORY));
  const pull = f32x4.splat(rate * decay);
  const highest = f32x4.splat(limit);
  const lowest = f32x4.splat(-limit);
  for (let row = 1; row < rowCount; row++) {
    let weight = weights + row * SLICE_ROW_BYTES;
    let gradient = gradients + row * SLICE_ROW_BYTES;
    // A finished inner row leaves its whole step in place of its gradient.
    let inherited = gradients + load<u32>(parents + (row << 2));
    const end = weight + SLICE_ROW_BYTES;
    if (!isTouched(gradient)) {
      for (; weight < end; weight += 16, gradient += 16, inherited += 16) {
        v128.store(weight, f32x4.add(v128.load(weight), v128.load(inherited)));
        if (row < innerRows) v128.store(gradient, v128.load(inherited));
      }
      continue;
    }
    const kept = i32x4.splat(row < innerRows ? -1 : 0);
    for (; weight < end; weight += 16, gradient += 16, inherited += 16) {
      const slope = v128.load(gradient);
      const mean = f32x4.add(f32x4.mul(v128.load(weight + sliceBytes), momentum), slope);
      const square = f32x4.add(f32x4.mul(slope, slope), floor);
      const variance = f32x4.add(f32x4.mul(v128.load(weight + 2 * sliceBytes), memoryOfVariance), square);
      v128.store(weight + sliceBytes, mean);
      v128.store(weight + 2 * sliceBytes, variance);

      const before = v128.load(weight);
      const gap = f32x4.sub(v128.load(inherited - gradients + weights), before);
      const own = f32x4.add(f32x4.div(f32x4.mul(mean, stride), f32x4.sqrt(variance)), f32x4.mul(gap, pull));
      const moved = f32x4.add(before, f32x4.add(own, v128.load(inherited)));
      const after = f32x4.pmin(f32x4.pmax(moved, lowest), highest);
      v128.store(weight, after);
      v128.store(gradient, v128.and(f32x4.sub(after, before), kept));
    }
  }
  memory.fill(gradients, 0, innerRows * SLICE_ROW_BYTES);
}
