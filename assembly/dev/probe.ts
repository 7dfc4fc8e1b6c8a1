// The core with its assertions on, plus what only tests need.
import { Move, NO_MOVE } from "../board/move";
import { keyAfter, makeNullMove } from "../board/make-move";
import { Position } from "../board/position";

export * from "../index";
export * from "./scalar";
export { activate } from "../eval/dense";
export { multiplyPairs, swapRowAndMultiply, swapTwoRowsAndMultiply } from "../eval/pairwise";
export { sparseProduct } from "../eval/sparse-layer";
export { squareAndActivate } from "../eval/stacked";
export { beginEvaluation, evaluate } from "../eval/evaluate";
export { sumSquares } from "../eval/squared";
export { sumRows, swapRow, swapTwoRows } from "../eval/row-kernels";

export function passTurn(position: Position): Position {
  return makeNullMove(position);
}

export function predictKey(position: Position, move: Move): u64 {
  assert(move != NO_MOVE);
  return keyAfter(position, move);
}
