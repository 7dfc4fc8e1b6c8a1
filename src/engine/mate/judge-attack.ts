// What is wrong with a problem if another check than the solution's mates too.
import type { FlawKind } from "../../shogi/flaws.ts";
import { isDrop, type Move, originOf, PROMOTION_FLAG, targetOf } from "../../shogi/move.ts";
import { BISHOP, LANCE, ROOK } from "../../shogi/pieces.ts";
import { sideLine } from "./best-play.ts";
import type { MateRules, Prover } from "./prover.ts";
import { OPEN } from "./questions.ts";
import type { Flaw } from "./variations.ts";

const RANGING_TYPES = [LANCE, BISHOP, ROOK];

/** The same piece, but a drop only of one that may check from near or far. */
function isSameIdea(one: Move, other: Move): boolean {
  const isSamePiece = isDrop(one) === isDrop(other) && originOf(one) === originOf(other);
  return isSamePiece && (!isDrop(one) || RANGING_TYPES.includes(originOf(one)));
}

/**
 * Plays the rest of the solution after `check`, which moves the same piece as `intended[0]` but to another square or
 * with another promotion. Returns those moves if they mate too.
 */
async function followSolution(
  prover: Prover,
  rules: MateRules,
  check: Move,
  intended: Move[],
): Promise<Move[] | undefined> {
  if (!isSameIdea(check, intended[0]!)) return undefined;
  const moves = [check];
  let meant: number | undefined = targetOf(intended[0]!);
  for (const move of intended.slice(1)) {
    const leaves = !isDrop(move) && originOf(move) === meant;
    const takes = targetOf(move) === meant;
    const from = leaves ? targetOf(check) : originOf(move);
    const to = takes ? targetOf(check) : targetOf(move);
    if (leaves || takes) meant = undefined;
    const matches = prover
      .moves()
      .filter((each) => isDrop(each) === isDrop(move) && originOf(each) === from && targetOf(each) === to);
    const match = matches.find((each) => ((each ^ move) & PROMOTION_FLAG) === 0) ?? matches[0];
    if (match === undefined) return undefined;
    moves.push(match);
    prover.push(match);
  }
  return (await prover.search(0, rules)).outcome === "mate" ? moves : undefined;
}

/** The positions of `solution` must be barred. */
export async function judgeAttack(
  prover: Prover,
  rules: MateRules,
  solution: Move[],
  index: number,
  check: Move,
): Promise<Flaw | typeof OPEN | undefined> {
  const path = [...solution.slice(0, index), check];
  const left = solution.length - path.length;
  prover.goTo(path);
  const any = await prover.searchAny("game", true);
  if (any.outcome !== "mate") return any.outcome === "none" ? undefined : OPEN;

  const sooner = left > 0 ? (await prover.search(left - 2, rules)).outcome : "longer";
  if (sooner === "unknown") return OPEN;
  const rest = await sideLine(prover, rules, sooner === "mate" ? left - 2 : any.plies);
  if (!rest) return OPEN;
  const flaw = (kind: FlawKind, moves = [check, ...rest]): Flaw => ({ kind, index, moves });
  if (sooner === "mate" && rest.length < left) return flaw("shorterMate");

  prover.goTo(path);
  const followed = await followSolution(prover, rules, check, solution.slice(index));
  if (followed) return flaw("freeChoice", followed);
  if (left === 0) return flaw("otherLastMove");

  prover.goTo(path);
  const independent = (await prover.searchAny("barred")).outcome;
  if (independent === "mate") return flaw("otherMate");
  if (independent !== "none") return OPEN;
  // It needs a position of the solution. If it loses no time, it is the same moves in another order.
  const asSoon = (await prover.search(left, rules)).outcome;
  if (asSoon === "unknown") return OPEN;
  if (asSoon !== "mate") return flaw("detour");
  return flaw(targetOf(check) === targetOf(solution[index]!) ? "freeChoice" : "otherMate");
}
