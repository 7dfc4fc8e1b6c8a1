// The float passes of the linear model, whose "rows" are single weights. They take the arguments of layer.ts's.
import { Batch } from "./batch";
import { Outcome } from "./loss";

export function forwardLinear(batch: Batch, weights: usize, _activations: usize, partials: usize): void {
  memory.fill(partials, 0, batch.count << 2);
  for (let view = 0; view < 2; view++) {
    let sum: f32 = 0;
    for (let index = 0; index < batch.count; index++) {
      const sample = batch.sample(index);
      const rows = sample.rowsOf(view);
      if (rows.isComplete) sum = 0;
      for (let at = rows.start; at < rows.end; at += 4) {
        const weight = load<f32>(weights + load<u32>(batch.address + at));
        sum += rows.isComplete || (at - rows.start) % 8 == 0 ? weight : -weight;
      }
      const value = sum + load<f32>(weights + rows.outputRow);
      const partial = partials + (index << 2);
      store<f32>(partial, load<f32>(partial) + (sample.side == view ? value : -value));
    }
  }
}

function addTo(address: usize, amount: f32): void {
  store<f32>(address, load<f32>(address) + amount);
}

export function backwardLinear(
  batch: Batch,
  _weights: usize,
  _activations: usize,
  outcomes: usize,
  gradients: usize,
): void {
  for (let view = 0; view < 2; view++) {
    let sum: f32 = 0;
    for (let index = batch.count - 1; index >= 0; index--) {
      const sample = batch.sample(index);
      const rows = sample.rowsOf(view);
      const ofOutput = Outcome.at(outcomes, index).gradient;
      const gradient = sample.side == view ? ofOutput : -ofOutput;
      addTo(gradients + rows.outputRow, gradient);
      sum += gradient;
      for (let at = rows.start; at < rows.end; at += 4)
        addTo(gradients + load<u32>(batch.address + at), rows.isComplete || (at - rows.start) % 8 == 0 ? sum : -sum);
      if (rows.isComplete) sum = 0;
    }
  }
}
