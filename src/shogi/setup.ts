import { InputError } from "../base/errors.ts";
import { POSITION_FAULTS } from "./faults.ts";
import {
  BLACK,
  type Color,
  colorOf,
  KING,
  KNIGHT,
  LANCE,
  PAWN,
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

    const ranksAhead = color === BLACK ? square % 9 : 8 - (square % 9);
    if (ranksAhead < (type === KNIGHT ? 2 : type <= LANCE ? 1 : 0))
      throw new InputError(POSITION_FAULTS.deadPiece(color, type, square));
    if (type === KING && ++kings[color]! > 1) throw new InputError(POSITION_FAULTS.twoKings(color, square));
    if (type !== PAWN) continue;
    const file = Math.floor(square / 9);
    if (pawnFiles[color]! & (1 << file)) throw new InputError(POSITION_FAULTS.twoPawns(color, square));
    pawnFiles[color]! |= 1 << file;
  }
  checkedCounts(setup, spares);
}

/** As `countPieces`, but throws if there are more than in a set. */
export function checkedCounts(setup: Setup, spares = 0): number[] {
  const counts = countPieces(setup);
  const type = counts.findIndex((count, type) => count > PIECES_IN_SET[type]! + spares);
  if (type < 0) return counts;
  throw new InputError(POSITION_FAULTS.tooMany(type, counts[type]!, PIECES_IN_SET[type]!));
}
