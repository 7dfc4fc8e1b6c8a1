// The rows that a position's last move exchanges. The array of positions already tells what each move changed, so
// making a move records nothing.
import { countInHand } from "../board/hand";
import { isDrop, NO_MOVE, originOf, pieceAfter, pieceBefore, targetOf } from "../board/move";
import { Color, handTypeOf, makePiece, NO_PIECE, opponent, typeOf } from "../board/piece";
import { Position } from "../board/position";
import { boardRow, handRow, hasBoardRow } from "./features";
import { Network } from "./network";
import { Products, swapRowAndMultiply, swapTwoRowsAndMultiply } from "./pairwise";
import { exchangeRow, exchangeTwoRows } from "./rows";

/** What the rows are added to. It is constant at each call, so that only one kernel is compiled in. */
export const enum Sum {
  Accumulator,
  /** An accumulator, whose pairwise products are appended to `products` in the same pass. */
  Multiplied,
  /** One i64, of rows that are one i32. */
  Scalar,
}

/** @inline */
function rowChange(removed: usize, added: usize): i64 {
  return <i64>load<i32>(added) - load<i32>(removed);
}

/**
 * Writes the sum for `position` to `target`, from that for the position before it at `source`. Both must use `block`.
 * If the move changes no row, it does nothing and returns false. @inline
 */
export function applyLastMove(
  sum: Sum,
  network: Network,
  position: Position,
  view: Color,
  block: i32,
  target: usize,
  source: usize,
  products: usize = 0,
): bool {
  const move = position.lastMove;
  if (move == NO_MOVE) return false;

  const bytes = <usize>network.width * 2;
  const mover = opponent(position.side);
  const piece = pieceAfter(move);
  const to = targetOf(move);
  let added = boardRow(network, block, view, piece, to);
  let removed: usize;
  if (isDrop(move)) {
    removed = handRow(network, block, view, piece, countInHand(position.handOf(mover), typeOf(piece)));
  } else {
    const isSeen = hasBoardRow(network, view, piece);
    removed = boardRow(network, block, view, pieceBefore(move), originOf(move));
    if (position.captured != NO_PIECE) {
      const type = handTypeOf(position.captured);
      const taken = boardRow(network, block, view, position.captured, to);
      const held = handRow(network, block, view, makePiece(mover, type), countInHand(position.handOf(mover), type) - 1);
      if (isSeen) {
        if (sum == Sum.Accumulator) exchangeTwoRows(network, target, source, removed, added, taken, held);
        else if (sum == Sum.Multiplied)
          swapTwoRowsAndMultiply(changetype<Products>(products), target, source, removed, added, taken, held, bytes);
        else store<i64>(target, load<i64>(source) + rowChange(removed, added) + rowChange(taken, held));
        return true;
      }
      removed = taken;
      added = held;
    } else if (!isSeen) return false;
  }
  if (sum == Sum.Accumulator) exchangeRow(network, target, source, removed, added);
  else if (sum == Sum.Multiplied)
    swapRowAndMultiply(changetype<Products>(products), target, source, removed, added, bytes);
  else store<i64>(target, load<i64>(source) + rowChange(removed, added));
  return true;
}
