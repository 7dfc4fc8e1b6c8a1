// The pairwise activation: (clamp(a, 0, 254) × clamp(b, 0, 254)) >> 9, which is 0…126 and mostly 0.
// Each vector of eight a is followed in the accumulator by the vector of their b, so that a pass reads straight on.
// `bytes` is an accumulator's length, a multiple of 256.
import { listNonZeroPairs } from "./sparse-layer";

/** The ceiling, and the bytes of eight pairs. V8 would build a literal anew in each pass of a loop. */
const CONSTANTS = memory.data<i16>([254, 32]);

/** The inputs of a sparse layer, as they are gathered. */
@unmanaged
export class Products {
  /** i16 each. */
  values!: usize;
  /** The bytes of `values` that are filled. */
  size!: usize;
  /** The end of the list of their non-zero pairs. */
  listEnd!: usize;
}

/** One vector of the accumulator after `swaps` exchanges of rows, clamped. @inline */
function factor(
  swaps: i32,
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  at: usize,
  zero: v128,
  ceiling: v128,
): v128 {
  let sums = v128.load(source + at);
  if (swaps > 0) sums = i16x8.add(sums, i16x8.sub(v128.load(addedA + at), v128.load(removedA + at)));
  if (swaps > 1) sums = i16x8.add(sums, i16x8.sub(v128.load(addedB + at), v128.load(removedB + at)));
  if (swaps > 0) v128.store(target + at, sums);
  return i16x8.min_s(i16x8.max_s(sums, zero), ceiling);
}

/** Stores and returns the products of the two vectors from `at` on. @inline */
function product(
  swaps: i32,
  values: usize,
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  at: usize,
  zero: v128,
  ceiling: v128,
): v128 {
  const a = factor(swaps, target, source, removedA, addedA, removedB, addedB, at, zero, ceiling);
  const b = factor(swaps, target, source, removedA, addedA, removedB, addedB, at + 16, zero, ceiling);
  const products = i16x8.shr_u(i16x8.mul(a, b), 9);
  v128.store(values + (at >> 1), products);
  return products;
}

/** `swaps` is 0, 1 or 2, and constant at each call. @inline */
function swapAndMultiply(
  swaps: i32,
  products: Products,
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  bytes: usize,
): void {
  const zero = i16x8.splat(0);
  const ceiling = v128.load16_splat(CONSTANTS);
  const half = v128.load16_splat(CONSTANTS, 2);
  let base = i16x8.splat(<i16>products.size);
  let values = products.values + products.size;
  let cursor = products.listEnd;
  products.size += bytes >> 1;
  for (const end = source + bytes; source < end; source += 256, target += 256, values += 128) {
    const a = product(swaps, values, target, source, removedA, addedA, removedB, addedB, 0, zero, ceiling);
    const b = product(swaps, values, target, source, removedA, addedA, removedB, addedB, 32, zero, ceiling);
    const c = product(swaps, values, target, source, removedA, addedA, removedB, addedB, 64, zero, ceiling);
    const d = product(swaps, values, target, source, removedA, addedA, removedB, addedB, 96, zero, ceiling);
    cursor = listNonZeroPairs(cursor, base, i16x8.add(base, half), a, b, c, d);
    base = i16x8.add(i16x8.add(base, half), half);
    const e = product(swaps, values, target, source, removedA, addedA, removedB, addedB, 128, zero, ceiling);
    const f = product(swaps, values, target, source, removedA, addedA, removedB, addedB, 160, zero, ceiling);
    const g = product(swaps, values, target, source, removedA, addedA, removedB, addedB, 192, zero, ceiling);
    const h = product(swaps, values, target, source, removedA, addedA, removedB, addedB, 224, zero, ceiling);
    cursor = listNonZeroPairs(cursor, base, i16x8.add(base, half), e, f, g, h);
    base = i16x8.add(i16x8.add(base, half), half);
    removedA += 256;
    addedA += 256;
    removedB += 256;
    addedB += 256;
  }
  products.listEnd = cursor;
}

/** Appends the products of an accumulator. */
export function multiplyPairs(products: Products, accumulator: usize, bytes: usize): void {
  swapAndMultiply(0, products, 0, accumulator, 0, 0, 0, 0, bytes);
}

/** `swapRow`, then `multiplyPairs` of the result, in one pass. */
export function swapRowAndMultiply(
  products: Products,
  target: usize,
  source: usize,
  removed: usize,
  added: usize,
  bytes: usize,
): void {
  swapAndMultiply(1, products, target, source, removed, added, 0, 0, bytes);
}

/** `swapTwoRows`, then `multiplyPairs` of the result, in one pass. */
export function swapTwoRowsAndMultiply(
  products: Products,
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  bytes: usize,
): void {
  swapAndMultiply(2, products, target, source, removedA, addedA, removedB, addedB, bytes);
}
