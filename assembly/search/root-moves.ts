import { Move, MOVE_LIST_CAPACITY } from "../board/move";
import { Frame, LINE_BYTES } from "./frame";
import { Bound, INFINITE, Score } from "./scores";

/** A move at the root and what is known of it. Its best line, as Move16, follows these fields. */
@unmanaged
export class RootMove {
  nodes!: i64;
  move!: Move;
  /** The sort key: −INFINITE unless the move was the best so far when it was last searched. */
  rank!: Score;
  previousRank!: Score;
  /** The last result worth showing, at `depth`. */
  score!: Score;
  bound!: Bound;
  depth!: i32;
  selectiveDepth!: i32;
  /** A running mean of its scores, on which the aspiration window is centred. */
  average!: Score;
  lineLength!: i32;
  private padding!: i32;

  @inline get line(): usize {
    return changetype<usize>(this) + offsetof<RootMove>();
  }

  copyLine(frame: Frame): void {
    memory.copy(this.line, frame.line, frame.lineLength << 1);
    this.lineLength = frame.lineLength;
  }
}

const RECORD_BYTES = offsetof<RootMove>() + LINE_BYTES;
const ORDER_BYTES: usize = MOVE_LIST_CAPACITY * 4;
export const ROOT_MOVES_BYTES = ORDER_BYTES + MOVE_LIST_CAPACITY * RECORD_BYTES;

/** Addresses of the records, best first. */
let order: usize = 0;
let count = 0;

export function useRootMoves(address: usize): void {
  order = address;
}

export function rootMoveCount(): i32 {
  return count;
}

export function rootMove(index: i32): RootMove {
  return load<RootMove>(order + (index << 2));
}

function place(index: i32, record: RootMove): void {
  store<RootMove>(order + (index << 2), record);
}

export function clearRootMoves(): void {
  count = 0;
}

export function addRootMove(move: Move): void {
  const address = order + ORDER_BYTES + count * RECORD_BYTES;
  memory.fill(address, 0, offsetof<RootMove>());
  const record = changetype<RootMove>(address);
  record.move = move;
  record.rank = record.previousRank = record.average = -INFINITE;
  store<u16>(record.line, move);
  record.lineLength = 1;
  place(count++, record);
}

function outranks(a: RootMove, b: RootMove): bool {
  return a.rank != b.rank ? a.rank > b.rank : a.previousRank > b.previousRank;
}

/** Stable, so that moves without a score keep their order. */
export function sortRootMoves(first: i32, end: i32): void {
  for (let next = first + 1; next < end; next++) {
    const record = rootMove(next);
    let index = next;
    for (; index > first && outranks(record, rootMove(index - 1)); index--) place(index, rootMove(index - 1));
    place(index, record);
  }
}
