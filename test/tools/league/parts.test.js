import { expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { formatMove } from "../../../src/shogi/move.ts";
import { seededRandom } from "../../../src/base/random.ts";
import { MATE } from "../../../src/shogi/score.ts";
import { parseSfen, START_SFEN } from "../../../src/shogi/sfen.ts";
import { readJournal } from "../../../src/tools/kit/journal.ts";
import { MATE_SCORE } from "../../../src/tools/arena/usi-replies.ts";
import { isSignificantlyStronger } from "../../../src/tools/league/gauntlet.ts";
import { HISTORY_FILE } from "../../../src/tools/league/history.ts";
import { OpponentTable, weightOf } from "../../../src/tools/league/opponents.ts";
import { toStoredGame } from "../../../src/tools/league/positions.ts";
import { chainedRatings } from "../../../src/tools/league/ratings.ts";
import { reportPage } from "../../../src/tools/league/report.ts";
import { sampleWinRate, ThompsonBook } from "../../../src/tools/league/thompson-book.ts";
import { loadCore } from "../../../src/node/platform.ts";
import { UNSCORED } from "../../../src/tools/train/data/game.ts";
import { fixture } from "./support.js";

const board = new Board(loadCore());
const results = (name, wins, losses) => ({ name, wins, draws: 0, losses });
const gameOf = (moves, winner) => ({ opening: { sfen: START_SFEN, moves: [] }, moves, winner });

test("opponents come up in proportion to the inverse of the win rate against them", () => {
  const table = new OpponentTable(["easy", "hard"], [results("easy", 800, 200), results("hard", 200, 800)]);
  const random = seededRandom(1);
  const hard = Array.from({ length: 10_000 }, () => table.pick(random)).filter((index) => index === 1);
  expect(hard.length / 10_000).toBeCloseTo(0.8, 1.6);
});

test("an opponent's weight is finite at a win rate of zero, and before any game", () => {
  expect(weightOf(results("", 0, 1e6))).toBe(20);
  expect(weightOf(results("", 0, 0))).toBe(2);
});

test("win rates are drawn from the Beta posterior", () => {
  const random = seededRandom(2);
  const rates = Array.from({ length: 20_000 }, () => sampleWinRate({ wins: 5, losses: 1 }, random));
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  expect(mean(rates)).toBeCloseTo(6 / 8, 2);
  expect(mean(rates.map((rate) => (rate - 0.75) ** 2))).toBeCloseTo(12 / (64 * 9), 3);
});

test("the book finds the moves that win for each side, and keeps growing", () => {
  const book = new ThompsonBook(board, 4);
  const random = seededRandom(3);
  const lines = [];
  for (let game = 0; game < 1500; game++) {
    const opening = book.draw(random);
    const [first, second] = opening.moves;
    const blackRate = first !== "2g2f" ? 0.1 : second === "8c8d" ? 0.6 : 0.95;
    book.learn({ opening, moves: [], winner: random() < blackRate ? "black" : "white" });
    lines.push(opening.moves.join(" "));
  }
  const late = lines.slice(-300);
  expect(late.filter((line) => line.startsWith("2g2f 8c8d")).length).toBeGreaterThan(150);
  expect(new Set(late).size).toBeGreaterThan(290);
  expect(new Set(lines.map((line) => line.slice(0, 4))).size).toBe(30);
});

test("the exported book has counts, and values for the side that moves", () => {
  const book = new ThompsonBook(board, 16);
  for (const winner of ["black", "black", "black", null]) book.learn(gameOf(["7g7f", "3c3d"], winner));
  book.learn(gameOf(["1g1f"], "black"));
  const exported = book.toBook();
  const movesAt = (line) =>
    exported
      .find(parseSfen(board.setGame(line).sfen))
      .map(({ move, value, count }) => [formatMove(move), value, count]);
  expect(movesAt("startpos")).toEqual([["7g7f", 659, 4]]);
  expect(movesAt("startpos moves 7g7f")).toEqual([["3c3d", -659, 4]]);
});

test("a gauntlet's openings all differ, even from an empty book", () => {
  const lines = new ThompsonBook(board, 16).drawDistinct(200, seededRandom(4));
  expect(new Set(lines.map((line) => board.setGame(line).key)).size).toBe(200);
});

test("only a teacher's scores are kept, in the core's units", () => {
  const game = {
    black: "old",
    white: "learner",
    winner: "white",
    opening: { sfen: START_SFEN, moves: ["7g7f"] },
    moves: ["3c3d", "2g2f", "8c8d", "2f2e", "8d8e"],
    scores: [100, 55, null, 55, MATE_SCORE - 3],
  };
  expect(toStoredGame(game, ["learner"])).toMatchObject({
    result: -1,
    scores: [UNSCORED, 90, UNSCORED, UNSCORED, UNSCORED, MATE - 3],
  });
});

test("of equal candidates about one in a hundred is promoted", () => {
  const random = seededRandom(5);
  let promoted = 0;
  for (let match = 0; match < 1000; match++) {
    const pairs = [0, 0, 0, 0, 0];
    for (let pair = 0; pair < 50; pair++) pairs[2 * (Number(random() < 0.5) + Number(random() < 0.5))]++;
    promoted += Number(isSignificantlyStronger(pairs));
  }
  expect(promoted).toBeGreaterThan(2);
  expect(promoted).toBeLessThan(18);
});

test("a history of version 1 gives finite ratings and a page in which names stay text", () => {
  const { entries } = readJournal(fixture("league-v1.jsonl"), HISTORY_FILE);
  expect(chainedRatings(entries).map(Math.round)).toEqual([0, 636, 827]);
  const page = reportPage("<i>", entries);
  expect(page).toContain("<td>&#60;b&#62;rival&#60;/b&#62;</td><td>+1 =0 -13</td><td>7.1%</td><td>70.0%</td>");
  expect(page).toContain("<svg");
  expect(page).not.toMatch(/<[ib]>|NaN/);
});
