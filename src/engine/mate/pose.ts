// Turns what a user asks about a position into a question that the solver can take.
import { InputError, quote } from "../../base/errors.ts";
import { defineNotices } from "../../base/notice.ts";
import { type Move, parseMove } from "../../shogi/move.ts";
import { type Color, opponent } from "../../shogi/pieces.ts";
import type { Board } from "../../wasm/board.ts";
import type { MateRules } from "./prover.ts";

export const PROBLEM_FAULTS = defineNotices({
  defenderNotInCheck: () => "the defender is to move, but is not in check",
  checkNeedsAttacker: () => "a problem is checked with the attacker to move",
  solutionIllegal: (ply: number, move: string) => `move ${ply} of the solution, ${move}, is illegal`,
  solutionNoCheck: (ply: number, move: string) => `move ${ply} of the solution, ${move}, does not check`,
  solutionEven: () => "the solution ends with a move of the defender",
});

export interface Posing {
  rules: MateRules;
  defends: boolean;
}

export function attackerOf(board: Board, defends: boolean): Color {
  return defends ? opponent(board.side) : board.side;
}

/** Unless the user says otherwise, a side without a king is the attacker, and has its problem counted as a tsume. */
export function pose(board: Board, given: { [Key in keyof Posing]?: Posing[Key] | undefined } = {}): Posing {
  const defends = given.defends ?? (board.inCheck && board.kingSquare(opponent(board.side)) === undefined);
  if (defends && !board.inCheck) throw new InputError(PROBLEM_FAULTS.defenderNotInCheck());
  const isKingless = board.kingSquare(attackerOf(board, defends)) === undefined;
  return { rules: given.rules ?? (isKingless ? "tsume" : "game"), defends };
}

/** Throws unless `texts` are legal moves from `board`, of which the first, the last and every other one check. */
export function parseSolution(board: Board, texts: readonly string[]): Move[] {
  const { length } = board;
  try {
    const moves = texts.map((text, index) => {
      const move = parseMove(text);
      if (move === undefined || !board.tryPush(move))
        throw new InputError(PROBLEM_FAULTS.solutionIllegal(index + 1, quote(text)));
      if (index % 2 === 0 && !board.inCheck) throw new InputError(PROBLEM_FAULTS.solutionNoCheck(index + 1, text));
      return move;
    });
    if (moves.length % 2 === 0) throw new InputError(PROBLEM_FAULTS.solutionEven());
    return moves;
  } finally {
    board.pop(board.length - length);
  }
}
