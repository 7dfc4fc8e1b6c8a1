import { describe, expect, test } from "vitest";
import { faultOfLine, matesInTsume, randomDistantProblem } from "../../../bench/mate/judges.ts";
import { seededRandom } from "../../../src/base/random.ts";
import { loadCore } from "../../../src/node/platform.ts";
import { formatMove, parseMove, targetOf } from "../../../src/shogi/move.ts";
import { LocalSolver } from "../../../src/tools/kit/local-solver.ts";

const solver = new LocalSolver(loadCore());
const usi = (moves) => moves.map(formatMove).join(" ");
const after = (sfen, moves) => solver.board.setGame({ sfen, moves }).sfen;

const PRIZE = "9/9/3pp4/+r2k1p3/2L1+p4/2+R6/B8/B8/9 b 4g4s4n3l14p 1";
const NON_PROMOTION = "5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1";
const DETOUR = "lnr4n1/4+PS1k1/pp3ssg1/2pp3p1/5PP2/P1PP5/1P2+b1N1+l/2K6/LN7 w BG4Pr2gsl2p 84";
const DETOUR_SOLUTION = "G*6g 7h8h 5g7i 8h9h R*7h G*8h 7h8h+";
const ZUKOU_5 = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1";

describe("futile interpositions", () => {
  test.each([
    ["six drops in a row", "7l1/7pk/9/9/8+P/9/9/9/8L b 2r2b4g4s4n2l16p 1", 1, 13, "1e2d"],
    ["against a discovered check", "9/9/6P2/9/4B4/9/6R2/7k+p/9 b Grb3g4s4n4l16p 1", 3, 9, "G*3i"],
    ["early in a line", "6p2/8k/9/6P2/8+P/9/9/9/8L b G2r2b3g4s4n3l15p 1", 11, 17, "1e2d"],
    ["with a pinned guard", "3+R3nk/8p/7P1/9/9/9/9/9/8B b rb4g4s3n4l16p 1", 1, 7, "1i5e"],
    ["in a prize problem", PRIZE, 3, 9, "7e7b+"],
  ])("%s", async (_name, sfen, plies, fullPlies, first) => {
    const { tsume, line } = await solver.solve(sfen, { rules: "tsume" });
    expect([tsume.moves.length, formatMove(tsume.moves[0]), tsume.isShortest]).toEqual([plies, first, true]);
    expect([line.length, faultOfLine(sfen, line)]).toEqual([fullPlies, undefined]);
  });

  test("a block that only looks futile still saves the king", async () => {
    const sfen = "9/9/9/6rp1/6k2/3B2B2/2R3S2/9/9 b 4g3s4n4l17p 1";
    expect((await solver.solve(sfen, { rules: "tsume" })).status).toBe("nomate");
  });

  test("random problems agree with the rule as it is written", async () => {
    let shortened = 0;
    for (let index = 0; index < 300; index++) {
      const sfen = randomDistantProblem(solver.board, seededRandom(19, index));
      const { tsume, line } = await solver.solve(sfen, { rules: "tsume", nodeLimit: 1000 });
      if (!tsume?.isShortest) continue;
      const plies = tsume.moves.length;
      const expected = [1, 3].find((length) => matesInTsume(solver.board, sfen, length));
      // An interposition that outlasts every other defence is shown, and then counts in full.
      const takesAtOnce = tsume.moves.some((move, ply) => ply % 2 && targetOf(move) === targetOf(tsume.moves[ply + 1]));
      if (takesAtOnce) expect(plies, sfen).toBeGreaterThanOrEqual(expected ?? 5);
      else expect(plies > 3 ? undefined : plies, sfen).toBe(expected);
      shortened += Number(plies <= 3 && plies < line.length);
    }
    expect(shortened).toBeGreaterThan(3);
  });
});

describe("best play", () => {
  test.each([["game"], ["tsume"]])("under %s rules, each proven part is what solving again gives", async (rules) => {
    for (const nodeLimit of [15_000, Infinity]) {
      const result = await solver.solve(ZUKOU_5, { rules, nodeLimit });
      const { moves, provenFrom } = result.tsume ?? result;
      expect(provenFrom > 0).toBe(nodeLimit !== Infinity);
      for (let ply = provenFrom; ply < moves.length; ply++) {
        const sfen = after(ZUKOU_5, moves.slice(0, ply).map(formatMove));
        const again = await solver.solve(sfen, { rules, defends: ply % 2 === 1, fullLineLevel: "None" });
        expect((again.tsume ?? again).moves).toHaveLength(moves.length - ply);
      }
    }
  });
});

describe("the defender to move", () => {
  test("gets the longest defence, or an escape", async () => {
    const lost = await solver.solve(after(NON_PROMOTION, ["4a2c"]), { defends: true });
    expect([lost.status, lost.line.length, lost.isShortest]).toEqual(["mate", 4, true]);
    const free = await solver.solve(after(NON_PROMOTION, ["3c3b+"]), { defends: true });
    expect(free.status).toBe("nomate");
    expect((await solver.solve(after(NON_PROMOTION, ["3c3b+", formatMove(free.escape)]))).status).toBe("nomate");
  });

  test("is mated already if only futile interpositions are left", async () => {
    const sfen = after("7l1/7pk/9/9/8+P/9/9/9/8L b 2r2b4g4s4n2l16p 1", ["1e2d"]);
    const { tsume, line } = await solver.solve(sfen, { defends: true, rules: "tsume" });
    expect([tsume.moves, line.length]).toEqual([[], 12]);
  });
});

describe("the verdict", () => {
  async function judge(sfen, solution, nodes) {
    const check = { solution: solution?.split(" ").map(parseMove), nodes };
    const { result, flaws, open } = (await solver.solve(sfen, { rules: "tsume", check })).verdict;
    return { result, open, flaws: flaws.map(({ kind, index, moves }) => `${kind} ${index + 1} ${usi(moves)}`.trim()) };
  }

  test.each([
    ["4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", "G*5b", "sound", []],
    ["4k4/9/4P4/9/9/9/9/9/9 b S 1", "S*5b", "flawed", ["noMate 2 5a4b", "noMate 2 5a6b"]],
    ["6+s1K/7G1/8k/5b3/7p+b/9/9/9/9 b 2GP2sl 1", "G*2c 1c1d G*1c", "flawed", ["piecesLeft 3"]],
    ["7k1/9/7+B1/9/9/8K/9/9/9 b G2r2g2nl 1", "G*2b", "sound", ["otherLastMove 1 G*3b 2a1a 2c2b"]],
    [
      "5B+p2/8k/4NK3/9/5L2N/9/9/9/9 b Sr2g2p 1",
      "1e2c+ 1b1a S*1b",
      "flawed",
      ["otherMate 1 4a2c+ 1b1a S*1b", "equalDefence 2 1b2a S*1b"],
    ],
  ])("%s with %s is %s", async (sfen, solution, result, flaws) => {
    expect(await judge(sfen, solution)).toEqual({ result, flaws, open: [] });
  });

  test.each([
    ["4k4/9/4G4/9/9/9/9/9/9 b 2G 1", "G*4b 5a6a G*6b", "flawed", /^shorterMate 1 G\*5b$/],
    [NON_PROMOTION, "4a2c", "flawed", /^longerDefence 2 1b1a P\*1b 1a2b/],
    [PRIZE, "7e7b+ N*8f 7f7c", "sound", /^freeChoice 2 P\*8f 7f7c$/],
    [DETOUR, DETOUR_SOLUTION, "flawed", /^detour /],
  ])("%s with %s is %s, with %s", async (sfen, solution, result, flaw) => {
    const verdict = await judge(sfen, solution);
    expect([verdict.result, verdict.flaws]).toEqual([result, expect.arrayContaining([expect.stringMatching(flaw)])]);
  });

  test("what ran out of nodes is not settled", async () => {
    const { result, open } = await judge(ZUKOU_5, undefined, 1);
    expect([result, open.length > 0]).toEqual(["unsettled", true]);
  });
});
