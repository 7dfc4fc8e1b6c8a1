import { isDrop, type Move, NO_MOVE, originOf, targetOf } from "../../shogi/move.ts";
import { opponent, SQUARE_COUNT } from "../../shogi/pieces.ts";
import type { Setup } from "../../shogi/setup.ts";

export interface BookMove {
  move: Move;
  /** The expected answer, or NO_MOVE. */
  reply: Move;
  /** In centipawns, for the side that plays the move. */
  value: number;
  depth: number;
  /** How often it was played. */
  count: number;
}

/** The ply of a position that was written without one. */
export const NO_PLY = -1;

/** A book as the writers see it: numbered positions, each with its moves. */
export interface BookView {
  readonly size: number;
  /** Lent until the next call. A missing ply reads as 1. */
  setupOf(index: number): Setup;
  movesOf(index: number): BookMove[];
}

/** The positions of `book`, with other moves. */
export function withMoves(book: BookView, movesOf: (index: number) => BookMove[]): BookView {
  return { size: book.size, setupOf: (index) => book.setupOf(index), movesOf };
}

/** A book as the player sees it. */
export interface BookLookup {
  /** The moves stored for exactly this position, in the file's order. */
  find(setup: Setup): BookMove[];
  /** A book at a URL finds only what this has fetched. It resolves to the same moves. */
  fetch?(setup: Setup): Promise<BookMove[]>;
  close?(): void;
}

/** A repeated move takes the later fields, and the counts add up. */
export function mergeMove(moves: BookMove[], later: BookMove): void {
  const index = moves.findIndex(({ move }) => move === later.move);
  if (index < 0) moves.push(later);
  else moves[index] = { ...later, count: moves[index]!.count + later.count };
}

/** The order in which a position's moves are considered. */
export function byCountThenValue(a: BookMove, b: BookMove): number {
  return b.count - a.count || b.value - a.value;
}

const LAST_SQUARE = SQUARE_COUNT - 1;

/** The same position with the board turned round and the colours exchanged. */
export function flipSetup({ squares, hands, side, ply }: Setup): Setup {
  const flipped = new Uint8Array(SQUARE_COUNT);
  for (let square = 0; square < SQUARE_COUNT; square++)
    if (squares[square]) flipped[LAST_SQUARE - square] = squares[square]! ^ 16;
  return { squares: flipped, hands: [hands[1], hands[0]], side: opponent(side), ply };
}

export function flipMove(move: Move): Move {
  if (move === NO_MOVE) return move;
  const origin = isDrop(move) ? originOf(move) : LAST_SQUARE - originOf(move);
  return (move & 0xc000) | (origin << 7) | (LAST_SQUARE - targetOf(move));
}
