// Fits the tactical term to what searches found beyond the built-in network, and prints assembly/eval/tactics-weights.ts:
// node dist/dev/fit-tactics.js GAME_FILE…
import { VALUE_UNIT } from "../src/tools/train/data/look-ahead.ts";
import { INPUTS, readSamples, type Samples } from "./fit/tactics-samples.ts";
import { sigmoid, TinyNetwork } from "./fit/tiny-network.ts";

const STORED_UNIT = 16 * VALUE_UNIT;
const HELD_OUT_EVERY = 10;

interface Case {
  inputs: Uint8Array;
  value: number;
  winRate: number;
}

function casesOf({ inputs, values, winRates }: Samples): Case[] {
  return Array.from(values, (value, index) => ({
    inputs: inputs.subarray(index * INPUTS, (index + 1) * INPUTS),
    value,
    winRate: winRates[index]!,
  }));
}

/** Errors count for more in lopsided positions than the squared error would have it, so that endgames are learnt too. */
function slopeAt({ value, winRate }: Case, term: number): number {
  const rate = sigmoid(value + term);
  return (rate - winRate) * Math.sqrt(rate * (1 - rate));
}

function squaredError(cases: Case[], termOf: (inputs: Uint8Array) => number): number {
  return cases.reduce((sum, { inputs, value, winRate }) => sum + (sigmoid(value + termOf(inputs)) - winRate) ** 2, 0);
}

const games = [...readSamples(process.argv.slice(2))];
const heldOut = games.filter((_, index) => index % HELD_OUT_EVERY === 0).flatMap(casesOf);
const training = games.filter((_, index) => index % HELD_OUT_EVERY !== 0).flatMap(casesOf);
const network = new TinyNetwork({
  inputCount: INPUTS,
  samples: training.length,
  inputsOf: (index) => training[index]!.inputs,
  slopeAt: (index, term) => slopeAt(training[index]!, term),
  steps: 12_000,
  rate: 0.002,
  decay: 2e-5,
});

const explained = 1 - squaredError(heldOut, (inputs) => network.outputFor(inputs)) / squaredError(heldOut, () => 0);
console.error(
  `${games.length} games. The squared error on the held-out ones falls by ${(100 * explained).toFixed(1)}%`,
);
console.log(`// Printed by bench/fit-tactics.ts, for tactics.ts.\n${network.source("TACTICS", STORED_UNIT)}`);
