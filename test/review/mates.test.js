import { expect, test } from "vitest";
import { playLine } from "../../src/records/game.ts";
import { analyzeGame } from "../../src/review/analyze-game.ts";
import { annotate, readEvaluation } from "../../src/review/annotate.ts";
import { termsOf } from "../../src/review/judge.ts";
import { parseGameLine } from "../../src/shogi/game-line.ts";
import { engine } from "./engine.js";

test.each([
  [
    "a mate beyond the search is not missed",
    "l1sgkg2l/6s2/p1pppp1pp/6p2/3n3n1/P+RP3P2/1PGPP1+b1P/4+l4/LNK6 w RNbg2s3p 50 moves 1c1d",
    { mark: "missed-mate" },
  ],
  ["詰めろ", "4k4/9/9/9/9/9/9/9/K8 b GP 1 moves P*5c", { terms: ["mate-threat"] }],
  ["必至", "8k/9/9/7PP/9/9/9/9/K8 b 2G 1 moves G*2c", { terms: ["brinkmate"] }],
  ["頓死", "4k4/r8/4P4/9/9/9/9/PP7/KL7 w G 1 moves 9b9a", { terms: ["sudden-death"] }],
])("%s", async (_, game, expected) => {
  const line = parseGameLine(game);
  const analysis = await analyzeGame(line, engine.search, { nodes: 500, solveMate: engine.solveMate });
  const [position, review] = [analysis.positions[1], analysis.moves[0]];
  expect({ mark: review.mark, terms: termsOf(review, position) }).toMatchObject(expected);

  const { first } = annotate(playLine(line), analysis);
  expect(readEvaluation(first.next, readEvaluation(first))).toEqual({ position, review });
});

test("a mate that nothing could avoid is no 頓死", async () => {
  const line = parseGameLine("8k/9/7G1/7PP/9/9/9/9/K8 w G 1 moves 1a2a");
  const { moves, positions } = await analyzeGame(line, engine.search, { nodes: 500, solveMate: engine.solveMate });
  expect([positions[1].mate.length, moves[0].isSuddenDeath]).toEqual([1, undefined]);
});
