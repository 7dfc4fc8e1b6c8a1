// The row kernels for a network's own width and kind of weight.
import { Network } from "./network";
import { sumRows, swapRow, swapTwoRows } from "./row-kernels";

/** @inline */
export function exchangeRow(network: Network, target: usize, source: usize, removed: usize, added: usize): void {
  const bytes = <usize>network.width * 2;
  if (network.hasByteRows) swapRow<i8>(target, source, removed, added, bytes);
  else swapRow<i16>(target, source, removed, added, bytes);
}

/** @inline */
export function exchangeTwoRows(
  network: Network,
  target: usize,
  source: usize,
  removedA: usize,
  addedA: usize,
  removedB: usize,
  addedB: usize,
): void {
  const bytes = <usize>network.width * 2;
  if (network.hasByteRows) swapTwoRows<i8>(target, source, removedA, addedA, removedB, addedB, bytes);
  else swapTwoRows<i16>(target, source, removedA, addedA, removedB, addedB, bytes);
}

/** The biases plus the rows whose addresses lie from `list` to `listEnd`. */
export function sumAfresh(network: Network, target: usize, list: usize, listEnd: usize): void {
  const bytes = <usize>network.width * 2;
  if (network.hasByteRows) sumRows<i8>(target, network.biases, list, listEnd, bytes);
  else sumRows<i16>(target, network.biases, list, listEnd, bytes);
}
