import type { Move } from "../../shogi/move.ts";
import type { Prover } from "./prover.ts";
import { answerAll, OPEN } from "./questions.ts";

/** A check other than the line's that mates too, or that could not be settled. */
export interface Alternative {
  /** The index in the line of the move that it replaces. */
  index: number;
  move: Move;
  /** The most that its mate takes, counted from the start of the problem. Undefined if it is not settled. */
  plies: number | undefined;
}

/** Every move along `line` that is not the line's, for one side. */
export function otherMoves(prover: Prover, line: Move[], ofAttacker: boolean): { index: number; move: Move }[] {
  return line.flatMap((played, index) => {
    if (prover.attacksAt(index) !== ofAttacker) return [];
    prover.goTo(line.slice(0, index));
    return prover.moves().flatMap((move) => (move === played ? [] : [{ index, move }]));
  });
}

/** Tries every other check along `line`. The search does not go back into an earlier position of the line. */
export async function findAlternatives(prover: Prover, line: Move[], nodesEach: number): Promise<Alternative[]> {
  const { answers, open } = await answerAll(prover, otherMoves(prover, line, true), nodesEach, async (other) => {
    prover.goTo([...line.slice(0, other.index), other.move]);
    const { outcome, plies } = await prover.searchAny("game", true);
    if (outcome === "mate") return { ...other, plies: prover.depth + plies };
    return outcome === "none" ? undefined : OPEN;
  });
  return [...answers, ...open.map((other) => ({ ...other, plies: undefined }))].sort((a, b) => a.index - b.index);
}
