// The squared error of squashed values, and its gradient.
import { Batch, NO_PARENT } from "./batch";

/** The value of an output of 1, and the value that wins 73% of games. */
const VALUE_UNIT: f32 = 600;
/** The slope that is left where the sigmoid is flat. It keeps large values calibrated. */
const TAIL_SLOPE: f32 = 0.015;

export function valueUnit(): f32 {
  return VALUE_UNIT;
}

function sigmoid(output: f32): f32 {
  return 1 / (1 + Mathf.exp(-output));
}

export function winRate(value: f32): f32 {
  return sigmoid(value / VALUE_UNIT);
}

export function squash(value: f32): f32 {
  return winRate(value) + (TAIL_SLOPE * value) / VALUE_UNIT;
}

/** What is known of a sample after the forward pass. */
@unmanaged
export class Outcome {
  output!: f32;
  error!: f32;
  /** Of the loss, by the output. */
  gradient!: f32;
  slope!: f32;

  @inline static at(outcomes: usize, index: i32): Outcome {
    return changetype<Outcome>(outcomes + index * offsetof<Outcome>());
  }
}

/**
 * Adds up each sample's partial outputs, which lie `stride` bytes apart, and fills in `outcomes`.
 * Returns the sum of the squared errors.
 */
export function findErrors(batch: Batch, partials: usize, slices: i32, stride: usize, outcomes: usize): f64 {
  let sum: f64 = 0;
  for (let index = 0; index < batch.count; index++) {
    let output = batch.sample(index).offset;
    for (let slice = 0; slice < slices; slice++) output += load<f32>(partials + slice * stride + (index << 2));
    const rate = sigmoid(output);
    const outcome = Outcome.at(outcomes, index);
    outcome.output = output;
    outcome.error = rate + TAIL_SLOPE * output - batch.sample(index).target;
    outcome.slope = rate * (1 - rate) + TAIL_SLOPE;
    outcome.gradient = 0;
    sum += outcome.error * outcome.error;
  }
  return sum;
}

/**
 * The loss is Σ (error − contrast × the parent's error)², and is returned. Related positions share most of their
 * error. Discounting that share keeps it from counting once for each of them, and stresses what a move changes,
 * which is what a search compares.
 */
export function findGradients(batch: Batch, contrast: f32, outcomes: usize): f64 {
  let sum: f64 = 0;
  for (let index = batch.count - 1; index >= 0; index--) {
    const sample = batch.sample(index);
    const outcome = Outcome.at(outcomes, index);
    let residual = outcome.error;
    if (sample.parent != NO_PARENT) {
      const parent = Outcome.at(outcomes, sample.parent);
      const share = batch.sample(sample.parent).side == sample.side ? contrast : -contrast;
      residual -= share * parent.error;
      parent.gradient -= share * residual;
    }
    outcome.gradient = 2 * (outcome.gradient + residual) * outcome.slope;
    sum += residual * residual;
  }
  return sum;
}
