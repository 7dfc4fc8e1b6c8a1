// The field `check` of `tsubame mate --json`: facts about the full legal line, with no judgement on them.
import type { Board } from "../../wasm/board.ts";
import { formatMove, isDrop, type Move, originOf, targetOf } from "../../shogi/move.ts";
import { HAND_TYPES, PIECE_NAMES } from "../../shogi/pieces.ts";
import type { Alternative } from "../../engine/mate/alternatives.ts";
import { formatLine, type Notation } from "../../records/notation.ts";

export interface OtherCheck {
  /** The number in the line, from 1, of the move that it replaces. */
  ply: number;
  move: string;
  name: string;
  /** The most that the whole mate takes with it. */
  length?: number;
}

export interface Soundness {
  otherMates: OtherCheck[];
  /** Checks that were neither proven to mate nor to fail. */
  unsettled: OtherCheck[];
  /** What the attacker holds at the end, such as `{ pawn: 2 }`. */
  piecesLeft: Record<string, number>;
  /** The plies of the defender's drops that the checking piece takes at once. They may be futile. */
  takenInterpositions: number[];
}

function takenInterpositions(moves: Move[]): number[] {
  return moves.flatMap((move, index) => {
    if (index % 2 === 0 || !isDrop(move)) return [];
    const [check, reply] = [moves[index - 1]!, moves[index + 1]!];
    return targetOf(reply) === targetOf(move) && originOf(reply) === targetOf(check) ? [index + 1] : [];
  });
}

/** `board` stands at the problem. */
export function describeSoundness(
  board: Board,
  moves: Move[],
  alternatives: Alternative[],
  notation: Notation,
): Soundness {
  const attacker = board.side;
  const sfens = moves.map((move) => {
    const { sfen } = board;
    board.push(move);
    return sfen;
  });
  const held = HAND_TYPES.map((type) => [PIECE_NAMES[type]!, board.heldCount(attacker, type)] as const);
  board.pop(moves.length);

  const checks = alternatives.map(({ index, move, plies }): OtherCheck => {
    const previous = index > 0 ? formatMove(moves[index - 1]!) : undefined;
    const [name = ""] = formatLine(sfens[index]!, [formatMove(move)], notation, previous);
    return { ply: index + 1, move: formatMove(move), name, ...(plies !== undefined && { length: plies }) };
  });
  return {
    otherMates: checks.filter(({ length }) => length !== undefined),
    unsettled: checks.filter(({ length }) => length === undefined),
    piecesLeft: Object.fromEntries(held.filter(([, count]) => count > 0)),
    takenInterpositions: takenInterpositions(moves),
  };
}
