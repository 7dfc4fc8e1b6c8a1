// Fits the network of assembly/search/promise.ts.
import { seededRandom } from "../../src/base/random.ts";
import { PROMISE_INPUTS, type Sample } from "./search-samples.ts";
import { sigmoid, TinyNetwork } from "./tiny-network.ts";

const STORED_UNIT = 4096;
/** By a sample's level. A cutoff by a small margin hardly ever changes the root's move. */
const GAINS = [0, 1, 2.5, 5];
/** A node needs one cutoff, but the moves up to the second teach as much. */
const CUTOFFS_USED = 2;
/** Most samples are late quiet moves that fail. One in THINNING of them stands for the others. */
const LATE_MOVE = 12;
const THINNING = 8;

interface Case {
  sample: Sample;
  gain: number;
  cost: number;
}

/** Deep searches count for less than their nodes, or the few of them would drown the rest. */
function costOf(sample: Sample): number {
  return (1 + Math.min(sample.field("cost"), 12) / Math.sqrt(sample.field("depth"))) / 3;
}

function casesOf(nodes: Sample[][]): Case[] {
  const random = seededRandom(1);
  const cases: Case[] = [];
  for (const moves of nodes) {
    for (let index = 0, cutoffs = 0; index < moves.length && cutoffs < CUTOFFS_USED; index++) {
      const sample = moves[index]!;
      const gain = GAINS[sample.field("level")]!;
      const weight = index >= LATE_MOVE && gain === 0 && sample.field("isQuiet") ? THINNING : 1;
      // A move that cuts off saves more nodes than it takes.
      if (index > 0 && random() * weight < 1)
        cases.push({ sample, gain, cost: gain > 0 ? 0 : weight * costOf(sample) });
      cutoffs += Number(gain > 0);
    }
  }
  return cases;
}

/** With this loss the output tends to the logarithm of the mean gain over the mean cost. */
function slopeAt({ gain, cost }: Case, output: number): number {
  return (gain + cost) * sigmoid(output) - gain;
}

export function fitPromise(nodes: Sample[][]): string {
  const cases = casesOf(nodes);
  return new TinyNetwork({
    inputCount: PROMISE_INPUTS,
    samples: cases.length,
    inputsOf: (index) => cases[index]!.sample.inputs,
    slopeAt: (index, output) => slopeAt(cases[index]!, output),
    steps: 5000,
    rate: 0.01,
    decay: 5e-5,
  }).source("PROMISE", STORED_UNIT);
}
