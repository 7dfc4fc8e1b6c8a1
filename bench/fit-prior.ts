// Fits the weights of the quiet moves' prior to the search's own cutoffs, and prints assembly/search/prior-weights.ts:
// node scripts/build.js --with sampler && node dist/dev/fit-prior.js GAMES
import { seededRandom } from "../src/base/random.ts";
import { type NodeSamples, sampleGames, WEIGHTS_PER_MOVE } from "./prior/samples.ts";

const EPOCHS = 12;
const RATE = 0.25;
/** Pulls the weights of rare cases toward zero. */
const DECAY = 4;
const HISTORY_UNIT = 8192;
const STORED_UNIT = 32;
/** The loss is blind to a shift of all ratings, while the search prunes below a fixed one. So the mean prior is set. */
const MEAN_PRIOR = -2.3;
const HELD_OUT_EVERY = 10;

function ratings({ learned, places }: NodeSamples, weights: Float64Array): Float64Array {
  const sums = Float64Array.from(learned, (value) => value / HISTORY_UNIT);
  for (let index = 0; index < places.length; index++)
    sums[Math.floor(index / WEIGHTS_PER_MOVE)]! += weights[places[index]!]!;
  return sums;
}

/** The loss is minus the logarithm of the chance that a move drawn by its rating cuts off. */
function addGradient(node: NodeSamples, weights: Float64Array, gradient: Float64Array): void {
  const odds = ratings(node, weights).map(Math.exp);
  const ofAll = odds.reduce((sum, value) => sum + value, 0);
  const ofCuts = odds.reduce((sum, value, move) => sum + value * node.cuts[move]!, 0);
  const slopes = odds.map((value, move) => value * (1 / ofAll - node.cuts[move]! / ofCuts));
  for (let index = 0; index < node.places.length; index++)
    gradient[node.places[index]!]! += slopes[Math.floor(index / WEIGHTS_PER_MOVE)]!;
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
  return (sum / count) * WEIGHTS_PER_MOVE;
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

const { nodes, weightCount } = sampleGames(Number(process.argv[2] ?? 45));
const heldOut = nodes.slice(0, nodes.length / HELD_OUT_EVERY);
const weights = fit(nodes.slice(heldOut.length), weightCount);
console.error(`${nodes.length} nodes. A cutoff at the held-out ones: ${describeOrder(heldOut, weights)}`);

const shift = (MEAN_PRIOR - meanPrior(nodes, weights)) / WEIGHTS_PER_MOVE;
const stored = Array.from(weights, (weight) =>
  Math.max(-127, Math.min(127, Math.round((weight + shift) * STORED_UNIT))),
);
console.log(`// Printed by bench/fit-prior.ts. prior.ts gives the tables' order.
export const PRIOR_WEIGHTS = memory.data<i8>([${stored.join(", ")}]);`);
