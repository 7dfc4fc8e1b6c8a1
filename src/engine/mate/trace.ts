// Reads a mating line out of a proof. What the table has lost is proven again on the way.
import type { Move } from "../../shogi/move.ts";
import type { MateRules, Prover } from "./prover.ts";

export interface Step {
  /** Of the position before the move. */
  key: bigint;
  /** The most that the mate takes from before the move, and from after it. */
  plies: number;
  pliesAfter: number;
  move: Move;
  /** Whether it is an interposition under tsume rules. */
  mayBeFutile: boolean;
}

/** A small table can forget a correction at once, so they have to end somewhere. */
const CORRECTIONS_PER_PLY = 200;

/**
 * Continues `start`, at whose end the prover stands, with a mate within `plies`. Undefined if the search is stopped.
 * The table's lengths are upper bounds, so a defence may turn out shorter than it seemed: then the move before it is
 * chosen again, back into `start` if need be.
 */
export async function traceProof(
  prover: Prover,
  rules: MateRules,
  start: Step[],
  plies: number,
): Promise<Step[] | undefined> {
  const steps = [...start];
  const base = prover.depth - steps.length;
  let corrections = CORRECTIONS_PER_PLY * (plies + steps.length);
  for (let expected = plies; ;) {
    const found = await prover.search(expected, rules);
    if (found.outcome !== "mate") return undefined;
    const { key } = prover;
    if (steps.length > 0 && found.plies < steps.at(-1)!.pliesAfter && corrections-- > 0) {
      expected = steps.pop()!.plies;
      prover.popTo(base + steps.length);
      continue;
    }
    if (found.plies === 0) return steps;

    const earlier = corrections > 0 ? -1 : steps.findIndex((step) => step.key === key);
    if (earlier >= 0) prover.popTo(base + (steps.length = earlier));
    const { move, pliesAfterMove: pliesAfter } = found;
    const mayBeFutile = !prover.attacksAt(prover.depth) && prover.mayBeFutile(move, rules);
    steps.push({ key, plies: found.plies, pliesAfter, move, mayBeFutile });
    prover.push(move);
    expected = pliesAfter;
  }
}
