// Fits the tactical term to the samples of bench/sample-lines.ts, and prints assembly/eval/tactics/weights.ts:
// node dist/dev/fit-tactics.js SAMPLE_FILE…
import { pickWeighted, seededRandom } from "../src/base/random.ts";
import { type Cases, readCases, ROW_COUNT } from "./fit/line-samples.ts";
import { TacticalTerm } from "./fit/tactical-term.ts";
import { sigmoid } from "./fit/tiny-network.ts";

/** The rest of each file is held out. */
const TRAINED_SHARE = 0.97;
const PASSES = 4;
const RATE = 0.004;
const WARMING_STEPS = 20_000;

function sharesOfRows(files: Cases[], total: number): Float32Array {
  const counts = new Uint32Array(ROW_COUNT);
  for (const { rows, starts, count } of files) for (const row of rows.subarray(0, starts[count])) counts[row]!++;
  return Float32Array.from(counts, (count) => count / total);
}

function heldOutError(cases: Cases, winRateOf: (index: number) => number): number {
  let error = 0;
  for (let index = Math.ceil(TRAINED_SHARE * cases.count); index < cases.count; index++)
    error += (winRateOf(index) - cases.winRates[index]!) ** 2;
  return error;
}

const paths = process.argv.slice(2);
const files = paths.map(readCases);
const counts = files.map(({ count }) => count);
const total = counts.reduce((sum, count) => sum + count);
const random = seededRandom(1);
const term = new TacticalTerm(sharesOfRows(files, total), random);
for (let step = 0, steps = PASSES * total; step < steps; step++) {
  const cases = files[pickWeighted(counts, random)]!;
  const rate = RATE * Math.min(step / WARMING_STEPS, 1 - step / steps);
  term.learn(cases, Math.floor(random() * TRAINED_SHARE * cases.count), rate);
}

files.forEach((cases, file) => {
  const left = heldOutError(cases, (index) => term.winRateFor(cases, index));
  const explained = 100 * (1 - left / heldOutError(cases, (index) => sigmoid(cases.values[index]!)));
  console.error(
    `${paths[file]}: ${cases.count} positions; the held-out squared error falls by ${explained.toFixed(1)}%`,
  );
});
console.log(`// Printed by bench/fit-tactics.ts, for neurons.ts.
export const TACTICS_WEIGHTS = memory.data<i8>([${term.stored.join(", ")}], 64);`);
