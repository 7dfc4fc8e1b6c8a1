export type Color = i32;
export const BLACK: Color = 0;
export const WHITE: Color = 1;

/** Numbered as Move16 numbers dropped pieces. Promotion adds 8. */
export type PieceType = i32;
export const PAWN: PieceType = 1;
export const LANCE: PieceType = 2;
export const KNIGHT: PieceType = 3;
export const SILVER: PieceType = 4;
export const BISHOP: PieceType = 5;
export const ROOK: PieceType = 6;
export const GOLD: PieceType = 7;
export const KING: PieceType = 8;
export const HORSE: PieceType = 13;
export const DRAGON: PieceType = 14;
export const PROMOTED = 8;

/** A piece type, plus 16 for White. */
export type Piece = i32;
export const NO_PIECE: Piece = 0;
export const PIECE_CODES = 32;

export function opponent(color: Color): Color {
  return color ^ 1;
}

export function makePiece(color: Color, type: PieceType): Piece {
  return (color << 4) | type;
}

export function typeOf(piece: Piece): PieceType {
  return piece & 15;
}

export function colorOf(piece: Piece): Color {
  return piece >> 4;
}

export function withOtherColor(piece: Piece): Piece {
  return piece ^ 16;
}

/** The type that a captured piece has in hand. Not for kings. */
export function handTypeOf(piece: Piece): PieceType {
  return piece & 7;
}

export function canPromote(type: PieceType): bool {
  return type < GOLD;
}

/** In units of 1/90 of a pawn, by piece type. */
const VALUES = memory.data<i16>([0, 90, 270, 360, 495, 810, 990, 540, 0, 540, 540, 540, 540, 990, 1350, 0]);

export function valueOf(piece: Piece): i32 {
  return load<i16>(typeOf(piece) << 1, VALUES);
}

/** What a capture swings: the piece leaves the board and enters the captor's hand. */
export function exchangeValueOf(piece: Piece): i32 {
  return valueOf(piece) + valueOf(handTypeOf(piece));
}
