// The teachers' value, averaged over all of them, and over a position and its mirror image. Each is an estimate of one
// truth with errors of its own, so their mean is better than any.
import { countInHand } from "../board/hand";
import { makeMove, makeNullMove } from "../board/make-move";
import { isDrop, Move, NO_MOVE, originOf, targetOf } from "../board/move";
import { BLACK, GOLD, NO_PIECE, PAWN, WHITE } from "../board/piece";
import { Position } from "../board/position";
import { addToHand, clearPosition, finishPosition, placePiece } from "../board/setup";
import { rankOf, Square, SQUARE_COUNT } from "../board/square";
import { beginEvaluation, EVAL_WORKSPACE_BYTES, evaluate, resumeEvaluation } from "../eval/evaluate";

/** Accumulators have 256 slots, chosen by ply. The mirrored line runs half way round from the real one. */
const TWIN_PLY_OFFSET = 128;
export const MAX_LINE_PLIES = TWIN_PLY_OFFSET - 2;

const LINES_AT: usize = 64;
const WORKSPACE_AT = (LINES_AT + 2 * TWIN_PLY_OFFSET * offsetof<Position>() + 63) & ~63;
const TEACHER_BYTES = (WORKSPACE_AT + EVAL_WORKSPACE_BYTES + 63) & ~63;

let teachers: usize = 0;
let teacherCount = 0;
let rootPly = 0;

/** A position holds one network's accumulators, so each teacher follows the line in copies of its own. */
@unmanaged
class Teacher {
  network!: usize;

  @inline static at(index: i32): Teacher {
    return changetype<Teacher>(teachers + index * TEACHER_BYTES);
  }

  @inline get workspace(): usize {
    return changetype<usize>(this) + WORKSPACE_AT;
  }

  @inline copyAt(height: i32): Position {
    return changetype<Position>(changetype<usize>(this) + LINES_AT).offsetBy(height);
  }

  @inline twinAt(height: i32): Position {
    return this.copyAt(TWIN_PLY_OFFSET + height);
  }
}

export function teacherBytes(): usize {
  return TEACHER_BYTES;
}

/** `block` has `teacherBytes` for each teacher that will be added. */
export function useTeacherMemory(block: usize): void {
  teachers = block;
}

/** A `network` of 0 is the hand-written evaluation. */
export function addTeacher(network: usize): void {
  Teacher.at(teacherCount++).network = network;
}

function mirrorSquare(square: Square): Square {
  return 72 - square + 2 * rankOf(square);
}

function mirrorMove(move: Move): Move {
  const origin = isDrop(move) ? originOf(move) : mirrorSquare(originOf(move));
  return (move & ~0x3fff) | (origin << 7) | mirrorSquare(targetOf(move));
}

function setUpCopy(copy: Position, root: Position, isMirrored: bool): Position {
  clearPosition(copy);
  for (let square = 0; square < SQUARE_COUNT; square++) {
    const piece = root.pieceOn(square);
    if (piece != NO_PIECE) placePiece(copy, piece, isMirrored ? mirrorSquare(square) : square);
  }
  for (let color = BLACK; color <= WHITE; color++)
    for (let type = PAWN; type <= GOLD; type++) addToHand(copy, color, type, countInHand(root.handOf(color), type));
  finishPosition(copy, root.side, root.ply + select(TWIN_PLY_OFFSET, 0, isMirrored));
  return copy;
}

/** Prepares `teacherValue` for a line from `root`. */
export function beginTeaching(root: Position): void {
  rootPly = root.ply;
  for (let index = 0; index < teacherCount; index++) {
    const teacher = Teacher.at(index);
    resumeEvaluation(teacher.network, teacher.workspace);
    beginEvaluation(teacher.network, setUpCopy(teacher.copyAt(0), root, false));
    beginEvaluation(teacher.network, setUpCopy(teacher.twinAt(0), root, true));
  }
}

/** Tells the teachers of the line's latest move or pass, which led to `position`. Returns `position`. */
export function follow(position: Position): Position {
  const move = position.lastMove;
  const height = position.ply - 1 - rootPly;
  for (let index = 0; index < teacherCount; index++) {
    const teacher = Teacher.at(index);
    if (move == NO_MOVE) {
      makeNullMove(teacher.copyAt(height));
      makeNullMove(teacher.twinAt(height));
    } else {
      makeMove(teacher.copyAt(height), move, position.inCheck);
      makeMove(teacher.twinAt(height), mirrorMove(move), position.inCheck);
    }
  }
  return position;
}

/** Of the root, or of a position that the teachers have followed the line to. */
export function teacherValue(position: Position): f32 {
  const height = position.ply - rootPly;
  let sum = 0;
  for (let index = 0; index < teacherCount; index++) {
    const teacher = Teacher.at(index);
    resumeEvaluation(teacher.network, teacher.workspace);
    sum += evaluate(teacher.copyAt(height)) + evaluate(teacher.twinAt(height));
  }
  return f32(sum) / f32(teacherCount << 1);
}
