import type { Board } from "../../../wasm/board.ts";
import type { Move } from "../../../shogi/move.ts";
import type { Setup } from "../../../shogi/setup.ts";
import { type BookLookup, type BookMove, byCountThenValue, flipMove, flipSetup } from "../entry.ts";

export interface Probe {
  /** Legal, by count and then by value. */
  moves: BookMove[];
  illegal: Move[];
  isFlipped: boolean;
}

/** What the first of `books` that knows the board's position, or else its flip, has to say. */
export function probeBooks(books: readonly BookLookup[], board: Board, triesFlip: boolean): Probe {
  const setup = board.toSetup();
  for (const book of books) {
    let found = book.find(setup);
    const isFlipped = found.length === 0 && triesFlip;
    if (isFlipped)
      found = book
        .find(flipSetup(setup))
        .map((entry) => ({ ...entry, move: flipMove(entry.move), reply: flipMove(entry.reply) }));
    if (found.length === 0) continue;
    return {
      moves: found.filter(({ move }) => board.isLegal(move)).sort(byCountThenValue),
      illegal: found.map(({ move }) => move).filter((move) => !board.isLegal(move)),
      isFlipped,
    };
  }
  return { moves: [], illegal: [], isFlipped: false };
}

/** Brings what `probeBooks` will look for from the books that lie at a URL. */
export async function fetchPosition(books: readonly BookLookup[], setup: Setup, triesFlip: boolean): Promise<void> {
  for (const book of books) {
    if (!book.fetch) continue;
    // Both at once, since each waits for one answer after another.
    const flipped = triesFlip ? book.fetch(flipSetup(setup)) : undefined;
    flipped?.catch(() => undefined);
    if ((await book.fetch(setup)).length === 0) await flipped;
  }
}

export function totalCount(moves: readonly BookMove[]): number {
  return moves.reduce((sum, { count }) => sum + count, 0);
}

/** A move's part of the count, from 0 to 1. If all counts are 0, the moves share equally. */
export function shareOf({ count }: BookMove, moves: readonly BookMove[]): number {
  const total = totalCount(moves);
  return total === 0 ? 1 / moves.length : count / total;
}
