// The core with its assertions on, plus what only tests need.
import { attacksOf } from "../board/attacks";
import { contains } from "../board/bitboard";
import { expandMove } from "../board/legality";
import { Move, Move16, NO_MOVE } from "../board/move";
import { keyAfter, makeNullMove } from "../board/make-move";
import { Position } from "../board/position";
import { Square } from "../board/square";
import { CONTROL_MAP_BYTES, findTargets, mapControls, Targets, targetsMissed } from "../search/survey";

export * from "../index";
export * from "./scalar";
export { activate } from "../eval/dense";
export { multiplyPairs, swapRowAndMultiply, swapTwoRowsAndMultiply } from "../eval/pairwise";
export { sparseProduct } from "../eval/sparse-layer";
export { squareAndActivate } from "../eval/stacked";
export { beginEvaluation, evaluate, evaluateTactics } from "../eval/evaluate";
export { sumSquares } from "../eval/squared";
export * from "./row-kernels";
export { tacticalRows } from "../eval/tactics/listing";
export {
  BY_ATTACKED_PIECE,
  BY_CHECKING_DROP,
  BY_CHECKING_PIECE,
  BY_FORK,
  BY_MAJOR_PIECE,
  BY_RING_SQUARE,
  BY_TENSION,
  BY_ZONE_SQUARE,
  ROWS_PER_SIDE,
} from "../eval/tactics/tables";

export function passTurn(position: Position): Position {
  return makeNullMove(position);
}

export function predictKey(position: Position, move: Move): u64 {
  assert(move != NO_MOVE);
  return keyAfter(position, move);
}

const SURVEY = memory.data(<i32>(offsetof<Targets>() + CONTROL_MAP_BYTES), 16);

/** The address of each square's `Control`. */
export function controlMap(position: Position): usize {
  const targets = changetype<Targets>(SURVEY);
  findTargets(targets, position, NO_MOVE);
  mapControls(SURVEY + offsetof<Targets>(), position, targets);
  return SURVEY + offsetof<Targets>();
}

/** A bit for each of the `Targets` that the piece attacks after `move`. */
export function targetsHit(position: Position, move: Move16, threat: Move16): i32 {
  const targets = changetype<Targets>(SURVEY);
  findTargets(targets, position, threat);
  return i16x8.bitmask(targetsMissed(targets, position.occupied, expandMove(position, move))) ^ 255;
}

export function attacks(position: Position, from: Square, to: Square): bool {
  return contains(attacksOf(position.pieceOn(from), from, position.occupied), to);
}
