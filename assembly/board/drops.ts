import { reach } from "./attacks";
import {
  Bitboard,
  both,
  except,
  farRanks,
  filesWithout,
  firstSquare,
  highLane,
  isAny,
  LOW_LANE_SQUARES,
  lowLane,
} from "./bitboard";
import { appendEach } from "./board-moves";
import { handField, holds } from "./hand";
import { isPawnDropMate } from "./legality";
import { drop, MOVE_BYTES, MoveCursor } from "./move";
import { BISHOP, GOLD, KNIGHT, LANCE, makePiece, opponent, PAWN, PieceType, ROOK, SILVER } from "./piece";
import { Position } from "./position";
import { Square } from "./square";

/** Legal pawn drops on `targets`, which must be empty squares. */
export function appendPawnDrops(cursor: MoveCursor, position: Position, targets: Bitboard): MoveCursor {
  const side = position.side;
  const enemy = opponent(side);
  let squares = both(except(targets, farRanks(side, 1)), filesWithout(position.own(position.pawns)));
  const checking = both(squares, reach(makePiece(enemy, PAWN), position.kingOf(enemy)));
  if (isAny(checking) && isPawnDropMate(position, firstSquare(checking))) squares = except(squares, checking);
  return appendEach(cursor, drop(makePiece(side, PAWN), 0), squares);
}

/** Writes a drop template if the type is held, and moves on only then. @inline */
function noteHeld(cursor: MoveCursor, position: Position, type: PieceType): MoveCursor {
  store<u32>(cursor, drop(makePiece(position.side, type), 0));
  return cursor + select<usize>(MOVE_BYTES, 0, holds(position.handOf(position.side), type));
}

/** @inline */
function storeDrops(cursor: MoveCursor, first: v128, second: v128, to: Square): void {
  v128.store(cursor, i32x4.add(first, i32x4.splat(to)));
  v128.store(cursor, i32x4.add(second, i32x4.splat(to)), 16);
}

/** Stores all eight templates for each square, but keeps only the first `bytes` of them. @inline */
function appendBand(cursor: MoveCursor, first: v128, second: v128, bytes: usize, squares: Bitboard): MoveCursor {
  for (let bits = lowLane(squares); bits != 0; bits &= bits - 1, cursor += bytes)
    storeDrops(cursor, first, second, <i32>ctz(bits));
  for (let bits = <u32>highLane(squares); bits != 0; bits &= bits - 1, cursor += bytes)
    storeDrops(cursor, first, second, LOW_LANE_SQUARES + ctz(bits));
  return cursor;
}

/** Drops of pawns on `pawnTargets` and of other pieces on `targets`. All must be empty squares. */
export function appendDrops(
  cursor: MoveCursor,
  position: Position,
  pawnTargets: Bitboard,
  targets: Bitboard,
): MoveCursor {
  const side = position.side;
  const hand = position.handOf(side);
  if (holds(hand, PAWN)) cursor = appendPawnDrops(cursor, position, pawnTargets);
  if ((hand & ~handField(PAWN)) == 0) return cursor;

  // Lance and knight come last, so that the far ranks can use a shorter list.
  let end = noteHeld(cursor, position, GOLD);
  end = noteHeld(end, position, SILVER);
  end = noteHeld(end, position, ROOK);
  end = noteHeld(end, position, BISHOP);
  const onLastRank = end - cursor;
  end = noteHeld(end, position, LANCE);
  const onSecondRank = end - cursor;
  const elsewhere = noteHeld(end, position, KNIGHT) - cursor;
  const first = v128.load(cursor);
  const second = v128.load(cursor, 16);

  const lastRank = farRanks(side, 1);
  const lastTwoRanks = farRanks(side, 2);
  cursor = appendBand(cursor, first, second, elsewhere, except(targets, lastTwoRanks));
  cursor = appendBand(cursor, first, second, onSecondRank, both(targets, except(lastTwoRanks, lastRank)));
  return appendBand(cursor, first, second, onLastRank, both(targets, lastRank));
}
