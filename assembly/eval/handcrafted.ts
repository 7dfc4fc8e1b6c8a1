// Material and nearness to the kings. It needs no file, and works without kings, which no network does.
import { firstSquare, isAny, withoutFirst } from "../board/bitboard";
import { countInHand } from "../board/hand";
import { BISHOP, Color, GOLD, KING, KNIGHT, opponent, PAWN, Piece, ROOK, typeOf, valueOf } from "../board/piece";
import { Position } from "../board/position";
import { distance, fileOf, NO_SQUARE, rankOf, seenBy, Square } from "../board/square";

const TEMPO = 20;

/** 0 for a king that is absent or `range` steps away, and 1 more for each step nearer. */
function nearness(square: Square, king: Square, range: i32): i32 {
  return king == NO_SQUARE ? 0 : max(0, range - distance(square, king));
}

function placement(position: Position, color: Color, piece: Piece, square: Square): i32 {
  const type = typeOf(piece);
  const advance = 8 - rankOf(seenBy(color, square));
  if (type == KING) return 14 * min(3, abs(fileOf(square) - 4)) - 24 * min(3, max(0, advance - 1));
  if (type == PAWN) return 4 * advance;
  const attack = nearness(square, position.kingOf(opponent(color)), 5);
  if (type <= KNIGHT) return 6 * attack;
  if (type == BISHOP || type == ROOK) return 10 * attack;
  return 22 * attack + 20 * nearness(square, position.kingOf(color), 4);
}

function valueFor(position: Position, color: Color): i32 {
  let value = 0;
  for (let rest = position.piecesOf(color); isAny(rest); rest = withoutFirst(rest)) {
    const square = firstSquare(rest);
    const piece = position.pieceOn(square);
    value += valueOf(piece) + placement(position, color, piece, square);
  }
  // A piece in hand can go anywhere, so it is worth an eighth more.
  for (let type = PAWN; type <= GOLD; type++)
    value += (countInHand(position.handOf(color), type) * valueOf(type) * 9) >> 3;
  return value;
}

export function handcraftedValue(position: Position): i32 {
  return valueFor(position, position.side) - valueFor(position, opponent(position.side)) + TEMPO;
}
