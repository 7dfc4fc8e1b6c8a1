// Fits the weights of assembly/search/prior.ts to the search's own cutoffs.
import { seededRandom } from "../../src/base/random.ts";
import { PRIOR_PLACES, type Sample } from "./search-samples.ts";

const EPOCHS = 8;
const RATE = 0.25;
/** Pulls the weights of rare cases toward zero. */
const DECAY = 4;
const HISTORY_UNIT = 8192;
const STORED_UNIT = 32;
/** The loss is blind to a shift of all ratings, while the search prunes below a fixed one. So the mean prior is set. */
const MEAN_PRIOR = -2.3;
const HELD_OUT_EVERY = 10;

/** Where more of the moves cut off than this, their order hardly matters. */
const LARGEST_CUT_SHARE = 0.3;

/** The quiet moves of one node. */
interface NodeSamples {
  cuts: Uint8Array;
  learned: Int32Array;
  /** PRIOR_PLACES for each move. */
  places: Uint16Array;
}

function isTelling(quiets: Sample[]): boolean {
  const count = quiets.filter((sample) => sample.field("level") > 0).length;
  return count > 0 && count < LARGEST_CUT_SHARE * quiets.length;
}

function gather(quiets: Sample[]): NodeSamples {
  return {
    cuts: Uint8Array.from(quiets, (sample) => Number(sample.field("level") > 0)),
    learned: Int32Array.from(quiets, (sample) => 16 * sample.field("learned")),
    places: Uint16Array.from(quiets.flatMap((sample) => [...sample.places])),
  };
}

function ratings({ learned, places }: NodeSamples, weights: Float64Array): Float64Array {
  const sums = Float64Array.from(learned, (value) => value / HISTORY_UNIT);
  for (let index = 0; index < places.length; index++)
    sums[Math.floor(index / PRIOR_PLACES)]! += weights[places[index]!]!;
  return sums;
}

/** The loss is minus the logarithm of the chance that a move drawn by its rating cuts off. */
function addGradient(node: NodeSamples, weights: Float64Array, gradient: Float64Array): void {
  const odds = ratings(node, weights).map(Math.exp);
  const ofAll = odds.reduce((sum, value) => sum + value, 0);
  const ofCuts = odds.reduce((sum, value, move) => sum + value * node.cuts[move]!, 0);
  const slopes = odds.map((value, move) => value * (1 / ofAll - node.cuts[move]! / ofCuts));
  for (let index = 0; index < node.places.length; index++)
    gradient[node.places[index]!]! += slopes[Math.floor(index / PRIOR_PLACES)]!;
}

/** AdaGrad, on random batches. */
function fit(nodes: NodeSamples[], weightCount: number): Float64Array {
  const batch = 200;
  const random = seededRandom(1);
  const weights = new Float64Array(weightCount);
  const squares = new Float64Array(weightCount).fill(1);
  for (let seen = 0; seen < EPOCHS * nodes.length; seen += batch) {
    const gradient = weights.map((weight) => (weight * DECAY * batch) / nodes.length);
    for (let count = 0; count < batch; count++)
      addGradient(nodes[Math.floor(random() * nodes.length)]!, weights, gradient);
    const rate = RATE * (1 - seen / (EPOCHS * nodes.length));
    gradient.forEach(
      (slope, index) => (weights[index]! -= (rate * slope) / Math.sqrt((squares[index]! += slope ** 2))),
    );
  }
  return weights;
}

function meanPrior(nodes: NodeSamples[], weights: Float64Array): number {
  let sum = 0;
  let count = 0;
  for (const { places } of nodes) {
    for (const place of places) sum += weights[place]!;
    count += places.length;
  }
  return (sum / count) * PRIOR_PLACES;
}

/** How often one of the first few moves cuts off. */
function describeOrder(nodes: NodeSamples[], weights: Float64Array): string {
  const places = nodes.map((node) => {
    const rated = ratings(node, weights);
    const bestCut = Math.max(...rated.filter((_, move) => node.cuts[move]));
    return rated.filter((rating) => rating > bestCut).length;
  });
  const percent = (count: number): string =>
    ((100 * places.filter((place) => place < count).length) / places.length).toFixed(1);
  return [1, 3, 8, 20].map((count) => `${percent(count)}% in ${count}`).join(", ");
}

export function fitPrior(sampled: Sample[][], weightCount: number): string {
  const quiets = sampled.map((moves) => moves.filter((sample) => sample.field("isQuiet")));
  const nodes = quiets.filter(isTelling).map(gather);
  const heldOut = nodes.slice(0, nodes.length / HELD_OUT_EVERY);
  const weights = fit(nodes.slice(heldOut.length), weightCount);
  console.error(`A quiet cutoff at ${heldOut.length} held-out nodes: ${describeOrder(heldOut, weights)}`);

  const shift = (MEAN_PRIOR - meanPrior(nodes, weights)) / PRIOR_PLACES;
  const stored = Array.from(weights, (weight) =>
    Math.max(-127, Math.min(127, Math.round((weight + shift) * STORED_UNIT))),
  );
  return `export const PRIOR_WEIGHTS = memory.data<i8>([${stored.join(", ")}]);`;
}
