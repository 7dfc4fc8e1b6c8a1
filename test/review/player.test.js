import { describe, expect, test } from "vitest";
import { gameOf } from "../../src/records/game.ts";
import { readRecords } from "../../src/records/read-record.ts";
import { formatKif } from "../../src/records/write/kif.ts";
import { analyzeGame, assembleAnalysis } from "../../src/review/analyze-game.ts";
import { digestOf } from "../../src/review/player/digest.ts";
import { factsOf, nameKey } from "../../src/review/player/facts.ts";
import { formatReportPage } from "../../src/review/player/page.ts";
import { problemRecord } from "../../src/review/player/problem-record.ts";
import { candidatesOf, confirmProblem, judgeMateMove, judgeMove } from "../../src/review/player/problems.ts";
import { reportOn } from "../../src/review/player/report.ts";
import { formatSummary } from "../../src/review/player/sections.ts";
import { GamePile } from "../../src/review/player/selection.ts";
import { WORDS } from "../../src/review/words/words.ts";
import { dueDrills, graded, newDrill } from "../../web/model/drills.ts";
import { line, MOVES, SCRIPT, scriptedSearch } from "../records/samples.js";
import { clubGame, LOST_BISHOP, MATE_SFEN, MISSED_MATE, PLAYER } from "./club-games.js";
import { engine } from "./engine.js";

const read = (text) => readRecords(text)[0];

test.each(["羽生 善治", "羽生善治 九段", "羽生善治九段", "羽生\u3000善治(1850)", "羽生善治 12級"])(
  "%s is one player",
  (name) => {
    expect(nameKey(name)).toBe("羽生善治");
  },
);

test.each([
  ["2026/1/5 9:07:00", "2026-01-05 09:07"],
  ["２０２６年１月５日(月) 19:00", "2026-01-05 19:00"],
  ["2026-01-05", "2026-01-05"],
  ["last week", null],
])("the date %s is %s", (written, date) => {
  expect(factsOf(read(clubGame("startpos moves 7g7f", "a", "b", written)).record).date).toBe(date);
});

test("a pile takes each game once, and suggests names", () => {
  const pile = new GamePile();
  for (const text of [LOST_BISHOP, LOST_BISHOP, MISSED_MATE]) pile.add("file", read(text));
  expect([pile.repeats, pile.select().player, pile.select().games.length]).toEqual([1, PLAYER, 2]);
  expect(pile.select("佐藤").games).toMatchObject([{ side: "white" }]);
  expect(() => pile.select("鈴木")).toThrow(/no game was played by "鈴木".*"山田" \(1\)/);
});

describe("a report", () => {
  async function played(side, result, date, script = SCRIPT, moves = MOVES) {
    const game = line(moves.join(" "));
    const digest = digestOf(game, await analyzeGame(game, scriptedSearch(script)));
    return { source: "<b>.kif", side, digest, facts: { players: { black: PLAYER, white: PLAYER }, date, result } };
  }
  const WINNING = { "": [2000, "2g2f"], "7g7f": [2000, "3c3d"], "7g7f 3c3d": [2000] };
  const report = async () =>
    reportOn(PLAYER, [
      await played("black", "white", "2026-01-05"),
      await played("black", "draw", "2026-02-01 10:00"),
      await played("white", "white", null),
      await played("black", "white", "2026-01-05", WINNING, MOVES.slice(0, 2)),
    ]);

  test("sums up results, accuracy, lost wins and habits, each with its games", async () => {
    expect(await report()).toMatchObject({
      overall: { games: 4, wins: 1, losses: 2, draws: 1, winRate: 0.375, accuracyGames: 3 },
      // The won game's moves count for nothing: with them the accuracy would be higher.
      byColour: [
        { side: "black", games: 3, accuracy: 0.7613, accuracyGames: 2 },
        { side: "white", games: 1, accuracy: 1 },
      ],
      overTime: [{ period: "2026-01-05", games: 2 }, { period: "2026-02-01" }, { period: null, wins: 1 }],
      winsLost: { times: 1, ofGames: 2 },
      stray: { move: 3, inGames: 2, ofGames: 4 },
      habits: [{ move: "8h2b+", games: 2 }],
      costliest: [{ number: 3, mark: "blunder" }, { number: 3 }],
    });
  });

  test("is worded in Japanese, and names stay text", async () => {
    const style = { words: WORDS.ja, notation: "japanese", sourceOf: () => "" };
    const summary = formatSummary(await report(), style);
    expect(summary).toMatch(/先手 +3 +0–2–1 +17% +76% +2\n/);
    expect(summary).toContain("3. ▲２二角成: ?? 悪手 (−25%)。最善は ▲２六歩 △８四歩");
    const page = formatReportPage(await report(), style);
    expect(page).toMatch(/<polyline.*class="diagram"/s);
    expect(page).not.toContain("<img");
  });
});

describe("problems", () => {
  const referee = { engine, nodes: 1000 };
  async function candidateOf(text) {
    const game = read(text).line;
    const analysis = await analyzeGame(game, engine.search, { nodes: 1000, solveMate: engine.solveMate });
    return candidatesOf(game, analysis, "black")[0];
  }

  test("any move about as good is right, and a bad one is refuted", async () => {
    const problem = await confirmProblem(await candidateOf(LOST_BISHOP), referee);
    expect(problem).toMatchObject({ kind: "move", number: 3, previous: "3c3d" });
    for (const move of ["2g2f", "6i7h"]) expect((await judgeMove(problem, move, referee)).isRight).toBe(true);
    const { isRight, line } = await judgeMove(problem, "7i6h", referee);
    expect([isRight, line[1]]).toEqual([false, "2b8h+"]);
  });

  test("one is dropped if the longer search clears the move, or faults the answer", async () => {
    const candidate = await candidateOf(LOST_BISHOP);
    expect(await confirmProblem({ ...candidate, played: ["6i7h"] }, referee)).toBeUndefined();
    expect(await confirmProblem({ ...candidate, solution: ["7i6h"] }, referee)).toBeUndefined();
  });

  test("a missed mate is written with its solution, and the game's move as a variation", async () => {
    const problem = await confirmProblem(await candidateOf(MISSED_MATE), referee);
    const written = read(formatKif(gameOf(problemRecord(problem, factsOf(read(MISSED_MATE).record), WORDS.ja))));
    expect([written.line.sfen, written.line.moves.length, written.line.moves[0]]).toEqual([MATE_SFEN, 3, "1f5b+"]);
    expect([written.record.first.comment.trim(), written.record.first.next.branch.move.usi]).toEqual(["3手詰", "9i9h"]);
  });

  test("in a mate the defence is the longest", async () => {
    const { isRight, line } = await judgeMateMove("7k1/9/6GG1/9/9/9/9/9/K8 b RGp 1", "R*9a", referee);
    expect([isRight, line[1][0], line.length > 2]).toEqual([true, "P", true]);
    expect((await judgeMateMove(MATE_SFEN, "S*4b", referee)).isRight).toBe(false);
  });

  test("a failed problem comes back in minutes, and then at longer intervals", () => {
    let now = new Date("2026-01-01");
    let drill = graded(newDrill({ kind: "mate" }, "game", now), false, now);
    expect(dueDrills([drill], now)).toEqual([]);
    const waits = [];
    for (let round = 0; round < 4; round++) {
      waits.push((drill.card.due - now) / 60_000);
      now = drill.card.due;
      expect(dueDrills([drill], now)).toEqual([drill]);
      drill = graded(drill, true, now);
    }
    expect(waits[0]).toBe(10);
    expect(waits.every((wait, index) => index === 0 || wait > waits[index - 1])).toBe(true);
  });
});

test("choosing a ranging rook is not leaving good opening play", () => {
  const strayAfter = (third) => {
    const game = read(`startpos moves 7g7f 3c3d ${third}`).line;
    const score = { type: "cp", value: 0, winProbability: 0.5 };
    const moves = game.moves.map((move, index) => {
      const side = index % 2 ? "white" : "black";
      return { number: index + 1, side, move, score, bestLine: [], bestScore: score, loss: 0.04, mark: null };
    });
    const positions = Array(4).fill({ score, lines: [], nodes: 0 });
    const evaluations = positions.map((position, index) => ({ position, review: moves[index - 1] }));
    return digestOf(game, assembleAnalysis(game, evaluations)).sides.black.stray?.move;
  };
  expect(["2h6h", "9i9h"].map(strayAfter)).toEqual([undefined, "9i9h"]);
});
