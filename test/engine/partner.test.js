import { describe, expect, onTestFinished, test } from "vitest";
import { fitSlopes } from "../../bench/partner/fit.ts";
import { moveOf, playGame, sparringEngine } from "../../bench/partner/games.ts";
import { SIGNS } from "../../bench/partner/signs.ts";
import { seededRandom } from "../../src/base/random.ts";
import { skillAt } from "../../src/engine/partner/skill.ts";
import { chooseWithSkill, matesInOne } from "../../src/engine/partner/weak-move.ts";
import { castleIn } from "../../src/shogi/formations/castles.ts";
import { formatMove } from "../../src/shogi/move.ts";
import { MATE } from "../../src/shogi/score.ts";
import { FULL_STRENGTH, STEPS, strengthOfLevel, strengthOfStep } from "../../src/shogi/strategies.ts";
import { probeCore, randomPositions } from "../support/core.js";
import { startSession } from "../support/session.js";

const line = (move, score) => ({ moves: [move], score, depth: 5, bound: "exact", selectiveDepth: 5 });
const atStep = (step, Strategy) => ({ Strength: strengthOfStep(step), Strategy });

function partner(seed = 1) {
  const engine = sparringEngine(seed);
  onTestFinished(() => engine.close());
  return engine;
}

async function movesIn(engine, position, player, count) {
  engine.setPosition(position);
  const moves = [];
  while (moves.length < count) moves.push(formatMove(await moveOf(engine, player)));
  return moves;
}

describe("strength", () => {
  test("no step is behind the one below it in any respect", () => {
    for (let step = 2; step <= STEPS; step++) {
      const [lower, higher] = [step - 1, step].map((each) => skillAt(strengthOfStep(each)));
      expect(higher.temperature).toBeLessThan(lower.temperature);
      for (const name of ["depth", "attention", "mateSight", "care"])
        expect(higher[name], `${name} at step ${step}`).toBeGreaterThanOrEqual(lower[name]);
    }
    expect([strengthOfStep(STEPS + 1), strengthOfLevel(20)]).toEqual([FULL_STRENGTH, FULL_STRENGTH]);
    expect(skillAt(FULL_STRENGTH)).toBeUndefined();
  });

  test("a weak step overlooks a long mate, and a strong one does not", () => {
    const lines = [line(1, MATE - 7), line(2, 300), line(3, 250)];
    const random = seededRandom(1);
    const chosen = (step) =>
      new Set(
        Array.from({ length: 50 }, () => chooseWithSkill(lines, [0, 0, 0], skillAt(strengthOfStep(step)), random)),
      );
    expect([chosen(10).size, [...chosen(STEPS)]]).toEqual([3, [lines[0]]]);
  });

  test("ten steps higher wins", async () => {
    const engine = partner();
    expect((await playGame(engine, [atStep(12), atStep(2)])).winner).toBe(0);
    expect((await playGame(engine, [atStep(8), atStep(18)])).winner).toBe(1);
  });

  test("from the tenth step up a mate in one is always taken, with or without a strategy", async () => {
    const engine = partner();
    let tried = 0;
    for (const board of randomPositions(probeCore(), 9, 10)) {
      const mates = matesInOne(board, board.legalMoves("all")).map(formatMove);
      if (mates.length === 0) continue;
      const player = atStep(10 + ((3 * tried++) % (STEPS - 8)), tried % 2 ? "None" : "CentralRook");
      expect(mates, board.sfen).toContain((await movesIn(engine, board.sfen, player, 1))[0]);
    }
    expect(tried).toBeGreaterThan(10);
  });

  test("a weak step opens as a person would, and recaptures", async () => {
    const engine = partner();
    const openings = new Set(await movesIn(engine, "startpos", atStep(10), 30));
    expect([...openings].sort()).toEqual(["2g2f", "5g5f", "7g7f"]);
    const replies = await movesIn(engine, "startpos moves 7g7f 3c3d 8h2b+", atStep(10), 10);
    expect(replies.filter((move) => !move.endsWith("2b"))).toEqual([]);
  });

  test("it does not depend on the time, the threads, or an earlier analysis", async () => {
    const position = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e";
    async function played(...lines) {
      const { think, session } = startSession();
      session.engine.random = seededRandom(1);
      if (lines[0] === "analyse") await think(position, "go depth 8");
      const { pv, nodes } = await think(
        "usinewgame",
        "Strength 700",
        position,
        ...lines.filter((each) => each !== "analyse"),
      );
      return { pv, nodes };
    }
    const expected = await played("go byoyomi 100000");
    expect(await played("Threads 2", "USI_Hash 16", "go btime 9000000 wtime 9000000")).toEqual(expected);
    expect(await played("analyse", "go nodes 100000000")).toEqual(expected);
  });

  test("SkillLevel and its alias weaken play, but not analysis", async () => {
    const { think, ask } = startSession();
    expect(await ask("setoption name USI_SkillLevel value 0", "getoption SkillLevel")).toEqual([
      "Options[SkillLevel] = 0",
    ]);
    const moves = new Set();
    for (let round = 0; round < 30; round++) moves.add((await think("go depth 6")).best);
    expect(moves.size).toBeGreaterThan(3);
    expect((await think("USI_AnalyseMode true", "go depth 6")).depth).toBe(6);
  });

  test("the ladder's fit finds the slopes that its games were drawn from", () => {
    const random = seededRandom(1);
    const rating = (step) => 70 * Math.min(step, 6) + 130 * Math.max(0, step - 6);
    const results = Array.from({ length: 8000 }, (_, index) => {
      const [weaker, stronger] = [1 + (index % 8), 4 + (index % 8)];
      return {
        weaker,
        stronger,
        score: Number(random() < 1 / (1 + 10 ** ((rating(weaker) - rating(stronger)) / 400))),
      };
    });
    const [low, high] = fitSlopes(results, [1, 6, 11]);
    expect(Math.abs(low.elo - 70)).toBeLessThan(3 * low.error);
    expect(Math.abs(high.elo - 130)).toBeLessThan(3 * high.error);
    expect(high.error).toBeLessThan(5);
  });
});

describe("a strategy", () => {
  test.each(Object.keys(SIGNS))("%s is shown by either colour, from a castle", async (strategy) => {
    const engine = partner();
    let [shown, castled] = [0, 0];
    for (const color of [0, 1, 0, 1]) {
      const players = [atStep(12, strategy), atStep(12, "Random")];
      const { positions } = await playGame(engine, color ? players.reverse() : players, 40);
      shown += Number(SIGNS[strategy](positions, color));
      castled += Number(positions.some((setup) => castleIn(setup, color)));
    }
    expect(Math.min(shown, castled)).toBeGreaterThanOrEqual(3);
  });

  test.each([10, 25, STEPS + 1])("is followed at step %i, but not when that would lose material", async (step) => {
    const engine = partner();
    const player = atStep(step, "FourthFileRook");
    expect(await movesIn(engine, "startpos moves 7g7f 3c3d 6g6f 8c8d", player, 2)).toEqual(["2h6h", "2h6h"]);
    const [reply] = await movesIn(engine, "startpos moves 7g7f 3c3d 1g1f 2b8h+", player, 1);
    expect(reply).toMatch(/8h$/);
  });

  test("varies from game to game", async () => {
    const engine = partner();
    const kings = new Set();
    for (let game = 0; game < 8; game++) {
      const { positions } = await playGame(engine, [atStep(12, "FourthFileRook"), atStep(12, "Yagura")], 40);
      kings.add(castleIn(positions.at(-1), 0));
    }
    expect(kings.size).toBeGreaterThan(1);
  });
});
