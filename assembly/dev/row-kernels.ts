// A generic function cannot be exported, so these name the row kernels for i16 weights.
import * as Kernels from "../eval/row-kernels";

export function swapRow(target: usize, source: usize, removed: usize, added: usize, bytes: usize): void {
  Kernels.swapRow<i16>(target, source, removed, added, bytes);
}

export function swapTwoRows(
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
  bytes: usize,
): void {
  Kernels.swapTwoRows<i16>(target, source, removedA, addedA, removedB, addedB, bytes);
}

export function sumRows(target: usize, source: usize, list: usize, listEnd: usize, bytes: usize): void {
  Kernels.sumRows<i16>(target, source, list, listEnd, bytes);
}
