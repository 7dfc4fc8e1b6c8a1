// Fits the tactical term to what searches found beyond the built-in network, and prints assembly/eval/tactics-weights.ts:
// node dist/dev/fit-tactics.js GAME_FILE…
import { gaussian, seededRandom } from "../src/base/random.ts";
import { INPUTS, readSamples, type Samples, sigmoid, VALUE_UNIT } from "./tactics/samples.ts";

/** The first half add to the value, and the second half take from it. */
const NEURONS = 16;
/** A neuron's weights, and its bias as that of an input which is always 1. */
const ROW = INPUTS + 1;
const STORED_UNIT = 16 * VALUE_UNIT;
const STEPS = 12_000;
const BATCH = 1024;
const RATE = 0.002;
const DECAY = 2e-5;
const HELD_OUT_EVERY = 10;

const games = [...readSamples(process.argv.slice(2))].filter(({ values }) => values.length > 0);
const random = seededRandom(1);

/** Each input is centred and scaled, so that one rate suits all. */
function spreadOf(input: number): { mean: number; scale: number } {
  const column = games.slice(0, 2000).flatMap(({ inputs }) => [...inputs.filter((_, at) => at % INPUTS === input)]);
  const mean = column.reduce((sum, value) => sum + value) / column.length;
  const variance = column.reduce((sum, value) => sum + (value - mean) ** 2, 0) / column.length;
  return { mean, scale: 1 / (Math.sqrt(variance) + 0.3) };
}

const spreads = Array.from({ length: INPUTS }, (_, input) => spreadOf(input));
const weights = Float64Array.from({ length: NEURONS * ROW }, () => 0.01 * gaussian(random));
const inputs = new Float64Array(ROW).fill(1);
/** The slope of the output by each neuron's sum. */
const slopes = new Float64Array(NEURONS);

/** Leaves `inputs` and `slopes` as they are for this sample. */
function winRateOf(game: Samples, index: number): number {
  spreads.forEach(({ mean, scale }, input) => (inputs[input] = (game.inputs[index * INPUTS + input]! - mean) * scale));
  let value = game.values[index]!;
  for (let neuron = 0; neuron < NEURONS; neuron++) {
    let sum = 0;
    for (let input = 0; input < ROW; input++) sum += weights[neuron * ROW + input]! * inputs[input]!;
    slopes[neuron] = sum <= 0 ? 0 : neuron < NEURONS / 2 ? 1 : -1;
    value += slopes[neuron]! * sum;
  }
  return sigmoid(value);
}

/** Errors count for more in lopsided positions than the squared error would have it, so that endgames are learnt too. */
function addGradient(game: Samples, index: number, gradient: Float64Array): void {
  const rate = winRateOf(game, index);
  const error = ((rate - game.winRates[index]!) * Math.sqrt(rate * (1 - rate))) / BATCH;
  slopes.forEach((slope, neuron) => {
    if (slope === 0) return;
    for (let input = 0; input < ROW; input++) gradient[neuron * ROW + input]! += slope * error * inputs[input]!;
  });
}

/** Adam, on random batches. */
function fit(training: Samples[]): void {
  const means = new Float64Array(weights.length);
  const squares = new Float64Array(weights.length);
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight) => weight * DECAY);
    for (let count = 0; count < BATCH; count++) {
      const game = training[Math.floor(random() * training.length)]!;
      addGradient(game, Math.floor(random() * game.values.length), gradient);
    }
    const rate = RATE * (1 - step / STEPS) * Math.sqrt(1 - 0.995 ** step);
    gradient.forEach((slope, at) => {
      means[at]! += 0.1 * (slope - means[at]!);
      squares[at]! += 0.005 * (slope ** 2 - squares[at]!);
      weights[at]! -= (rate * means[at]!) / (Math.sqrt(squares[at]!) + 1e-9);
    });
  }
}

function percentExplained(tested: Samples[]): string {
  let before = 0;
  let after = 0;
  for (const game of tested) {
    game.winRates.forEach((target, index) => {
      before += (sigmoid(game.values[index]!) - target) ** 2;
      after += (winRateOf(game, index) - target) ** 2;
    });
  }
  return (100 * (1 - after / before)).toFixed(1);
}

function storedWeight(neuron: number, input: number): number {
  return Math.round(weights[neuron * ROW + input]! * spreads[input]!.scale * STORED_UNIT);
}

function storedBias(neuron: number): number {
  const centring = spreads.reduce((sum, { mean }, input) => sum + mean * storedWeight(neuron, input), 0);
  return Math.round(weights[neuron * ROW + INPUTS]! * STORED_UNIT - centring);
}

const heldOut = games.filter((_, index) => index % HELD_OUT_EVERY === 0);
fit(games.filter((_, index) => index % HELD_OUT_EVERY !== 0));
console.error(`${games.length} games. The squared error on the held-out ones falls by ${percentExplained(heldOut)}%`);

const neurons = Array.from({ length: NEURONS }, (_, neuron) => neuron);
const byPair = Array.from({ length: INPUTS / 2 }, (_, pair) =>
  neurons.flatMap((neuron) => [storedWeight(neuron, 2 * pair), storedWeight(neuron, 2 * pair + 1)]),
);
console.log(`// Printed by bench/fit-tactics.ts. The weights lie as sparse-layer.ts describes.
export const TACTICS_BIASES = memory.data<i32>([${neurons.map(storedBias).join(", ")}], 16);
export const TACTICS_WEIGHTS = memory.data<i16>([${byPair.flat().join(", ")}], 64);`);
