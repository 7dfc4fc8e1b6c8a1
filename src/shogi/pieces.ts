// The numbering of assembly/board/piece.ts and square.ts.

export type Color = 0 | 1;
export const BLACK = 0;
export const WHITE = 1;
export const COLORS: readonly Color[] = [BLACK, WHITE];
export const COLOR_NAMES = ["Black", "White"] as const;

/** Promotion adds PROMOTED. */
export type PieceType = number;
export const PAWN = 1;
export const LANCE = 2;
export const KNIGHT = 3;
export const SILVER = 4;
export const BISHOP = 5;
export const ROOK = 6;
export const GOLD = 7;
export const KING = 8;
export const PROMOTED = 8;

/** By unpromoted type. */
export const PIECE_LETTERS = " PLNSBRGK";
export const PIECE_NAMES = ["", "pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king"] as const;
export const PIECES_IN_SET = [0, 18, 4, 4, 4, 2, 2, 4, 2] as const;

/** In the order of a canonical SFEN. */
export const HAND_TYPES: readonly PieceType[] = [ROOK, BISHOP, GOLD, SILVER, KNIGHT, LANCE, PAWN];

/** A piece type, plus 16 for White. 0 is an empty square. */
export type Piece = number;

/** file × 9 + rank, both from 0: 1a is 0 and 9i is 80. */
export type Square = number;
export const SQUARE_COUNT = 81;

export function opponent(color: Color): Color {
  return color === BLACK ? WHITE : BLACK;
}

export function makePiece(color: Color, type: PieceType): Piece {
  return (color << 4) | type;
}

export function typeOf(piece: Piece): PieceType {
  return piece & 15;
}

export function colorOf(piece: Piece): Color {
  return piece >> 4 ? WHITE : BLACK;
}

export function unpromoted(type: PieceType): PieceType {
  return type > KING ? type - PROMOTED : type;
}

/** As in an SFEN: `+P`, `k`. */
export function formatPiece(piece: Piece): string {
  const letter = PIECE_LETTERS.charAt(unpromoted(typeOf(piece)));
  return (typeOf(piece) > KING ? "+" : "") + (colorOf(piece) === BLACK ? letter : letter.toLowerCase());
}

export function formatSquare(square: Square): string {
  return `${Math.floor(square / 9) + 1}${"abcdefghi".charAt(square % 9)}`;
}
