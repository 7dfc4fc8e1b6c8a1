import { attacksOf, neighbours, standingRoom } from "./attacks";
import {
  Bitboard,
  contains,
  either,
  except,
  filesWithout,
  firstSquare,
  hasSeveral,
  isAny,
  only,
  toggled,
  withoutFirst,
} from "./bitboard";
import { between } from "./geometry";
import { holds } from "./hand";
import {
  boardMove,
  drop,
  droppedType,
  isDrop,
  isPromotion,
  Move,
  Move16,
  NO_MOVE,
  originOf,
  pieceAfter,
  promotion,
  targetOf,
} from "./move";
import { canPromote, GOLD, KING, makePiece, NO_PIECE, opponent, PAWN, typeOf } from "./piece";
import { Position } from "./position";
import { forward, isInPromotionZone, Square, SQUARE_COUNT } from "./square";
import { attackersOf, exposesKing, findPins } from "./threats";

/** Whether the king of the side to move would be safe on `to`. @inline */
export function isSafeForKing(position: Position, to: Square): bool {
  const occupied = toggled(position.occupied, position.kingOf(position.side));
  return !isAny(attackersOf(position, to, opponent(position.side), occupied));
}

/** Whether a generated move keeps its own king safe. Needs `findPins`. @inline */
export function isLegal(position: Position, move: Move): bool {
  if (isDrop(move)) return true;
  if (typeOf(pieceAfter(move)) == KING) return isSafeForKing(position, targetOf(move));
  return !exposesKing(position, position.side, originOf(move), targetOf(move));
}

/** Whether a pawn dropped on `to`, in front of the enemy king, would mate. */
export function isPawnDropMate(position: Position, to: Square): bool {
  const side = position.side;
  const enemy = opponent(side);
  const king = position.kingOf(enemy);
  const occupied = toggled(position.occupied, to);
  if (!isAny(attackersOf(position, to, side, occupied))) return false;

  findPins(position);
  for (
    let rest = except(attackersOf(position, to, enemy, occupied), only(king));
    isAny(rest);
    rest = withoutFirst(rest)
  ) {
    if (!exposesKing(position, enemy, firstSquare(rest), to)) return false;
  }
  const withoutKing = toggled(occupied, king);
  for (let rest = except(neighbours(king), position.piecesOf(enemy)); isAny(rest); rest = withoutFirst(rest)) {
    if (!isAny(attackersOf(position, firstSquare(rest), side, withoutKing))) return false;
  }
  return true;
}

/** Where a piece other than the king may go to answer a single check. */
export function checkAnswers(position: Position): Bitboard {
  return either(between(position.kingOf(position.side), firstSquare(position.checkers)), position.checkers);
}

function expandDrop(position: Position, move: Move16): Move {
  const side = position.side;
  const type = droppedType(move);
  const to = targetOf(move);
  if (isPromotion(move) || type < PAWN || type > GOLD || !holds(position.handOf(side), type)) return NO_MOVE;
  const piece = makePiece(side, type);
  if (position.pieceOn(to) != NO_PIECE || !contains(standingRoom(piece), to)) return NO_MOVE;
  if (type == PAWN) {
    if (!contains(filesWithout(position.own(position.pawns)), to)) return NO_MOVE;
    if (to + forward(side) == position.kingOf(opponent(side)) && isPawnDropMate(position, to)) return NO_MOVE;
  }
  return drop(piece, to);
}

function expandBoardMove(position: Position, move: Move16): Move {
  const side = position.side;
  const from = originOf(move);
  const to = targetOf(move);
  const own = position.piecesOf(side);
  if (from >= SQUARE_COUNT || !contains(own, from)) return NO_MOVE;
  const piece = position.pieceOn(from);
  if (!contains(except(attacksOf(piece, from, position.occupied), own), to)) return NO_MOVE;
  if (!isPromotion(move)) return contains(standingRoom(piece), to) ? boardMove(piece, from, to) : NO_MOVE;
  const touchesZone = isInPromotionZone(side, from) || isInPromotionZone(side, to);
  return canPromote(typeOf(piece)) && touchesZone ? promotion(piece, from, to) : NO_MOVE;
}

/** The move that any 16 bits stand for, if a generator could have produced it here; else NO_MOVE. */
export function expandMove(position: Position, move16: Move16): Move {
  if (targetOf(move16) >= SQUARE_COUNT) return NO_MOVE;
  const move = isDrop(move16) ? expandDrop(position, move16) : expandBoardMove(position, move16);
  if (move == NO_MOVE || !position.inCheck || typeOf(pieceAfter(move)) == KING) return move;
  return !hasSeveral(position.checkers) && contains(checkAnswers(position), targetOf(move)) ? move : NO_MOVE;
}

/** The move that any 16 bits stand for, if it is legal; else NO_MOVE. */
export function legalMoveFrom(position: Position, move16: Move16): Move {
  const move = expandMove(position, move16);
  findPins(position);
  return move != NO_MOVE && isLegal(position, move) ? move : NO_MOVE;
}
