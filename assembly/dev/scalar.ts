// Plain twins of the SIMD kernels in eval/, with the same arguments. Tests compare the two.
// The twin of a fused kernel is its two parts, one after the other.
import { Products } from "../eval/pairwise";

export function scalarSwapRow(target: usize, source: usize, removed: usize, added: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 2) {
    store<i16>(target + at, load<i16>(source + at) - load<i16>(removed + at) + load<i16>(added + at));
  }
}

export function scalarSwapTwoRows(
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  bytes: usize,
): void {
  scalarSwapRow(target, source, removedA, addedA, bytes);
  scalarSwapRow(target, target, removedB, addedB, bytes);
}

export function scalarSumRows(target: usize, source: usize, list: usize, listEnd: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 2) {
    let sum = <i32>load<i16>(source + at);
    for (let cursor = list; cursor < listEnd; cursor += 4) sum += load<i16>(load<usize>(cursor) + at);
    store<i16>(target + at, sum);
  }
}

export function scalarActivate(accumulator: usize, bytes: usize, inputs: usize, offset: usize, cursor: usize): usize {
  for (let at: usize = 0; at < bytes; at += 2)
    store<i16>(inputs + offset + at, max(0, min(127, <i32>load<i16>(accumulator + at))));
  return listNonZeroPairs(inputs, offset, offset + bytes, cursor);
}

export function scalarMultiplyPairs(products: Products, accumulator: usize, bytes: usize): void {
  const start = products.size;
  for (let at: usize = 0; at < bytes; at += 2) {
    if (at & 16) continue;
    const a = max(0, min(254, <i32>load<i16>(accumulator + at)));
    const b = max(0, min(254, <i32>load<i16>(accumulator + at, 16)));
    store<i16>(products.values + products.size, (a * b) >> 9);
    products.size += 2;
  }
  products.listEnd = listNonZeroPairs(products.values, start, products.size, products.listEnd);
}

export function scalarSquareAndActivate(inputs: usize, sums: usize, count: i32): void {
  for (let index = 0; index < count; index++) {
    const sum = <i64>load<i32>(sums + (index << 2));
    store<i16>(inputs + (index << 1), <i32>min((sum * sum) >> 19, 127));
    store<i16>(inputs + ((count + index) << 1), <i32>max(min(sum >> 6, 127), 0));
  }
}

function listNonZeroPairs(inputs: usize, start: usize, end: usize, cursor: usize): usize {
  for (let pair = start; pair < end; pair += 4) {
    if (load<u32>(inputs + pair) == 0) continue;
    store<u16>(cursor, pair);
    cursor += 2;
  }
  return cursor;
}

export function scalarSparseProduct(
  outputs: i32,
  inputs: usize,
  list: usize,
  listEnd: usize,
  weights: usize,
  biases: usize,
  sums: usize,
): void {
  for (let output = 0; output < outputs; output++) {
    let sum = load<i32>(biases + (output << 2));
    for (let cursor = list; cursor < listEnd; cursor += 2) {
      const pair = <usize>load<u16>(cursor);
      const weight = weights + pair * outputs + (output << 2);
      sum +=
        <i32>load<i16>(inputs + pair) * load<i16>(weight) + <i32>load<i16>(inputs + pair, 2) * load<i16>(weight, 2);
    }
    store<i32>(sums + (output << 2), sum);
  }
}

export function scalarSumSquares(values: usize, weights: usize, bytes: usize): i32 {
  let sum = 0;
  for (let at: usize = 0; at < bytes; at += 2) {
    const clipped = max(0, min(255, <i32>load<i16>(values + at)));
    sum += clipped * clipped * load<i16>(weights + at);
  }
  return sum;
}
