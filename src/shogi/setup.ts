import { InputError } from "../base/errors.ts";
import {
  BLACK,
  type Color,
  COLOR_NAMES,
  colorOf,
  formatSquare,
  KING,
  KNIGHT,
  LANCE,
  PAWN,
  PIECE_NAMES,
  PIECES_IN_SET,
  SQUARE_COUNT,
  typeOf,
  unpromoted,
} from "./pieces.ts";

/** A position as plain data. */
export interface Setup {
  /** A Piece for each square. */
  squares: Uint8Array;
  /** Counts by colour, then by piece type. */
  hands: [number[], number[]];
  side: Color;
  /** The SFEN move number. */
  ply: number;
}

export function emptySetup(): Setup {
  const emptyHand = (): number[] => [0, 0, 0, 0, 0, 0, 0, 0];
  return { squares: new Uint8Array(SQUARE_COUNT), hands: [emptyHand(), emptyHand()], side: BLACK, ply: 1 };
}

/** How many of each unpromoted type are on the board and in hand. */
export function countPieces({ squares, hands }: Setup): number[] {
  const counts = PIECES_IN_SET.map((_, type) => (hands[0][type] ?? 0) + (hands[1][type] ?? 0));
  for (const piece of squares) if (piece) counts[unpromoted(typeOf(piece))]!++;
  return counts;
}

/** Throws unless the pieces stand where the rules let them, and come from one set with `spares` more of each type. */
export function checkSetup(setup: Setup, spares = 0): void {
  const kings = [0, 0];
  const pawnFiles = [0, 0];
  for (let square = 0; square < SQUARE_COUNT; square++) {
    const piece = setup.squares[square]!;
    if (!piece) continue;
    const color = colorOf(piece);
    const type = typeOf(piece);
    const owner = COLOR_NAMES[color];
    const ranksAhead = color === BLACK ? square % 9 : 8 - (square % 9);
    if (ranksAhead < (type === KNIGHT ? 2 : type <= LANCE ? 1 : 0)) {
      throw new InputError(`${owner}'s ${PIECE_NAMES[type]} on ${formatSquare(square)} could never move`);
    }
    if (type === KING && ++kings[color]! > 1) throw new InputError(`${owner} has two kings`);
    if (type !== PAWN) continue;
    const file = Math.floor(square / 9);
    if (pawnFiles[color]! & (1 << file)) throw new InputError(`${owner} has two pawns on file ${file + 1}`);
    pawnFiles[color]! |= 1 << file;
  }
  countPieces(setup).forEach((count, type) => {
    const limit = PIECES_IN_SET[type]!;
    if (count > limit + spares)
      throw new InputError(`there are ${count} ${PIECE_NAMES[type]}s, but a set has ${limit}`);
  });
}
