// Accumulators are computed only when an evaluation needs them, from the nearest earlier position that has one.
// The array of positions already tells what each move changed, so making a move records nothing.
import { countInHand } from "../board/hand";
import { isDrop, NO_MOVE, originOf, pieceAfter, pieceBefore, targetOf } from "../board/move";
import { BLACK, Color, handTypeOf, makePiece, NO_PIECE, opponent, typeOf, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { touch } from "../prefetch";
import { BLOCK_CACHE_BYTES, clearBlockCache, sumThroughCache, useBlockCache } from "./block-cache";
import { blockOf, boardRow, handRow, hasBoardRow, listRows, ROW_LIST_BYTES } from "./features";
import { MAX_WIDTH, Network } from "./network";
import { sumRows, swapRow, swapTwoRows } from "./row-kernels";

/** More than the plies of any search, so that a line never meets its own slots. */
const SLOTS = 256;
const SLOTS_BYTES: usize = SLOTS * 2 * MAX_WIDTH * 2;
export const ACCUMULATOR_WORKSPACE_BYTES = BLOCK_CACHE_BYTES + SLOTS_BYTES + MAX_WIDTH * 2 + ROW_LIST_BYTES;

let slots: usize = 0;

export function useAccumulatorWorkspace(workspace: usize): void {
  useBlockCache(workspace);
  slots = workspace + BLOCK_CACHE_BYTES;
}

function slotFor(network: Network, position: Position, view: Color): usize {
  return slots + <usize>((((position.ply & (SLOTS - 1)) << 1) + view) * network.width * 2);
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

/** The accumulator of `position`, from that of the position before it. @inline */
function applyLastMove(network: Network, position: Position, view: Color, block: i32): usize {
  const source = position.previous.accumulatorOf(view);
  const move = position.lastMove;
  if (move == NO_MOVE) return source;

  const target = slotFor(network, position, view);
  const bytes = <usize>network.width * 2;
  const mover = opponent(position.side);
  const piece = pieceAfter(move);
  const to = targetOf(move);
  const arrived = boardRow(network, block, view, piece, to);
  if (isDrop(move)) {
    const spent = handRow(network, block, view, piece, countInHand(position.handOf(mover), typeOf(piece)));
    swapRow(target, source, spent, arrived, bytes);
    return target;
  }

  const isSeen = hasBoardRow(network, view, piece);
  const left = boardRow(network, block, view, pieceBefore(move), originOf(move));
  if (position.captured == NO_PIECE) {
    if (!isSeen) return source;
    swapRow(target, source, left, arrived, bytes);
    return target;
  }
  const type = handTypeOf(position.captured);
  const taken = boardRow(network, block, view, position.captured, to);
  const held = handRow(network, block, view, makePiece(mover, type), countInHand(position.handOf(mover), type) - 1);
  if (isSeen) swapTwoRows(target, source, left, arrived, taken, held, bytes);
  else swapRow(target, source, taken, held, bytes);
  return target;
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
    known = known.previous;
    if (blockOf(network, known, view) != block) {
      rebuild(network, position, view);
      return;
    }
  }
  while (known != position) {
    known = known.next;
    known.setAccumulator(view, applyLastMove(network, known, view, block));
  }
}

/** Whether the accumulator equals a plain sum of the position's rows. For assertions. */
export function isAccumulatorExact(network: Network, position: Position, view: Color): bool {
  const sum = slots + SLOTS_BYTES;
  const list = sum + MAX_WIDTH * 2;
  const bytes = <usize>network.width * 2;
  sumRows(sum, network.biases, list, listRows(network, position, view, blockOf(network, position, view), list), bytes);
  return memory.compare(sum, position.accumulatorOf(view), bytes) == 0;
}
