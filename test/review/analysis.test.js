import { build } from "esbuild";
import { expect, test, vi } from "vitest";
import { analyzeGame } from "../../src/review/analyze-game.ts";
import { ROOT } from "../support/process.js";
import { line, MOVES, SCRIPT, scriptedSearch } from "../records/samples.js";

const GAME = line(MOVES.join(" "));

async function judge(script) {
  return (await analyzeGame(line("1g1f"), scriptedSearch(script))).moves[0];
}

test.each([
  [-100, 0.0416, null],
  [-130, 0.054, "inaccuracy"],
  [-250, 0.1027, "mistake"],
  [-600, 0.2311, "blunder"],
  ["-M4", 0.5, "blunder"],
  [300, 0, null],
])("a move from 0 to %s loses %s: %s", async (score, loss, mark) => {
  expect(await judge({ "": [0, "7g7f"], "1g1f": [score] })).toMatchObject({ side: "black", loss, mark });
});

test("judges White's moves from White's side", async () => {
  const { moves } = await analyzeGame(line("7g7f 1c1d"), scriptedSearch({ "7g7f": [0, "3c3d"], "7g7f 1c1d": [600] }));
  expect(moves[1]).toMatchObject({ side: "white", loss: 0.2311, mark: "blunder", score: { value: 600 } });
});

test("does not blame a move if it is the best, or if the best fails as badly", async () => {
  expect(await judge({ "": [0, "1g1f"], "1g1f": [-900] })).toMatchObject({ loss: 0, mark: null });
  expect(await judge({ "": [0, "7g7f"], "1g1f": [-900], "7g7f": [-900] })).toMatchObject({ loss: 0, mark: null });
});

test("marks a missed mate even in a won game, but not a slower mate", async () => {
  expect((await judge({ "": ["M3", "7g7f"], "1g1f": [5000] })).mark).toBe("missed-mate");
  expect((await judge({ "": ["M3", "7g7f"], "1g1f": ["M8"] })).mark).toBe(null);
});

test("sums up each player", async () => {
  const { summary } = await analyzeGame(GAME, scriptedSearch(SCRIPT));
  const none = { inaccuracies: 0, mistakes: 0, blunders: 0, missedMates: 0, suddenDeaths: 0 };
  expect(summary).toEqual({
    black: { ...none, moves: 3, bestMoves: 2, averageLoss: 0.084, blunders: 1, accuracy: 0.7613, undecidedMoves: 3 },
    white: { ...none, moves: 3, bestMoves: 3, averageLoss: 0, accuracy: 1, undecidedMoves: 2 },
  });
});

test.each([
  [{}, { moveTime: 200, multiPv: 1 }],
  [
    { nodes: 5, multiPv: 3 },
    { nodes: 5, multiPv: 3 },
  ],
])("passes the history and the limits %o to each search", async (options, limits) => {
  const search = vi.fn(scriptedSearch());
  await analyzeGame(GAME, search, options);
  expect(search).toHaveBeenLastCalledWith({ position: GAME, ...limits });
});

test.each([
  ["a draw", line("5i5h 5a5b 5h5i 5b5a ".repeat(3)), { type: "cp", value: 0 }],
  [
    "a loss for the side that checks",
    line("2i1i 1a2a 1i2i 2a1a ".repeat(3), "8k/9/9/9/9/9/9/9/K6R1 b - 1"),
    { type: "mate", winner: "white", plies: 0 },
  ],
])("scores a fourth repetition as %s", async (_, game, score) => {
  const search = scriptedSearch({ [game.moves.join(" ")]: [999] });
  expect((await analyzeGame(game, search)).positions.at(-1)).toMatchObject({ score, lines: [] });
});

test("streams results in order while searches finish out of order", async () => {
  let waiting = 0;
  let most = 0;
  const search = async (request) => {
    most = Math.max(most, ++waiting);
    await new Promise((resolve) => setTimeout(resolve, 12 - 2 * request.position.moves.length));
    waiting--;
    return scriptedSearch(SCRIPT)(request);
  };
  const numbers = [];
  const onPosition = (_, review) => numbers.push(review?.number);
  const analysis = await analyzeGame(GAME, search, { concurrency: 3, onPosition });
  expect(numbers).toEqual([undefined, 1, 2, 3, 4, 5, 6]);
  expect(most).toBe(3);
  expect(analysis).toEqual(await analyzeGame(GAME, scriptedSearch(SCRIPT)));
});

test("stops searching when it is cancelled", async () => {
  const controller = new AbortController();
  const search = vi.fn(scriptedSearch());
  const onPosition = (_, review) => review && controller.abort(new Error("enough"));
  await expect(analyzeGame(GAME, search, { signal: controller.signal, onPosition })).rejects.toThrow("enough");
  expect(search).toHaveBeenCalledTimes(2);
});

test("bundles for a browser", async () => {
  const files = [
    "records/read-record",
    "records/write/kif",
    "records/write/csa",
    "review/annotate",
    "review/report/page",
  ];
  const entryPoints = files.map((file) => `${ROOT}src/${file}.ts`);
  const { errors } = await build({ entryPoints, bundle: true, platform: "browser", write: false, outdir: "unused" });
  expect(errors).toEqual([]);
});
