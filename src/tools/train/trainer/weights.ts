// The float weights' first values, and their way to and from a network file.
import { MAX_OUTPUT_WEIGHT, type QuantisedNetwork } from "../../../wasm/network/own-file.ts";
import {
  ACTIVATION_ONE,
  BOARD_FEATURES,
  FEATURE_KINDS,
  HAND_FEATURES,
  inputRowCount,
  OUTPUT_ROWS,
  weightCount,
} from "../../../wasm/network/own-shape.ts";
import { BLACK, COLORS, makePiece } from "../../../shogi/pieces.ts";
import { gaussian, type Random } from "../../../base/random.ts";
import { LANES, type Layout } from "./layout.ts";

/** Forty rows of a layer must not overflow the engine's 16-bit sums. */
export const WEIGHT_LIMITS = { layer: 3, linear: 6 };

const LINEAR_SCALE = 8;
/** Leaves the engine's 32-bit output room for values up to 65,000. */
const MAX_SCALE = 32768;

function forEachSlice(layout: Layout, state: Float32Array, visit: (slice: Float32Array) => void): void {
  for (let start = 0; start < state.length; start += 3 * layout.sliceFloats)
    visit(state.subarray(start, start + layout.sliceFloats));
}

/** By piece type, in units of the output. Each view counts half. */
const MATERIAL = [0, 1, 3, 4, 5.5, 9, 11, 6, 0, 6, 6, 6, 6, 11, 15].map((pawns) => pawns * 0.075);

/** Its weights share nothing across squares, so little data would not even teach it what the pieces are worth. */
function startFromMaterial({ parents }: Layout, state: Float32Array): void {
  const shared = state.subarray(LANES);
  for (const color of COLORS) {
    MATERIAL.forEach((value, type) => {
      for (const first of [BOARD_FEATURES, HAND_FEATURES].map((table) => table[makePiece(color, type)]!)) {
        const end = FEATURE_KINDS.lastIndexOf(FEATURE_KINDS[first]!) + 1;
        if (first >= 0) shared.fill(color === BLACK ? value : -value, first, end);
      }
    });
  }
  parents.forEach((parent, row) => parent > 0 && state.copyWithin(row * LANES, parent * LANES, (parent + 1) * LANES));
}

/** A layer starts from noise that all king buckets share. */
export function initialise(layout: Layout, state: Float32Array, random: Random): void {
  if (layout.shape.model === "linear") return startFromMaterial(layout, state);
  const { parents, innerRows } = layout;
  const deviationOf = (row: number): number => {
    if (row >= innerRows) return 0;
    if (row >= innerRows - 2) return 0.05;
    return row <= FEATURE_KINDS.at(-1)! + 1 ? 0.01 : 0.02;
  };
  forEachSlice(layout, state, (slice) => {
    for (let row = 1; row < parents.length; row++) {
      const deviation = deviationOf(row);
      // The own king is always there, so its row is the bias, which starts most neurons active.
      const bias = row === layout.ownKingRow ? 0.15 : 0;
      for (let lane = 0; lane < LANES; lane++)
        slice[row * LANES + lane] =
          slice[parents[row]! * LANES + lane]! + bias + (deviation && deviation * gaussian(random));
    }
  });
}

/** Returns what a weight is multiplied by, given its index in the file. `unit` is the value of an output of 1. */
function multipliers({ shape }: Layout, scale: number, unit: number): (index: number) => number {
  if (shape.model === "linear") return () => scale * unit;
  const inputs = inputRowCount(shape) * shape.width;
  return (index) => (index < inputs ? ACTIVATION_ONE : (scale * unit) / ACTIVATION_ONE ** 2);
}

/** The finest scale at which every output weight fits. */
function scaleFor(layout: Layout, state: Float32Array, unit: number): number {
  const { shape } = layout;
  if (shape.model === "linear") return LINEAR_SCALE;
  let largest = 0;
  for (let index = weightCount(shape) - OUTPUT_ROWS * shape.width; index < weightCount(shape); index++)
    largest = Math.max(largest, Math.abs(state[layout.placeOf(index)]!));
  return Math.min(MAX_SCALE, Math.floor((MAX_OUTPUT_WEIGHT * ACTIVATION_ONE ** 2) / (largest * unit)));
}

export function quantise(layout: Layout, state: Float32Array, unit: number): QuantisedNetwork {
  const scale = scaleFor(layout, state, unit);
  const multiplierOf = multipliers(layout, scale, unit);
  const weights = new Int16Array(weightCount(layout.shape));
  for (let index = 0; index < weights.length; index++)
    weights[index] = Math.max(-32767, Math.min(32767, Math.round(state[layout.placeOf(index)]! * multiplierOf(index))));
  return { shape: layout.shape, scale, weights };
}

/** Sets the leaves from a network of the same shape, and each inner row to the mean of its children. */
export function dequantise(
  layout: Layout,
  state: Float32Array,
  { scale, weights }: QuantisedNetwork,
  unit: number,
): void {
  const multiplierOf = multipliers(layout, scale, unit);
  weights.forEach((weight, index) => (state[layout.placeOf(index)] = weight / multiplierOf(index)));
  const { parents } = layout;
  const children = new Uint32Array(parents.length);
  for (const parent of parents) children[parent]!++;
  forEachSlice(layout, state, (slice) => {
    for (let row = parents.length - 1; row > 0; row--) {
      const parent = parents[row]!;
      for (let lane = 0; parent > 0 && lane < LANES; lane++)
        slice[parent * LANES + lane]! += slice[row * LANES + lane]! / children[parent]!;
    }
  });
}
