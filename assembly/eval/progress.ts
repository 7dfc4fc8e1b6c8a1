// How far a game has advanced, as a sum over both views. Its table is a network whose every row is one i32.
// A position that has an accumulator also has its progress, in the slot of the same number.
import { BLACK, Color, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { slotNumber, SLOTS } from "./accumulator";
import { blockOf, listRows, ROW_LIST_BYTES } from "./features";
import { applyLastMove, Sum } from "./last-move";
import { Network } from "./network";

export const PROGRESS_WORKSPACE_BYTES: usize = ROW_LIST_BYTES + 2 * SLOTS * 8;

let list: usize = 0;

export function useProgressWorkspace(workspace: usize): void {
  list = workspace;
}

function slotFor(position: Position, view: Color): usize {
  return list + ROW_LIST_BYTES + <usize>(slotNumber(position, view) << 3);
}

/** One view's share, summed afresh. */
export function plainProgress(table: Network, position: Position, view: Color): i64 {
  const end = listRows(table, position, view, blockOf(table, position, view), list);
  let sum: i64 = 0;
  for (let cursor = list; cursor < end; cursor += 4) sum += load<i32>(load<usize>(cursor));
  return sum;
}

export function refreshProgress(table: Network, position: Position, view: Color): void {
  store<i64>(slotFor(position, view), plainProgress(table, position, view));
}

function progressOfView(table: Network, position: Position, view: Color): i64 {
  let known = position;
  while (known.accumulatorOf(view) == 0) known = known.previous;
  while (known != position) {
    const source = slotFor(known, view);
    known = known.next;
    const target = slotFor(known, view);
    if (known.kingOf(view) != known.previous.kingOf(view)) refreshProgress(table, known, view);
    else if (!applyLastMove(Sum.Scalar, table, known, view, blockOf(table, known, view), target, source))
      store<i64>(target, load<i64>(source));
  }
  const sum = load<i64>(slotFor(position, view));
  if (!ASC_NO_ASSERT) assert(sum == plainProgress(table, position, view));
  return sum;
}

/** Must be called before the accumulators of `position` are updated. */
export function progressOf(table: Network, position: Position): i64 {
  return progressOfView(table, position, BLACK) + progressOfView(table, position, WHITE);
}
