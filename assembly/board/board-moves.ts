// `everyMove` includes the non-promotions that never help outside mate problems: pawn, bishop, rook, and a lance on
// the second rank.
import { lanceAttacks, neighbours, reach } from "./attacks";
import {
  advanced,
  Bitboard,
  both,
  contains,
  either,
  except,
  farRanks,
  firstSquare,
  highLane,
  isAny,
  LOW_LANE_SQUARES,
  lowLane,
  promotionZone,
  withoutFirst,
} from "./bitboard";
import { append, boardMove, Move, MoveCursor, promotion } from "./move";
import {
  BISHOP,
  colorOf,
  GOLD,
  KING,
  KNIGHT,
  LANCE,
  makePiece,
  PAWN,
  Piece,
  PieceType,
  ROOK,
  SILVER,
  typeOf,
} from "./piece";
import { Position } from "./position";
import { bishopAttacks, rookAttacks } from "./sliders";
import { forward, Square } from "./square";

/** Appends `template`, a move to square 0, once for each target. @inline */
export function appendEach(cursor: MoveCursor, template: Move, targets: Bitboard): MoveCursor {
  for (let bits = lowLane(targets); bits != 0; bits &= bits - 1) cursor = append(cursor, template + <u32>ctz(bits));
  for (let bits = <u32>highLane(targets); bits != 0; bits &= bits - 1)
    cursor = append(cursor, template + LOW_LANE_SQUARES + ctz(bits));
  return cursor;
}

/** Moves of an unpromoted lance, knight, silver, bishop or rook. @inline */
function appendPromotable(
  cursor: MoveCursor,
  piece: Piece,
  type: PieceType,
  from: Square,
  targets: Bitboard,
  everyMove: bool,
): MoveCursor {
  if (!isAny(targets)) return cursor;
  const side = colorOf(piece);
  const zone = promotionZone(side);
  const promoting = type >= SILVER && contains(zone, from) ? targets : both(targets, zone);
  if (!isAny(promoting)) return appendEach(cursor, boardMove(piece, from, 0), targets);
  cursor = appendEach(cursor, promotion(piece, from, 0), promoting);
  let plain = targets;
  if (type == LANCE) plain = except(targets, farRanks(side, everyMove ? 1 : 2));
  else if (type == KNIGHT) plain = except(targets, farRanks(side, 2));
  else if (type != SILVER && !everyMove) plain = except(targets, promoting);
  return appendEach(cursor, boardMove(piece, from, 0), plain);
}

/** @inline */
function appendMajor(
  cursor: MoveCursor,
  position: Position,
  type: PieceType,
  from: Square,
  targets: Bitboard,
  everyMove: bool,
): MoveCursor {
  const piece = position.pieceOn(from);
  const lines = type == BISHOP ? bishopAttacks(from, position.occupied) : rookAttacks(from, position.occupied);
  if (typeOf(piece) == type) return appendPromotable(cursor, piece, type, from, both(lines, targets), everyMove);
  return appendEach(cursor, boardMove(piece, from, 0), both(either(lines, neighbours(from)), targets));
}

/** Moves to `targets` by the pawns among `movers`. */
export function appendPawnMoves(
  cursor: MoveCursor,
  position: Position,
  movers: Bitboard,
  targets: Bitboard,
  everyMove: bool,
): MoveCursor {
  const side = position.side;
  const pawn = makePiece(side, PAWN);
  const reached = both(advanced(side, both(position.pawns, movers)), targets);
  for (let rest = both(reached, promotionZone(side)); isAny(rest); rest = withoutFirst(rest)) {
    const to = firstSquare(rest);
    cursor = append(cursor, promotion(pawn, to - forward(side), to));
  }
  for (let rest = except(reached, farRanks(side, everyMove ? 1 : 3)); isAny(rest); rest = withoutFirst(rest)) {
    const to = firstSquare(rest);
    cursor = append(cursor, boardMove(pawn, to - forward(side), to));
  }
  return cursor;
}

/** Moves to `targets` by `movers` other than pawns and the king. */
export function appendPieceMoves(
  cursor: MoveCursor,
  position: Position,
  movers: Bitboard,
  targets: Bitboard,
  everyMove: bool,
): MoveCursor {
  const side = position.side;
  for (let rest = both(position.lances, movers); isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const reached = both(lanceAttacks(side, from, position.occupied), targets);
    cursor = appendPromotable(cursor, makePiece(side, LANCE), LANCE, from, reached, everyMove);
  }
  for (let rest = both(position.knights, movers); isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const knight = makePiece(side, KNIGHT);
    cursor = appendPromotable(cursor, knight, KNIGHT, from, both(reach(knight, from), targets), everyMove);
  }
  for (let rest = both(position.silvers, movers); isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    const silver = makePiece(side, SILVER);
    cursor = appendPromotable(cursor, silver, SILVER, from, both(reach(silver, from), targets), everyMove);
  }
  for (let rest = both(position.golds, movers); isAny(rest); rest = withoutFirst(rest)) {
    const from = firstSquare(rest);
    cursor = appendEach(
      cursor,
      boardMove(position.pieceOn(from), from, 0),
      both(reach(makePiece(side, GOLD), from), targets),
    );
  }
  for (let rest = both(position.bishops, movers); isAny(rest); rest = withoutFirst(rest)) {
    cursor = appendMajor(cursor, position, BISHOP, firstSquare(rest), targets, everyMove);
  }
  for (let rest = both(position.rooks, movers); isAny(rest); rest = withoutFirst(rest)) {
    cursor = appendMajor(cursor, position, ROOK, firstSquare(rest), targets, everyMove);
  }
  return cursor;
}

/** @inline */
export function appendKingMoves(cursor: MoveCursor, position: Position, targets: Bitboard): MoveCursor {
  const king = position.kingOf(position.side);
  return appendEach(cursor, boardMove(makePiece(position.side, KING), king, 0), both(neighbours(king), targets));
}
