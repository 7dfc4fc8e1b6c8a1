import { seededRandom } from "../../src/base/random.ts";
import { faultOfLine, plainMateLength, randomProblem } from "./judges.ts";
import type { LocalSolver } from "../../src/tools/kit/local-solver.ts";

/** 96 entries. */
export const TINY_TABLE_BYTES = 4096;
const NODE_LIMIT = 30_000;

export interface CrossCheck {
  /** Runs by how they ended. */
  mate: number;
  nomate: number;
  timeout: number;
  collections: number;
  faults: string[];
}

/**
 * Solves random problems with a large and a tiny table. Each answer must agree with a plain search of `plainPlies`, with
 * tsshogi, and with the other table's answer.
 */
export async function crossCheck(
  solver: LocalSolver,
  seed: number,
  count: number,
  plainPlies: number,
): Promise<CrossCheck> {
  const tally: CrossCheck = { mate: 0, nomate: 0, timeout: 0, collections: 0, faults: [] };
  for (let index = 0; index < count; index++) {
    const sfen = randomProblem(solver.board, seededRandom(seed, index));
    const expected = plainMateLength(solver.board, plainPlies);
    const large = await solver.solve(sfen, { nodeLimit: NODE_LIMIT });
    const tiny = await solver.solve(sfen, { nodeLimit: NODE_LIMIT, tableBytes: TINY_TABLE_BYTES });
    const fail = (fault: string | undefined): void => void (fault && tally.faults.push(`${sfen}: ${fault}`));
    for (const { status, line, isShortest, collections } of [large, tiny]) {
      tally[status]++;
      tally.collections += collections;
      if (status === "nomate" && expected) fail(`nomate, but there is a mate in ${expected}`);
      if (status !== "mate") continue;
      fail(faultOfLine(sfen, line));
      const isWrong = expected ? line.length !== expected : line.length <= plainPlies;
      if (isShortest && isWrong) fail(`mate in ${line.length}, but the plain search says ${expected ?? "longer"}`);
    }
    if ([large.status, tiny.status].sort().join() === "mate,nomate") fail("only one table finds a mate");
    if (large.isShortest && tiny.isShortest && large.line.length !== tiny.line.length)
      fail("the tables differ in length");
  }
  return tally;
}
