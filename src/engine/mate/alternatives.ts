import type { Move } from "../../shogi/move.ts";
import type { Prover } from "./prover.ts";

/** A check other than the line's that mates too, or that could not be settled. */
export interface Alternative {
  /** The index in the line of the move that it replaces. */
  index: number;
  move: Move;
  /** The most that its mate takes, counted from the start of the problem. Undefined if it is not settled. */
  plies: number | undefined;
}

const FIRST_ROUND_NODES = 1000;
const ROUND_GROWTH = 4;

/**
 * Tries every other check along `line`, with more nodes each round so that one hard check cannot starve the rest.
 * The search does not go back into an earlier position of the line.
 */
export async function findAlternatives(prover: Prover, line: Move[], nodesEach: number): Promise<Alternative[]> {
  const mating: Alternative[] = [];
  let open: Alternative[] = [];
  prover.popTo(0);
  line.forEach((played, index) => {
    const others = index % 2 === 0 ? prover.moves().filter((move) => move !== played) : [];
    open.push(...others.map((move) => ({ index, move, plies: undefined })));
    prover.push(played);
  });

  for (let nodes = Math.min(FIRST_ROUND_NODES, nodesEach); ; nodes = Math.min(nodes * ROUND_GROWTH, nodesEach)) {
    const unsettled: Alternative[] = [];
    prover.popTo(0);
    for (const alternative of open) {
      while (prover.depth < alternative.index) prover.push(line[prover.depth]!);
      prover.push(alternative.move);
      prover.nodeLimit = prover.nodes + nodes;
      const { outcome, plies } = await prover.search(undefined, true);
      if (outcome === "mate") mating.push({ ...alternative, plies: prover.depth + plies });
      else if (outcome !== "none") unsettled.push(alternative);
      prover.popTo(alternative.index);
    }
    open = unsettled;
    if (open.length === 0 || nodes === nodesEach) return [...mating, ...open].sort((a, b) => a.index - b.index);
  }
}
