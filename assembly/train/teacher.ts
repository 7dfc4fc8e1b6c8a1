// A teacher's value, averaged over a position and its mirror image. A network that is not symmetric gives two
// estimates of one truth, and their mean is better than either.
import { countInHand } from "../board/hand";
import { isDrop, Move, originOf, targetOf } from "../board/move";
import { BLACK, GOLD, NO_PIECE, PAWN, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { addToHand, clearPosition, finishPosition, placePiece } from "../board/setup";
import { rankOf, Square, SQUARE_COUNT } from "../board/square";
import { beginEvaluation, evaluate } from "../eval/evaluate";

/** Accumulators have 256 slots, chosen by ply. The mirrored line runs half way round from the real one. */
const TWIN_PLY_OFFSET = 128;
export const MAX_LINE_PLIES = TWIN_PLY_OFFSET - 2;

const TWINS = memory.data(TWIN_PLY_OFFSET * <i32>offsetof<Position>(), 64);

function mirrorSquare(square: Square): Square {
  return 72 - square + 2 * rankOf(square);
}

export function mirrorMove(move: Move): Move {
  const origin = isDrop(move) ? originOf(move) : mirrorSquare(originOf(move));
  return (move & ~0x3fff) | (origin << 7) | mirrorSquare(targetOf(move));
}

/** Prepares `teacherValue` for a line from `root`, and returns the root's mirror image. */
export function beginTeaching(teacher: usize, root: Position): Position {
  const twin = changetype<Position>(TWINS);
  clearPosition(twin);
  for (let square = 0; square < SQUARE_COUNT; square++)
    if (root.pieceOn(square) != NO_PIECE) placePiece(twin, root.pieceOn(square), mirrorSquare(square));
  for (let color = BLACK; color <= WHITE; color++)
    for (let type = PAWN; type <= GOLD; type++) addToHand(twin, color, type, countInHand(root.handOf(color), type));
  finishPosition(twin, root.side, root.ply + TWIN_PLY_OFFSET);
  beginEvaluation(teacher, root);
  beginEvaluation(teacher, twin);
  return twin;
}

export function teacherValue(position: Position, twin: Position): f32 {
  return <f32>(evaluate(position) + evaluate(twin)) / 2;
}
