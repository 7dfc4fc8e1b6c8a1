// Fits the network of assembly/search/tiny-network.ts.
import { gaussian, seededRandom } from "../../src/base/random.ts";

/** The first half add to the output, and the second half take from it. */
const NEURONS = 16;
const BATCH = 1024;

export interface Lesson {
  inputCount: number;
  samples: number;
  inputsOf(sample: number): ArrayLike<number>;
  /** The slope of the sample's loss by the network's output. */
  slopeAt(sample: number, output: number): number;
  steps: number;
  rate: number;
  decay: number;
}

export function sigmoid(value: number): number {
  return 1 / (1 + Math.exp(-value));
}

export class TinyNetwork {
  /** A neuron's weights, and its bias as that of an input which is always 1. */
  private readonly row: number;
  private readonly weights: Float64Array;
  private readonly inputs: Float64Array;
  /** Each input is centred and scaled, so that one rate suits all. */
  private readonly means: Float64Array;
  private readonly scales: Float64Array;
  /** The slope of the output by each neuron's sum. */
  private readonly slopes = new Float64Array(NEURONS);
  private readonly random = seededRandom(1);

  constructor(private readonly lesson: Lesson) {
    this.row = lesson.inputCount + 1;
    this.weights = Float64Array.from({ length: NEURONS * this.row }, () => 0.01 * gaussian(this.random));
    this.inputs = new Float64Array(this.row).fill(1);
    const drawn = Array.from({ length: 50_000 }, () => lesson.inputsOf(this.draw()));
    const meanOf = (term: (inputs: ArrayLike<number>) => number): number =>
      drawn.reduce((sum, inputs) => sum + term(inputs), 0) / drawn.length;
    this.means = Float64Array.from({ length: lesson.inputCount }, (_, at) => meanOf((inputs) => inputs[at]!));
    this.scales = this.means.map((mean, at) => 1 / (Math.sqrt(meanOf((inputs) => (inputs[at]! - mean) ** 2)) + 0.3));
    this.fit();
  }

  /** Leaves `inputs` and `slopes` as they are for this sample. */
  outputFor(raw: ArrayLike<number>): number {
    const { inputs, weights, slopes, row } = this;
    for (let at = 0; at < row - 1; at++) inputs[at] = (raw[at]! - this.means[at]!) * this.scales[at]!;
    let output = 0;
    for (let neuron = 0; neuron < NEURONS; neuron++) {
      let sum = 0;
      for (let at = 0; at < row; at++) sum += weights[neuron * row + at]! * inputs[at]!;
      slopes[neuron] = sum <= 0 ? 0 : neuron < NEURONS / 2 ? 1 : -1;
      output += slopes[neuron]! * sum;
    }
    return output;
  }

  /** The AssemblyScript that holds the weights. An output of 1 becomes `unit`. */
  source(name: string, unit: number): string {
    const { weights, row, means, scales } = this;
    const stored = (neuron: number, at: number): number => Math.round(weights[neuron * row + at]! * scales[at]! * unit);
    const bias = (neuron: number): number =>
      Math.round(
        means.reduce((sum, mean, at) => sum - mean * stored(neuron, at), weights[(neuron + 1) * row - 1]! * unit),
      );
    const neurons = Array.from({ length: NEURONS }, (_, neuron) => neuron);
    const byPair = Array.from({ length: means.length / 2 }, (_, pair) =>
      neurons.flatMap((neuron) => [stored(neuron, 2 * pair), stored(neuron, 2 * pair + 1)]),
    );
    return `export const ${name}_BIASES = memory.data<i32>([${neurons.map(bias).join(", ")}], 16);
export const ${name}_WEIGHTS = memory.data<i16>([${byPair.flat().join(", ")}], 64);`;
  }

  private draw(): number {
    return Math.floor(this.random() * this.lesson.samples);
  }

  private addGradient(sample: number, gradient: Float64Array): void {
    const { inputs, slopes, row, lesson } = this;
    const ofOutput = lesson.slopeAt(sample, this.outputFor(lesson.inputsOf(sample))) / BATCH;
    for (let neuron = 0; neuron < NEURONS; neuron++) {
      const slope = slopes[neuron]! * ofOutput;
      if (slope !== 0) for (let at = 0; at < row; at++) gradient[neuron * row + at]! += slope * inputs[at]!;
    }
  }

  /** Adam, on random batches. */
  private fit(): void {
    const { weights, lesson } = this;
    const means = new Float64Array(weights.length);
    const squares = new Float64Array(weights.length);
    for (let step = 1; step <= lesson.steps; step++) {
      const gradient = weights.map((weight) => weight * lesson.decay);
      for (let count = 0; count < BATCH; count++) this.addGradient(this.draw(), gradient);
      const rate = lesson.rate * (1 - step / lesson.steps) * Math.sqrt(1 - 0.995 ** step);
      gradient.forEach((slope, at) => {
        means[at]! += 0.1 * (slope - means[at]!);
        squares[at]! += 0.005 * (slope ** 2 - squares[at]!);
        weights[at]! -= (rate * means[at]!) / (Math.sqrt(squares[at]!) + 1e-9);
      });
    }
  }
}
