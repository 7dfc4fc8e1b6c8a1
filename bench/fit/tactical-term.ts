// Fits the network of assembly/eval/tactics/tactics.ts, one case at a time.
import { gaussian, type Random } from "../../src/base/random.ts";
import { AFTER_BEST_MOVE, type Cases, ROW_COUNT } from "./line-samples.ts";
import { sigmoid } from "./tiny-network.ts";

const NEURONS = 16;
/** What a neuron at 1 adds or takes, in VALUE_UNITs. */
const NEURON_WORTH = 0.5;
const STORED_UNIT = 256;
const LARGEST_WEIGHT = 127 / STORED_UNIT;
const DECAY = 0.0005;
/** A row that fewer cases have is rare. */
const COMMON_SHARE = 0.01;
/** Rare rows are most of the download and little of the value, so their weights are stored as multiples of this. */
const RARE_STEP = 5;

export class TacticalTerm {
  private readonly weights = new Float32Array(ROW_COUNT * NEURONS);
  /** Rare rows learn faster. */
  private readonly rowRates: Float32Array;
  /** The slope of the output by each neuron's sum. */
  private readonly slopes = new Float32Array(NEURONS);

  /** `shares` says of each row how often a case has it. */
  constructor(
    private readonly shares: Float32Array,
    random: Random,
  ) {
    this.rowRates = shares.map((share) => (share + 0.003) ** -0.375);
    // Rare rows start at 0, so that one which no case has adds nothing.
    this.weights.forEach((_, at) => (this.weights[at] = this.isCommon(at) ? 0.025 * gaussian(random) : 0));
  }

  /** Leaves `slopes` as they are for this case. */
  winRateFor({ starts, rows, values }: Cases, index: number): number {
    const { weights, slopes } = this;
    slopes.fill(0);
    for (let at = starts[index]!; at < starts[index + 1]!; at++) {
      const first = rows[at]! * NEURONS;
      for (let neuron = 0; neuron < NEURONS; neuron++) slopes[neuron]! += weights[first + neuron]!;
    }
    let value = values[index]!;
    for (let neuron = 0; neuron < NEURONS; neuron++) {
      const sum = Math.max(0, slopes[neuron]!);
      const worth = neuron < NEURONS / 2 ? NEURON_WORTH : -NEURON_WORTH;
      value += worth * sum * sum;
      slopes[neuron] = 2 * worth * sum;
    }
    return sigmoid(value);
  }

  learn(cases: Cases, index: number, rate: number): void {
    const { weights, slopes, rowRates } = this;
    const winRate = this.winRateFor(cases, index);
    // Lopsided positions count for more than the squared error would have it, so that endgames are learnt too.
    const slope = (winRate - cases.winRates[index]!) * Math.sqrt(winRate * (1 - winRate));
    for (let at = cases.starts[index]!; at < cases.starts[index + 1]!; at++) {
      const row = cases.rows[at]!;
      const step = rate * rowRates[row]!;
      for (let neuron = 0, place = row * NEURONS; neuron < NEURONS; neuron++, place++) {
        const weight = weights[place]! - step * (slope * slopes[neuron]! + DECAY * weights[place]!);
        weights[place] = weight > LARGEST_WEIGHT ? LARGEST_WEIGHT : weight < -LARGEST_WEIGHT ? -LARGEST_WEIGHT : weight;
      }
    }
  }

  get stored(): Int8Array {
    return Int8Array.from(this.weights.subarray(0, AFTER_BEST_MOVE * NEURONS), (weight, at) => {
      const step = this.isCommon(at) ? 1 : RARE_STEP;
      return step * Math.round((weight * STORED_UNIT) / step);
    });
  }

  private isCommon(place: number): boolean {
    return this.shares[Math.floor(place / NEURONS)]! > COMMON_SHARE;
  }
}
