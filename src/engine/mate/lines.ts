// Reads a mating line out of a proof. What the table has lost is proven again on the way.
import type { Move } from "../../shogi/move.ts";
import type { Prover } from "./prover.ts";

export interface ProvenLine {
  moves: Move[];
  /** No defence lasts longer. It is the length of the line, unless the table was too small to find that defence. */
  plies: number;
}

/** A small table can forget a correction at once, so they have to end somewhere. */
const CORRECTIONS_PER_PLY = 200;

/**
 * The line of a mate from the start within `plies`, or undefined if the search is stopped. The table's lengths are
 * upper bounds, so a defence may turn out shorter than it seemed: then the move before it is chosen again.
 */
export async function traceProof(prover: Prover, plies: number): Promise<ProvenLine | undefined> {
  const steps: { move: Move; plies: number; key: bigint }[] = [];
  let corrections = CORRECTIONS_PER_PLY * plies;
  prover.popTo(0);
  for (let expected = plies; ;) {
    const found = await prover.search(expected);
    if (found.outcome !== "mate") return undefined;
    const { key } = prover;
    if (found.plies < expected && steps.length > 0 && corrections-- > 0) {
      expected = steps.pop()!.plies;
      prover.popTo(steps.length);
      continue;
    }
    if (found.plies === 0) return { moves: steps.map((step) => step.move), plies: steps[0]!.plies };

    const earlier = corrections > 0 ? -1 : steps.findIndex((step) => step.key === key);
    if (earlier >= 0) prover.popTo((steps.length = earlier));
    steps.push({ move: found.move, plies: found.plies, key });
    prover.push(found.move);
    expected = found.plies - 1;
  }
}

/**
 * The best play of both sides from the end of the prover's line, where the shortest mate takes exactly `plies`.
 * Undefined if the search is stopped. It leaves the prover at the mate.
 */
export async function traceShortest(prover: Prover, plies: number): Promise<Move[] | undefined> {
  const moves: Move[] = [];
  for (let left = plies; left > 0; left--) {
    // The longest defences are those that refute a mate two plies sooner.
    const { outcome, move } = await prover.search(left % 2 === 1 ? left : left - 2);
    if (outcome === "unknown") return undefined;
    moves.push(move);
    prover.push(move);
  }
  return moves;
}

/** Among equally long defences, prefers those that leave the attacker fewer pieces in hand, until the search is stopped. */
export async function spendSparePieces(prover: Prover, shortest: Move[]): Promise<Move[]> {
  let best = shortest;
  prover.goTo(best);
  let spare = prover.held;

  // Tries the other defences in the part of `line` from `from` on. The prover stands at the end of `line`.
  async function vary(line: Move[], from: number): Promise<boolean> {
    for (let ply = line.length - 2; ply >= from; ply -= 2) {
      const left = line.length - ply - 1;
      prover.popTo(ply);
      for (const defence of prover.moves().filter((move) => move !== line[ply])) {
        prover.popTo(ply);
        prover.push(defence);
        if (left > 1 && (await prover.search(left - 2)).outcome === "mate") continue;
        const rest = await traceShortest(prover, left);
        if (!rest) return false;
        const variation = [...line.slice(0, ply), defence, ...rest];
        if (prover.held < spare) [best, spare] = [variation, prover.held];
        if (spare === 0 || !(await vary(variation, ply + 2))) return false;
      }
    }
    return true;
  }

  if (spare > 0) await vary(best, 1);
  return best;
}
