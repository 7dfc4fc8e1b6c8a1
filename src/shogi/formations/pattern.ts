// Arrangements of one side's pieces. They are written as Black has them, and hold for White turned round.
import { BLACK, type Color, makePiece, PIECE_LETTERS, type PieceType, type Square, SQUARE_COUNT } from "../pieces.ts";
import type { Setup } from "../setup.ts";

/** Each piece must stand on one of its squares. */
export type Pattern = readonly { type: PieceType; squares: readonly Square[] }[];

/** `K28/39 S38` is a king on 2八 or 3九, and a silver on 3八. */
export function parsePattern(text: string): Pattern {
  return text.split(" ").map((word) => ({
    type: PIECE_LETTERS.indexOf(word.charAt(0)),
    squares: word
      .slice(1)
      .split("/")
      .map(([file, rank]) => (Number(file) - 1) * 9 + Number(rank) - 1),
  }));
}

/** Between a square of the board and that square as `color` sees it, in either direction. */
export function seenBy(color: Color, square: Square): Square {
  return color === BLACK ? square : SQUARE_COUNT - 1 - square;
}

export function matches(setup: Setup, color: Color, pattern: Pattern): boolean {
  return pattern.every(({ type, squares }) =>
    squares.some((square) => setup.squares[seenBy(color, square)] === makePiece(color, type)),
  );
}
