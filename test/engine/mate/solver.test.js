import { describe, expect, test } from "vitest";
import { faultOfLine, plainMateLength } from "../../../bench/mate/judges.ts";
import { LocalSolver } from "../../../src/tools/kit/local-solver.ts";
import { formatMove } from "../../../src/shogi/move.ts";
import { loadCore } from "../../../src/node/platform.ts";

const solver = new LocalSolver(loadCore());
const ZUKOU_5 = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1";
const ZUKOU_98 = "8k/9/9/9/9/9/9/9/9 b R2GSr2b2g3s4n4l18p 1";
const KOTOBUKI = "g3p3+r/3lPG3/1s4ppp/1l1B4P/L2b1kPl1/3+p3+R+p/3+p2+s1S/+NP+p1gS3/1g+p2P3 b 4P3n 1";
const DISTANT_CHECKS = "5pk2/7P1/4+R1+P1+b/8b/6R2/9/9/9/9 b 4g4s4n4l15p 1";

describe("the rules", () => {
  test.each([
    ["no attacking king", "4k4/9/4P4/8r/9/9/9/9/9 b Gr2b3g4s4n4l17p 1", 1, "G*5b"],
    ["White attacks", "9/9/9/9/9/9/4p4/9/4K4 w g 1", 1, "G*5h"],
    ["a non-promotion avoids pawn-drop mate", "5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1", 5, "4a2c"],
    ["a pawn may mate by moving", "7nk/9/7GP/9/9/9/9/9/9 b - 1", 1, expect.stringMatching(/^1c1b/)],
    ["the attacker is in check and cannot answer with one", "r3k4/9/4P4/9/9/9/9/9/K8 b - 1", undefined],
    ["the attacker answers a check with mate", "4k4/4g4/3GK4/9/9/9/9/9/9 b - 1", 1, "6c5b"],
    ["a pawn may not mate by a drop", "7nk/9/7G1/9/9/9/9/9/9 b P 1", undefined],
    ["a pinned piece cannot mate", "4k4/9/4KG2r/9/9/9/9/9/9 b - 1", undefined],
    ["perpetual check fails", "4k4/9/9/9/9/9/9/9/+R8 b - 1", undefined],
    ["no check at all", "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1", undefined],
    ["no king to mate", "9/9/9/9/9/9/9/9/K8 b RG 1", undefined],
  ])("%s", async (_name, sfen, length, first) => {
    const { status, line, isShortest } = await solver.solve(sfen);
    expect(plainMateLength(solver.board, 5)).toBe(length);
    if (length === undefined) return expect(status).toBe("nomate");
    expect([line.length, line[0], isShortest]).toEqual([length, first, true]);
    expect(faultOfLine(sfen, line)).toBeUndefined();
  });

  test("the defender's hand is taken literally", async () => {
    const board = "8k/9/7G1/9/9/9/9/9/R8 b";
    expect((await solver.solve(`${board} - 1`)).line).toHaveLength(1);
    const { line, isShortest } = await solver.solve(`${board} g 1`);
    expect([line.length, isShortest]).toEqual([5, true]);
    expect(faultOfLine(`${board} g 1`, line)).toBeUndefined();
  });
});

describe("the length", () => {
  test("None stops at the first proof, and UpperBound shortens it", async () => {
    const first = await solver.solve(DISTANT_CHECKS, { level: "None" });
    const shortened = await solver.solve(DISTANT_CHECKS, { level: "UpperBound" });
    expect([first.isShortest, shortened.isShortest]).toEqual([false, true]);
    expect(shortened.line.length).toBeLessThan(first.line.length);
    for (const { line } of [first, shortened]) expect(faultOfLine(DISTANT_CHECKS, line)).toBeUndefined();
  });

  test("a limit during the shortening keeps the line, without calling it shortest", async () => {
    const { nodes } = await solver.solve(ZUKOU_5, { level: "None" });
    const { line, isShortest } = await solver.solve(ZUKOU_5, { nodeLimit: nodes + 1000 });
    expect(faultOfLine(ZUKOU_5, line)).toBeUndefined();
    expect(isShortest).toBe(false);
  });

  test("a published problem has its published length, and leaves no piece in hand", async () => {
    const { line, isShortest } = await solver.solve(ZUKOU_5);
    expect([line.length, isShortest]).toEqual([21, true]);
    expect(solver.board.setGame({ sfen: ZUKOU_5, moves: line }).sfen.split(" ")[2]).not.toMatch(/[A-Z]/);
  });

  test("a mate of 611 plies is found in a table that must be collected", async () => {
    const { line, collections } = await solver.solve(KOTOBUKI, { level: "None", tableBytes: 2 ** 22 });
    expect(line.length).toBeGreaterThanOrEqual(611);
    expect(collections).toBeGreaterThan(0);
    expect(faultOfLine(KOTOBUKI, line)).toBeUndefined();
  });

  test("a short mate is not lost behind endless exchanges", async () => {
    const sfen = "l3g1g2/4k4/2+NpspP2/4pb1p1/5Np2/2pP1P3/1P2P3+n/1KGS+b4/L8 w RSN2Prgs2l5p 86";
    const { line, isShortest } = await solver.solve(sfen, { nodeLimit: 2_000_000 });
    expect([line.length, isShortest]).toEqual([11, true]);
  });

  // It takes 0.8 million nodes. It takes 1.2 if non-promotions rank as other checks, and over 3 if the search for a
  // mate of any length believes the estimates of those for short mates.
  test("a long mate is lost neither behind searches for a short one nor among non-promotions", async () => {
    const { status, line } = await solver.solve(ZUKOU_98, { level: "None", nodeLimit: 1_000_000 });
    expect(status).toBe("mate");
    expect(faultOfLine(ZUKOU_98, line)).toBeUndefined();
  });

  test("a mate too long for the stack is not called nomate", async () => {
    const { status } = await solver.solve(ZUKOU_5, { stackBytes: 56_000, nodeLimit: 500_000 });
    expect(status).toBe("timeout");
  });
});

test("other mating moves are found, and only those", async () => {
  const others = async (sfen) => {
    const { line, alternatives } = await solver.solve(sfen, { check: { nodes: 100_000 }, withAlternatives: true });
    const mating = alternatives.filter(({ index, plies }) => index === 0 && plies !== undefined);
    return [line[0], ...mating.map(({ move }) => formatMove(move))].sort();
  };
  expect(await others("4k4/9/4G4/9/9/9/9/9/9 b GS 1")).toEqual(expect.arrayContaining(["G*5b", "S*5b"]));
  expect(await others("5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1")).toEqual(["4a2c"]);
});
