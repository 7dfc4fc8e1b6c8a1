// Simultaneous perturbation stochastic approximation (Spall), with one pair of games as one step.
import { seededRandom } from "../../base/random.ts";

export interface TunedParameter {
  name: string;
  start: number;
  min: number;
  max: number;
  /** How far each side is moved from the current value, at the end of the run. */
  step: number;
}

export interface SpsaPlan {
  parameters: TunedParameter[];
  pairs: number;
  /** At the end of the run, one net win moves a value by `rate` × `step`. */
  rate: number;
  seed: number;
}

/** Two sets of whole values on opposite sides of the current ones. */
export interface Probe {
  plus: number[];
  minus: number[];
  /** How far each value moves for one net win of `plus`. */
  gains: number[];
}

const STEP_DECAY = 0.101;
const RATE_DECAY = 0.602;
/** The share of the run by which the rate's decay is delayed, so that the first steps are not wild. */
const STABILITY = 0.1;

function within({ min, max }: TunedParameter, value: number): number {
  return Math.max(min, Math.min(max, value));
}

export function probeFor({ parameters, pairs, rate, seed }: SpsaPlan, values: readonly number[], pair: number): Probe {
  const random = seededRandom(seed, pair);
  const stepScale = (pairs / (pair + 1)) ** STEP_DECAY;
  const rateScale = (((1 + STABILITY) * pairs) / (STABILITY * pairs + pair + 1)) ** RATE_DECAY;
  const probe: Probe = { plus: [], minus: [], gains: [] };
  parameters.forEach((parameter, index) => {
    const step = random() < 0.5 ? -parameter.step : parameter.step;
    // Rounding at random keeps the mean, so that a value can move by less than one at a time.
    const rounded = values[index]! + random();
    probe.plus.push(within(parameter, Math.floor(rounded + step * stepScale)));
    probe.minus.push(within(parameter, Math.floor(rounded - step * stepScale)));
    probe.gains.push((rate * rateScale * step) / stepScale);
  });
  return probe;
}

/** `netWins` is the wins of `plus` less its losses. */
export function stepValues(
  { parameters }: SpsaPlan,
  values: readonly number[],
  probe: Probe,
  netWins: number,
): number[] {
  return parameters.map((parameter, index) =>
    within(parameter, Math.round((values[index]! + probe.gains[index]! * netWins) * 1e6) / 1e6),
  );
}
