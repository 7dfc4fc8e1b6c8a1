// The rows in which any two positions differ.
import { countInHand } from "../board/hand";
import { BLACK, Color, GOLD, makePiece, PAWN, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { SQUARE_COUNT } from "../board/square";
import { boardRow, handRow, hasBoardRow, listRow, ROW_LIST_BYTES } from "./features";
import { Network } from "./network";

/** The positions have different numbers of pieces, or listing all the rows is cheaper. */
export const TOO_DIFFERENT = usize.MAX_VALUE;
const MAX_CHANGE_BYTES: usize = 16 * 4;
const SQUARES_AT = offsetof<Position>("squares0");

/**
 * Lists the rows that arrive at `lists`, and as many that leave ROW_LIST_BYTES later. Returns the bytes of each list,
 * or TOO_DIFFERENT.
 */
export function listChanges(
  network: Network,
  before: Position,
  after: Position,
  view: Color,
  block: i32,
  lists: usize,
): usize {
  let arrived = lists;
  let left = lists + ROW_LIST_BYTES;
  for (let first = 0; first < SQUARE_COUNT; first += 16) {
    const unequal = i8x16.ne(
      v128.load(before.address + first, SQUARES_AT),
      v128.load(after.address + first, SQUARES_AT),
    );
    for (let bits = i8x16.bitmask(unequal) & (first < 80 ? 0xffff : 1); bits != 0; bits &= bits - 1) {
      const square = first + ctz(bits);
      const was = before.pieceOn(square);
      const is = after.pieceOn(square);
      if (hasBoardRow(network, view, was)) left = listRow(left, boardRow(network, block, view, was, square));
      if (hasBoardRow(network, view, is)) arrived = listRow(arrived, boardRow(network, block, view, is, square));
    }
  }
  for (let color = BLACK; color <= WHITE; color++) {
    if (before.handOf(color) == after.handOf(color)) continue;
    for (let type = PAWN; type <= GOLD; type++) {
      const piece = makePiece(color, type);
      const had = countInHand(before.handOf(color), type);
      const has = countInHand(after.handOf(color), type);
      for (let copy = had; copy < has; copy++) arrived = listRow(arrived, handRow(network, block, view, piece, copy));
      for (let copy = has; copy < had; copy++) left = listRow(left, handRow(network, block, view, piece, copy));
    }
  }
  const bytes = arrived - lists;
  return left - arrived == ROW_LIST_BYTES && bytes <= MAX_CHANGE_BYTES ? bytes : TOO_DIFFERENT;
}
