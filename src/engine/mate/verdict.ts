// Whether a solution is the one and only solution of its problem.
import { FLAWS } from "../../shogi/flaws.ts";
import type { Move } from "../../shogi/move.ts";
import { otherMoves } from "./alternatives.ts";
import { judgeAttack } from "./judge-attack.ts";
import { judgeDefence } from "./judge-defence.ts";
import type { MateRules, Prover } from "./prover.ts";
import { answerAll, OPEN } from "./questions.ts";
import type { Flaw } from "./variations.ts";

export interface Verdict {
  /** `flawed` as soon as one flaw is fatal, and `sound` only if every move is settled. */
  result: "sound" | "flawed" | "unsettled";
  solution: Move[];
  /** In the order of the solution. */
  flaws: Flaw[];
  /** The moves that need more nodes, with the index of the move that each replaces. */
  open: { index: number; move: Move }[];
}

export interface CheckRequest {
  /** By default the solver's own. It is legal, all of its attacker's moves check, and it ends with one. */
  solution?: Move[] | undefined;
  /** For each other move. Without it they get `CHECK_NODES`, and far fewer once a fatal flaw has decided the verdict. */
  nodes?: number | undefined;
}

export const CHECK_NODES = 1_000_000;
/** For all the moves that are left to judge in a flawed problem, by the length of its solution. */
export const FLAWED_NODES_PER_PLY = 40_000;

export const NO_MATE: Verdict = {
  result: "flawed",
  solution: [],
  flaws: [{ kind: "noMate", index: 0, moves: [] }],
  open: [],
};

export async function judgeSolution(
  prover: Prover,
  rules: MateRules,
  solution: Move[],
  nodesEach?: number,
): Promise<Verdict> {
  prover.goTo([]);
  for (const move of solution) {
    prover.bar();
    prover.push(move);
  }
  prover.bar();
  const spare: Flaw[] = prover.held > 0 ? [{ kind: "piecesLeft", index: solution.length - 1, moves: [] }] : [];
  const afterEnd = prover.moves().map((move) => ({ index: solution.length, move }));
  // From the end, since what is proven there serves the moves before it.
  const others = [...afterEnd, ...otherMoves(prover, solution, false), ...otherMoves(prover, solution, true)];
  others.sort((a, b) => b.index - a.index);

  let lastNode = Infinity;
  function noteFlaw({ kind }: Flaw): void {
    if (FLAWS[kind].isFatal && nodesEach === undefined)
      lastNode = Math.min(lastNode, prover.nodes + FLAWED_NODES_PER_PLY * (solution.length + 1));
  }
  spare.forEach(noteFlaw);
  const { answers, open } = await answerAll(prover, others, nodesEach ?? CHECK_NODES, async ({ index, move }) => {
    const judge = prover.attacksAt(index) ? judgeAttack : judgeDefence;
    const answer = await prover.within(lastNode - prover.nodes, () => judge(prover, rules, solution, index, move));
    if (answer && answer !== OPEN) noteFlaw(answer);
    return answer;
  });
  // A line that does not mate has no end at which pieces could be left.
  const stopsShort = answers.some(({ index }) => index === solution.length);
  const flaws = [...answers, ...(stopsShort ? [] : spare)].sort((a, b) => a.index - b.index);
  const isFlawed = flaws.some(({ kind }) => FLAWS[kind].isFatal);
  const result = isFlawed ? "flawed" : open.length > 0 ? "unsettled" : "sound";
  return { result, solution, flaws, open: open.sort((a, b) => a.index - b.index) };
}
