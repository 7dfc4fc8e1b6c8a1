import { type Move, parseMove } from "../../shogi/move.ts";
import type { Board } from "../../wasm/board.ts";

/** Deeper than any search's line, and within the room that a board has beyond a game. */
const LONGEST_LINE = 200;

/** An engine's line as far as it is legal: it may end in `rep_draw`, or in a stale move from a hash table. */
export function legalPart(board: Board, words: readonly string[]): Move[] {
  const moves: Move[] = [];
  for (const word of words.slice(0, LONGEST_LINE)) {
    const move = parseMove(word);
    if (move === undefined || !board.tryPush(move)) break;
    moves.push(move);
  }
  board.pop(moves.length);
  return moves;
}
