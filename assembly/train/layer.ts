// The float passes of the one-layer network, over one slice: 32 of its neurons, for every row. A slice fits the
// cache, its sums fit the registers, and threads that take different slices share nothing.
import { Batch } from "./batch";
import { Outcome } from "./loss";

export const SLICE_ROW_BYTES: usize = 128;

/** Stores the activations of four neurons, and returns their terms of the output. @inline */
function activate(sums: v128, activations: usize, weights: v128, zero: v128, one: v128): v128 {
  const clipped = f32x4.pmin(f32x4.pmax(sums, zero), one);
  v128.store(activations, clipped);
  return f32x4.mul(f32x4.mul(clipped, clipped), weights);
}

function forwardView(batch: Batch, view: i32, weights: usize, activations: usize, partials: usize): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  let s0 = zero,
    s1 = zero,
    s2 = zero,
    s3 = zero,
    s4 = zero,
    s5 = zero,
    s6 = zero,
    s7 = zero;
  for (let index = 0, count = batch.count; index < count; index++, activations += SLICE_ROW_BYTES, partials += 4) {
    const rows = batch.sample(index).rowsOf(view);
    const end = batch.address + rows.end;
    if (rows.isComplete) {
      s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = zero;
      for (let cursor = batch.address + rows.start; cursor < end; cursor += 4) {
        const row = weights + load<u32>(cursor);
        s0 = f32x4.add(s0, v128.load(row));
        s1 = f32x4.add(s1, v128.load(row, 16));
        s2 = f32x4.add(s2, v128.load(row, 32));
        s3 = f32x4.add(s3, v128.load(row, 48));
        s4 = f32x4.add(s4, v128.load(row, 64));
        s5 = f32x4.add(s5, v128.load(row, 80));
        s6 = f32x4.add(s6, v128.load(row, 96));
        s7 = f32x4.add(s7, v128.load(row, 112));
      }
    } else {
      for (let cursor = batch.address + rows.start; cursor < end; cursor += 8) {
        const arrived = weights + load<u32>(cursor);
        const left = weights + load<u32>(cursor, 4);
        s0 = f32x4.sub(f32x4.add(s0, v128.load(arrived)), v128.load(left));
        s1 = f32x4.sub(f32x4.add(s1, v128.load(arrived, 16)), v128.load(left, 16));
        s2 = f32x4.sub(f32x4.add(s2, v128.load(arrived, 32)), v128.load(left, 32));
        s3 = f32x4.sub(f32x4.add(s3, v128.load(arrived, 48)), v128.load(left, 48));
        s4 = f32x4.sub(f32x4.add(s4, v128.load(arrived, 64)), v128.load(left, 64));
        s5 = f32x4.sub(f32x4.add(s5, v128.load(arrived, 80)), v128.load(left, 80));
        s6 = f32x4.sub(f32x4.add(s6, v128.load(arrived, 96)), v128.load(left, 96));
        s7 = f32x4.sub(f32x4.add(s7, v128.load(arrived, 112)), v128.load(left, 112));
      }
    }
    const output = weights + rows.outputRow;
    let sum = activate(s0, activations, v128.load(output), zero, one);
    sum = f32x4.add(sum, activate(s1, activations + 16, v128.load(output, 16), zero, one));
    sum = f32x4.add(sum, activate(s2, activations + 32, v128.load(output, 32), zero, one));
    sum = f32x4.add(sum, activate(s3, activations + 48, v128.load(output, 48), zero, one));
    sum = f32x4.add(sum, activate(s4, activations + 64, v128.load(output, 64), zero, one));
    sum = f32x4.add(sum, activate(s5, activations + 80, v128.load(output, 80), zero, one));
    sum = f32x4.add(sum, activate(s6, activations + 96, v128.load(output, 96), zero, one));
    sum = f32x4.add(sum, activate(s7, activations + 112, v128.load(output, 112), zero, one));
    sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
    const earlier: f32 = view == 0 ? 0 : load<f32>(partials);
    store<f32>(partials, earlier + f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1));
  }
}

/** Writes the slice's share of each sample's output to `partials`. `activations` takes two rows for each sample. */
export function forwardLayer(batch: Batch, weights: usize, activations: usize, partials: usize): void {
  forwardView(batch, 0, weights, activations, partials);
  forwardView(batch, 1, weights, activations + batch.count * SLICE_ROW_BYTES, partials);
}

/** Adds to the gradient of four output weights, and returns that of their neurons' sums. @inline */
function backThrough(activation: v128, weights: v128, gradients: usize, ofOutput: v128, one: v128): v128 {
  const scaled = f32x4.mul(activation, ofOutput);
  v128.store(gradients, f32x4.add(v128.load(gradients), f32x4.mul(scaled, activation)));
  return v128.and(f32x4.mul(f32x4.add(scaled, scaled), weights), f32x4.lt(activation, one));
}

/** @inline */
function addToRow(row: usize, g0: v128, g1: v128, g2: v128, g3: v128, g4: v128, g5: v128, g6: v128, g7: v128): void {
  v128.store(row, f32x4.add(v128.load(row), g0));
  v128.store(row, f32x4.add(v128.load(row, 16), g1), 16);
  v128.store(row, f32x4.add(v128.load(row, 32), g2), 32);
  v128.store(row, f32x4.add(v128.load(row, 48), g3), 48);
  v128.store(row, f32x4.add(v128.load(row, 64), g4), 64);
  v128.store(row, f32x4.add(v128.load(row, 80), g5), 80);
  v128.store(row, f32x4.add(v128.load(row, 96), g6), 96);
  v128.store(row, f32x4.add(v128.load(row, 112), g7), 112);
}

/** A row that arrives stays for the rest of its chain, so it gets the sum of all the later samples' gradients. */
function backwardView(
  batch: Batch,
  view: i32,
  weights: usize,
  activations: usize,
  outcomes: usize,
  gradients: usize,
): void {
  const one = f32x4.splat(1);
  let g0 = f32x4.splat(0),
    g1 = f32x4.splat(0),
    g2 = f32x4.splat(0),
    g3 = f32x4.splat(0),
    g4 = f32x4.splat(0),
    g5 = f32x4.splat(0),
    g6 = f32x4.splat(0),
    g7 = f32x4.splat(0);
  for (let index = batch.count - 1; index >= 0; index--) {
    const rows = batch.sample(index).rowsOf(view);
    const active = activations + index * SLICE_ROW_BYTES;
    const output = weights + rows.outputRow;
    const target = gradients + rows.outputRow;
    const ofOutput = f32x4.splat(Outcome.at(outcomes, index).gradient);
    g0 = f32x4.add(g0, backThrough(v128.load(active), v128.load(output), target, ofOutput, one));
    g1 = f32x4.add(g1, backThrough(v128.load(active, 16), v128.load(output, 16), target + 16, ofOutput, one));
    g2 = f32x4.add(g2, backThrough(v128.load(active, 32), v128.load(output, 32), target + 32, ofOutput, one));
    g3 = f32x4.add(g3, backThrough(v128.load(active, 48), v128.load(output, 48), target + 48, ofOutput, one));
    g4 = f32x4.add(g4, backThrough(v128.load(active, 64), v128.load(output, 64), target + 64, ofOutput, one));
    g5 = f32x4.add(g5, backThrough(v128.load(active, 80), v128.load(output, 80), target + 80, ofOutput, one));
    g6 = f32x4.add(g6, backThrough(v128.load(active, 96), v128.load(output, 96), target + 96, ofOutput, one));
    g7 = f32x4.add(g7, backThrough(v128.load(active, 112), v128.load(output, 112), target + 112, ofOutput, one));

    const end = batch.address + rows.end;
    if (rows.isComplete) {
      for (let cursor = batch.address + rows.start; cursor < end; cursor += 4)
        addToRow(gradients + load<u32>(cursor), g0, g1, g2, g3, g4, g5, g6, g7);
      g0 = g1 = g2 = g3 = g4 = g5 = g6 = g7 = f32x4.splat(0);
      continue;
    }
    for (let cursor = batch.address + rows.start; cursor < end; cursor += 8) {
      addToRow(gradients + load<u32>(cursor), g0, g1, g2, g3, g4, g5, g6, g7);
      const left = gradients + load<u32>(cursor, 4);
      v128.store(left, f32x4.sub(v128.load(left), g0));
      v128.store(left, f32x4.sub(v128.load(left, 16), g1), 16);
      v128.store(left, f32x4.sub(v128.load(left, 32), g2), 32);
      v128.store(left, f32x4.sub(v128.load(left, 48), g3), 48);
      v128.store(left, f32x4.sub(v128.load(left, 64), g4), 64);
      v128.store(left, f32x4.sub(v128.load(left, 80), g5), 80);
      v128.store(left, f32x4.sub(v128.load(left, 96), g6), 96);
      v128.store(left, f32x4.sub(v128.load(left, 112), g7), 112);
    }
  }
}

/** Adds the batch's gradient to `gradients`, which is laid out like the slice. */
export function backwardLayer(
  batch: Batch,
  weights: usize,
  activations: usize,
  outcomes: usize,
  gradients: usize,
): void {
  backwardView(batch, 0, weights, activations, outcomes, gradients);
  backwardView(batch, 1, weights, activations + batch.count * SLICE_ROW_BYTES, outcomes, gradients);
}
