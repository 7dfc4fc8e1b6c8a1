import { describe, expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { parseGameLine } from "../../../src/shogi/game-line.ts";
import { HANDICAPS } from "../../../src/shogi/handicaps.ts";
import { readRecords } from "../../../src/records/read-record.ts";
import { encodeRecord } from "../../../src/records/write/encode.ts";
import { EngineFailure } from "../../../src/tools/arena/engine-process.ts";
import { toKifuGame } from "../../../src/tools/arena/export-game.ts";
import { MATCH_RULES } from "../../../src/tools/arena/game.ts";
import { playGame } from "../../../src/tools/arena/referee.ts";
import { MATE_SCORE } from "../../../src/tools/arena/usi-replies.ts";
import { loadCore } from "../../../src/node/platform.ts";
import { spec } from "./support.js";

const board = new Board(loadCore());
const SHUFFLE = "5i5h 5a5b 5h5i 5b5a ".repeat(3);
const DECLARATION = "RB3GGGG/SSSSK4/9/9/9/9/9/9/4k4 b 10Prb4n4l8p 1";
const MATE_IN_ONE = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";

/** Both sides follow `script`: moves, each with an optional `:score` and `@time`. */
async function play(start, script, { rules, limits = { nodes: 1 }, ...conditions } = {}) {
  const turns = script.trim().split(" ");
  const asked = [];
  const player = {
    newGame: async () => undefined,
    async search(_, go) {
      asked.push(go);
      const [, move, score, time = 0] = /^([^:@]*)(?::(-?\d+))?(?:@(\d+))?$/.exec(turns.shift());
      if (move === "silence") throw new EngineFailure("hang", "no answer");
      return { move, time: Number(time), ...(score && { score: Number(score), depth: 3 }) };
    },
  };
  const sides = { black: spec("b", { limits }), white: spec("w", { limits }) };
  const job = { ...sides, opening: parseGameLine(start), rules: { ...MATCH_RULES, ...rules }, ...conditions };
  return { ...(await playGame(job, [player, player], board)), asked };
}

const WIN = { adjudication: { win: { score: 500, moves: 2 } } };
const drawFrom = (fromPly) => ({ adjudication: { draw: { score: 10, moves: 1, fromPly } } });
const BYOYOMI = { limits: { time: 1000, byoyomi: 100 }, timeMargin: 0 };
const INCREMENT = { limits: { time: 1000, increment: 100 }, timeMargin: 0 };
const CHECKS = "2b2a 5a5b 2a2b 5b5a ".repeat(3);

// prettier-ignore
const ENDINGS = [
  ["mate", MATE_IN_ONE, "G*5b", {}, "black", "mate", 1, "%TSUMI"],
  ["mate on the last move", MATE_IN_ONE, "G*5b", { rules: { maxMoves: 1 } }, "black", "mate", 1, "%TSUMI"],
  ["the move limit", "startpos moves 7g7f 3c3d", SHUFFLE, { rules: { maxMoves: 5 } }, null, "move limit", 3, "%MAX_MOVES"],
  ["the fourth occurrence", "startpos", SHUFFLE, {}, null, "repetition", 12, "%SENNICHITE"],
  ["repetition with the opening", "startpos moves 5i5h 5a5b 5h5i 5b5a", SHUFFLE, {}, null, "repetition", 8, "%SENNICHITE"],
  ["perpetual check", "4k4/7R1/9/9/9/9/9/9/4K4 b - 1", CHECKS, {}, "white", "perpetual check", 12, "%ILLEGAL_MOVE"],
  ["perpetual check ended by the checker", "4k2R1/9/9/9/9/9/9/9/4K4 w - 1", CHECKS.slice(5) + CHECKS, {}, "white", "perpetual check", 12, "%+ILLEGAL_ACTION"],
  ["a declaration", DECLARATION, "win", {}, "black", "declaration", 0, "%KACHI"],
  ["a point short", DECLARATION.replace("10P", "9P"), "win", {}, "white", "false declaration", 0, "%ILLEGAL_MOVE"],
  ["a declaration under the 24-point rule", DECLARATION, "win", { rules: { enteringKing: "CSARule24" } }, "white", "false declaration", 0, "%ILLEGAL_MOVE"],
  ["a late declaration", DECLARATION, "win@1101", BYOYOMI, "white", "time", 0, "%TIME_UP"],
  ["a try", "9/4K4/9/9/9/9/9/9/k8 b - 1", "5b5a", { rules: { enteringKing: "TryRule" } }, "black", "try", 1, "%TORYO"],
  ["`win` for a try", "9/4K4/9/9/9/9/9/9/k8 b - 1", "win", { rules: { enteringKing: "TryRule" } }, "white", "false declaration", 0, "%ILLEGAL_MOVE"],
  ["pawn-drop mate", "7nk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b", {}, "white", "illegal move", 0, "%ILLEGAL_MOVE"],
  ["nonsense", "startpos", "7g7f (none)", {}, "black", "illegal move", 1, "%ILLEGAL_MOVE"],
  ["White moves first with a handicap", HANDICAPS.rook, "resign", {}, "black", "resignation", 0, "%TORYO"],
  ["byoyomi renews", "startpos", "7g7f@1100 3c3d 2g2f@100 8c8d 2f2e@101", BYOYOMI, "white", "time", 4, "%TIME_UP"],
  ["increments add up", "startpos", "7g7f@0 3c3d 2g2f@1200 8c8d 2f2e@101", INCREMENT, "white", "time", 4, "%TIME_UP"],
  ["silence on the clock", "startpos", "silence", BYOYOMI, "white", "time", 0, "%TIME_UP"],
  ["silence at fixed nodes", "startpos", "silence", {}, "white", "hang", 0, "%TIME_UP"],
  ["scores that agree", "startpos", "7g7f:-500 3c3d:600 2g2f:-700 8c8d:500", WIN, "white", "adjudication", 4, "%TORYO"],
  ["scores that disagree", "startpos", "7g7f:500 3c3d:600 2g2f:700 8c8d:500 resign", WIN, "white", "resignation", 4, "%TORYO"],
  ["a missing score", "startpos", "7g7f:-500 3c3d 2g2f:-700 8c8d:500 resign", WIN, "white", "resignation", 4, "%TORYO"],
  ["level scores", "startpos", "7g7f:0 3c3d:5 2g2f:-10", drawFrom(3), null, "adjudication", 3, "%HIKIWAKE"],
];

test.each(ENDINGS)("%s", async (_, start, script, conditions, winner, reason, plies, csaEnding) => {
  const game = await play(start, script, conditions);
  expect([game.winner, game.reason, game.moves.length]).toEqual([winner, reason, plies]);
  for (const format of ["csa", "kif"]) {
    const { bytes } = encodeRecord(toKifuGame(game, format, board), format);
    expect(readRecords(bytes)[0].line.moves).toEqual([...game.opening.moves, ...game.moves]);
    if (format === "csa") expect(Buffer.from(bytes).toString().match(/^%.*/gm)).toEqual([csaEnding]);
  }
});

test("an engine is told both clocks, without the coming increment", async () => {
  expect((await play("startpos", "7g7f@300 3c3d@50 resign", INCREMENT)).asked).toEqual([
    "btime 1000 wtime 1000 binc 100 winc 100",
    "btime 800 wtime 1000 binc 100 winc 100",
    "btime 800 wtime 1050 binc 100 winc 100",
  ]);
  expect((await play("startpos", "7g7f@1050 resign", BYOYOMI)).asked[1]).toBe("btime 0 wtime 1000 byoyomi 100");
});

describe("exported scores are for Black, and start after the opening", async () => {
  const game = await play("startpos moves 7g7f", `3c3d:40@1500 2g2f 8c8d:${MATE_SCORE - 5} 2f2e:-30 resign`);
  const text = (format) => Buffer.from(encodeRecord(toKifuGame(game, format, board), format).bytes).toString();

  test("KIF", () => {
    expect(text("kifu")).toMatch(/３四歩.*\n\*#評価値=-40\n\*#深さ=3\n.*２六歩.*\n.*８四歩.*\n\*#詰み=後手勝ち:5手\n/);
    expect(text("kifu")).toMatch(/２五歩.*\n\*#評価値=-30\n/);
  });

  test("CSA", () => {
    expect(text("csa")).toContain("N+b\nN-w\n");
    expect(text("csa")).toContain("-3334FU\nT1.5\n'** -40\n+2726FU\n");
  });
});
