import { isDrop, type Move, targetOf } from "../../../shogi/move.ts";
import { SQUARE_COUNT } from "../../../shogi/pieces.ts";
import type { Board } from "../../../wasm/board.ts";

/**
 * Whether a static value can be learnt here: it cannot see a capture that is about to happen, and a search does not
 * evaluate a check. `bestMove` is as a file gave it, so it may be 0 or off the board.
 */
export function isQuiet(board: Board, bestMove: Move): boolean {
  const target = targetOf(bestMove);
  const captures = bestMove !== 0 && !isDrop(bestMove) && target < SQUARE_COUNT && board.pieceOn(target) !== 0;
  return !board.inCheck && !captures;
}
