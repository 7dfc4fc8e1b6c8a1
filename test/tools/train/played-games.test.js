import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadCore } from "../../../src/node/platform.ts";
import { fromCentipawns, MATE } from "../../../src/shogi/score.ts";
import { UNSCORED } from "../../../src/tools/train/data/game.ts";
import { readAs } from "../../../src/tools/train/data/sources.ts";
import { Board } from "../../../src/wasm/board.ts";
import { scratchFolder } from "../../support/process.js";
import { START } from "../arena/support.js";

const board = new Board(loadCore());
const cp = fromCentipawns;

function read(text, scoresAll) {
  const path = join(scratchFolder(), "input");
  writeFileSync(path, text);
  return Array.from(readAs("games", board, [path], scoresAll), ({ game }) => [game.scores, game.result]);
}

test.each([
  ["floodgate's", "PI\n+\n+7776FU\n'** 100 -3334FU\n-3334FU\n'** 200\n%TORYO", [cp(100), cp(-200)], -1],
  [
    "ShogiHome's",
    "手合割：平手\n*#評価値=100\n▲７六歩\n*#詰み=先手勝ち:6手\n△３四歩\nまで2手で先手の勝ち",
    [cp(100), 6 - MATE],
    1,
  ],
  [
    "Kifu for Windows'",
    "▲７六歩\n**解析 0 時間 00:01.0 評価値 50 読み筋\n△３四歩\nまで2手で千日手",
    [UNSCORED, cp(-50)],
    0,
  ],
  ["no", "startpos moves 7g7f resign", [UNSCORED], 1],
])("a record with %s scores", (_, text, scores, result) => {
  expect(read(text)).toEqual([[scores, result]]);
});

test("moves without a score can be marked for relabelling", () => {
  expect(read("startpos moves 7g7f resign", true)).toEqual([[[0], 1]]);
});

test("a match file gives its games, but for those that a fault ended", () => {
  const settings = { engines: ["a", "b"].map((name) => ({ name, limits: {} })) };
  const played = { black: "a", white: "b", opening: { ...START, moves: ["7g7f"] }, moves: ["3c3d", "2g2f"] };
  const game = { ...played, winner: "white", scores: [30, -99_996], depths: [1, 1], times: [1, 1] };
  const lines = [
    { format: "tsubame-match", version: 1, settings },
    { ...game, game: 0, reason: "resignation" },
    { ...game, game: 1, reason: "crash" },
  ];
  expect(read(lines.map((line) => `${JSON.stringify(line)}\n`).join(""))).toEqual([[[UNSCORED, cp(30), 4 - MATE], -1]]);
});
