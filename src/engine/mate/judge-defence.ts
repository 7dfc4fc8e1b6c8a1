// What is wrong with a problem if another defence than the solution's is as good, or better.
import { isDrop, type Move, PROMOTION_FLAG, targetOf } from "../../shogi/move.ts";
import { sideLine } from "./best-play.ts";
import type { MateRules, Prover } from "./prover.ts";
import { OPEN } from "./questions.ts";
import type { Flaw } from "./variations.ts";

type Sought = Move[] | typeof OPEN | undefined;

/** Where the mate takes exactly `plies`: a line that ends with an empty hand, if the attacker cannot avoid one. */
async function attackWithAllPieces(prover: Prover, rules: MateRules, plies: number): Promise<Sought> {
  const { depth } = prover;
  let line: Move[] | undefined;
  let isOpen = false;
  for (const check of prover.moves()) {
    prover.popTo(depth);
    prover.push(check);
    const { outcome } = await prover.search(plies - 1, rules);
    if (outcome === "longer" || outcome === "none") continue;
    const rest = outcome === "mate" ? await defendAgainstAllPieces(prover, rules, plies - 1) : OPEN;
    if (!rest) return undefined;
    if (rest === OPEN) isOpen = true;
    else line ??= [check, ...rest];
  }
  return isOpen ? OPEN : line;
}

async function defendAgainstAllPieces(prover: Prover, rules: MateRules, plies: number): Promise<Sought> {
  if (plies === 0) return prover.held === 0 ? [] : undefined;
  const { depth } = prover;
  for (const defence of prover.moves()) {
    prover.popTo(depth);
    const line = await equalLine(prover, rules, defence, plies);
    if (line) return line;
  }
  return undefined;
}

/** For a defence that lasts at most `plies`: its line, if it lasts just as long and costs the attacker every piece. */
async function equalLine(prover: Prover, rules: MateRules, defence: Move, plies: number): Promise<Sought> {
  const sooner = await prover.searchDefence(defence, plies - 2, rules);
  if (sooner !== "longer") return sooner === "mate" ? undefined : OPEN;
  prover.push(defence);
  const rest = await attackWithAllPieces(prover, rules, plies - 1);
  return rest === OPEN ? OPEN : rest && [defence, ...rest];
}

/** `index` may be the length of `solution`, where no defence should be left. */
export async function judgeDefence(
  prover: Prover,
  rules: MateRules,
  solution: Move[],
  index: number,
  defence: Move,
): Promise<Flaw | typeof OPEN | undefined> {
  const lead = solution.slice(0, index);
  const left = solution.length - index;
  prover.goTo([...lead, defence]);
  const any = await prover.searchAny();
  if (any.outcome === "none") return { kind: "noMate", index, moves: [defence] };

  prover.goTo(lead);
  const isShort = any.outcome === "mate" && any.plies < left;
  const inTime = isShort ? "mate" : await prover.searchDefence(defence, left, rules);
  if (inTime === "none") return { kind: "noMate", index, moves: [defence] };
  if (inTime !== "mate") {
    prover.push(defence);
    const rest = inTime === "longer" && any.outcome === "mate" && (await sideLine(prover, rules, any.plies));
    return rest ? { kind: "longerDefence", index, moves: [defence, ...rest] } : OPEN;
  }

  const moves = left > 0 ? await equalLine(prover, rules, defence, left) : undefined;
  if (!moves || moves === OPEN) return moves;
  const intended = solution[index]!;
  const isOtherInterposer = isDrop(defence) && isDrop(intended) && targetOf(defence) === targetOf(intended);
  const isOtherPromotion = (defence ^ intended) === PROMOTION_FLAG;
  return { kind: isOtherInterposer || isOtherPromotion ? "freeChoice" : "equalDefence", index, moves };
}
