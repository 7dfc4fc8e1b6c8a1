// The learning rate and the end of a run. Both follow from the epochs so far, so a checkpoint needs nothing else.
import type { Settings } from "./settings.ts";

export interface Epoch {
  /** Trained on in this epoch. */
  samples: number;
  /** At the epoch's last step. */
  rate: number;
  /** Mean squared errors of the win rate. */
  trainingLoss: number;
  validationLoss: number;
}

const MAX_WARM_UP_STEPS = 200;

/** For each epoch, how many have passed since the best validation loss up to then. */
function staleness(history: Epoch[]): number[] {
  let best = 0;
  return history.map(({ validationLoss }, epoch) => {
    if (validationLoss < history[best]!.validationLoss) best = epoch;
    return epoch - best;
  });
}

export function isBestSoFar(history: Epoch[]): boolean {
  return staleness(history).at(-1) === 0;
}

export function isFinished({ epochs, earlyStop }: Settings, history: Epoch[]): boolean {
  return history.length >= epochs || (earlyStop > 0 && (staleness(history).at(-1) ?? 0) >= earlyStop);
}

/** Returns the rate of each step, counted from the run's start, for the epoch after `history`. */
export function scheduleAfter(settings: Settings, history: Epoch[], stepsPerEpoch: number): (step: number) => number {
  const { rate, schedule, epochs, patience, plateauFactor } = settings;
  const plateaus = staleness(history).filter((age) => age > 0 && age % patience === 0).length;
  const warmUpSteps = Math.min(MAX_WARM_UP_STEPS, stepsPerEpoch / 2);
  return (step) => {
    const cosine = (1 + Math.cos((Math.PI * step) / (epochs * stepsPerEpoch))) / 2;
    return rate * Math.min(1, (step + 1) / warmUpSteps) * (schedule === "cosine" ? cosine : plateauFactor ** plateaus);
  };
}
