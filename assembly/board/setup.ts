// Builds a position piece by piece: clearPosition, then placePiece and addToHand, then finishPosition.
import { isAny, noSquares } from "./bitboard";
import { handUnit } from "./hand";
import { BLACK, Color, colorOf, KING, makePiece, opponent, Piece, PieceType, typeOf, WHITE } from "./piece";
import { Position } from "./position";
import { NO_SQUARE, Square } from "./square";
import { attackersOf } from "./threats";
import { boardKeyOf, handKeyOf, SIDE_KEY } from "./zobrist";

export function clearPosition(position: Position): void {
  memory.fill(position.address, 0, offsetof<Position>());
  position.setKing(BLACK, NO_SQUARE);
  position.setKing(WHITE, NO_SQUARE);
}

export function placePiece(position: Position, piece: Piece, square: Square): void {
  position.togglePiece(piece, square);
  position.setPieceOn(square, piece);
  position.boardKey ^= boardKeyOf(piece, square);
  if (typeOf(piece) == KING) position.setKing(colorOf(piece), square);
}

export function addToHand(position: Position, color: Color, type: PieceType, count: i32): void {
  position.setHand(color, position.handOf(color) + handUnit(type) * count);
  position.handKey += handKeyOf(makePiece(color, type)) * <u64>count;
}

/** Returns false if the side to move could capture the king, which no game allows. */
export function finishPosition(position: Position, side: Color, ply: i32): bool {
  const enemy = opponent(side);
  position.side = side;
  position.ply = ply;
  if (side == WHITE) position.boardKey ^= SIDE_KEY;
  const king = position.kingOf(side);
  position.checkers = king == NO_SQUARE ? noSquares() : attackersOf(position, king, enemy, position.occupied);
  return !isAny(attackersOf(position, position.kingOf(enemy), side, position.occupied));
}
