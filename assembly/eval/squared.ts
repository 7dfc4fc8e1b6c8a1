// The head of Tsubame's own networks: each accumulator value is clipped, squared and weighted.
import { BLACK, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { outputRow } from "./features";
import { sumOfLanes } from "./layers";
import { Network } from "./network";

/** Weights lie within ±127, so a clipped value times its weight fits 16 bits. @inline */
function weightedSquares(values: v128, weights: v128, zero: v128, ceiling: v128): v128 {
  const clipped = i16x8.min_s(i16x8.max_s(values, zero), ceiling);
  return i32x4.dot_i16x8_s(i16x8.mul(clipped, weights), clipped);
}

/** Σ clip(value, 0, 255)² × weight over `bytes`, a multiple of 128, in wrapping 32-bit arithmetic. */
export function sumSquares(values: usize, weights: usize, bytes: usize): i32 {
  const zero = i16x8.splat(0);
  const top = i16x8.splat(255);
  let sum = zero;
  for (const end = values + bytes; values < end; values += 128, weights += 128) {
    sum = i32x4.add(sum, weightedSquares(v128.load(values), v128.load(weights), zero, top));
    sum = i32x4.add(sum, weightedSquares(v128.load(values, 16), v128.load(weights, 16), zero, top));
    sum = i32x4.add(sum, weightedSquares(v128.load(values, 32), v128.load(weights, 32), zero, top));
    sum = i32x4.add(sum, weightedSquares(v128.load(values, 48), v128.load(weights, 48), zero, top));
    sum = i32x4.add(sum, weightedSquares(v128.load(values, 64), v128.load(weights, 64), zero, top));
    sum = i32x4.add(sum, weightedSquares(v128.load(values, 80), v128.load(weights, 80), zero, top));
    sum = i32x4.add(sum, weightedSquares(v128.load(values, 96), v128.load(weights, 96), zero, top));
    sum = i32x4.add(sum, weightedSquares(v128.load(values, 112), v128.load(weights, 112), zero, top));
  }
  return sumOfLanes(sum);
}

/** The raw output. Both accumulators must be up to date. */
export function squaredOutput(network: Network, position: Position): i32 {
  const bytes = <usize>network.width * 2;
  return (
    sumSquares(position.accumulatorOf(BLACK), outputRow(network, position, BLACK), bytes) +
    sumSquares(position.accumulatorOf(WHITE), outputRow(network, position, WHITE), bytes)
  );
}
