// Accumulators are computed only when an evaluation needs them, from the nearest earlier position that has one.
import { pieceAfter, targetOf } from "../board/move";
import { BLACK, Color, NO_PIECE, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { touch } from "../prefetch";
import { BLOCK_CACHE_BYTES, clearBlockCache, sumThroughCache, useBlockCache } from "./block-cache";
import { blockOf, boardRow, hasBoardRow, listRows, ROW_LIST_BYTES } from "./features";
import { applyLastMove, Sum } from "./last-move";
import { MAX_WIDTH, Network } from "./network";
import { multiplyPairs, Products } from "./pairwise";
import { sumAfresh } from "./rows";

/** More than the plies of any search, so that a line never meets its own slots. */
export const SLOTS = 256;
const SLOTS_BYTES: usize = SLOTS * 2 * MAX_WIDTH * 2;
export const ACCUMULATOR_WORKSPACE_BYTES = BLOCK_CACHE_BYTES + SLOTS_BYTES + MAX_WIDTH * 2 + ROW_LIST_BYTES;

let slots: usize = 0;

export function useAccumulatorWorkspace(workspace: usize): void {
  useBlockCache(workspace);
  slots = workspace + BLOCK_CACHE_BYTES;
}

/** Below 2 × SLOTS. */
export function slotNumber(position: Position, view: Color): i32 {
  return ((position.ply & (SLOTS - 1)) << 1) + view;
}

function slotFor(network: Network, position: Position, view: Color): usize {
  return slots + <usize>(slotNumber(position, view) * network.width * 2);
}

function rebuild(network: Network, position: Position, view: Color): void {
  const target = slotFor(network, position, view);
  sumThroughCache(network, position, view, blockOf(network, position, view), target);
  position.setAccumulator(view, target);
}

/** Trusts nothing that was computed before, which may have been for another network. */
export function refreshAccumulator(network: Network, position: Position, view: Color): void {
  clearBlockCache();
  rebuild(network, position, view);
}

/** Makes the accumulator of `position` from that of the position before it. Returns whether they differ. @inline */
function advance(sum: Sum, network: Network, position: Position, view: Color, block: i32, products: usize): bool {
  const source = position.previous.accumulatorOf(view);
  const target = slotFor(network, position, view);
  const differs = applyLastMove(sum, network, position, view, block, target, source, products);
  position.setAccumulator(view, select(target, source, differs));
  return differs;
}

/** @inline */
function touchRowsFor(network: Network, position: Position, view: Color): void {
  const move = position.lastMove;
  const block = blockOf(network, position, view);
  if (!hasBoardRow(network, view, pieceAfter(move))) return;
  touch(boardRow(network, block, view, pieceAfter(move), targetOf(move)));
  if (position.captured != NO_PIECE) touch(boardRow(network, block, view, position.captured, targetOf(move)));
}

/** Starts to fetch the rows that the last move is least likely to share with earlier ones. @inline */
export function touchRows(network: Network, position: Position): void {
  touchRowsFor(network, position, BLACK);
  touchRowsFor(network, position, WHITE);
}

/** Some earlier position of the same search must have an accumulator: see `refreshAccumulator`. */
export function updateAccumulator(network: Network, position: Position, view: Color): void {
  const block = blockOf(network, position, view);
  let known = position;
  while (known.accumulatorOf(view) == 0) {
    // The first position of a new block is rebuilt, so that all the lines from it share the cost.
    if (blockOf(network, known.previous, view) == block) known = known.previous;
    else rebuild(network, known, view);
  }
  while (known != position) {
    known = known.next;
    advance(Sum.Accumulator, network, known, view, block, 0);
  }
}

/** `updateAccumulator`, which also appends the pairwise products: in the same pass as the last move, if it can. */
export function updateAndMultiply(network: Network, position: Position, view: Color, products: Products): void {
  const block = blockOf(network, position, view);
  if (position.accumulatorOf(view) == 0 && blockOf(network, position.previous, view) == block) {
    updateAccumulator(network, position.previous, view);
    if (advance(Sum.Multiplied, network, position, view, block, changetype<usize>(products))) return;
  } else updateAccumulator(network, position, view);
  multiplyPairs(products, position.accumulatorOf(view), <usize>network.width * 2);
}

/** Whether the accumulator equals a plain sum of the position's rows. For assertions. */
export function isAccumulatorExact(network: Network, position: Position, view: Color): bool {
  const sum = slots + SLOTS_BYTES;
  const list = sum + MAX_WIDTH * 2;
  const bytes = <usize>network.width * 2;
  sumAfresh(network, sum, list, listRows(network, position, view, blockOf(network, position, view), list));
  return memory.compare(sum, position.accumulatorOf(view), bytes) == 0;
}
