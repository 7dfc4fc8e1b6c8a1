// The probe build's assertions see every node of these games. One that fails ends its thread, which the engine reports.
import { expect, test } from "vitest";
import { nodePlatform } from "../../src/node/platform.ts";
import { HANDICAPS } from "../../src/shogi/handicaps.ts";
import { DECLARE_WIN, parseMove } from "../../src/shogi/move.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import { Board } from "../../src/wasm/board.ts";
import { findEnding } from "../../src/wasm/ending.ts";
import { probeCore } from "../support/core.js";
import { startSession } from "../support/session.js";

const ENTERED_KINGS = "9/1K2+P+P+P2/+P+P+P6/9/9/9/6+p+p+p/2+p+p+p2k1/9 b RB2G2S2N2L3Prb2g2s2n2l3p 1";
const MAX_MOVES = 256;

const faultsIn = (lines) => lines.filter((line) => line.startsWith("info string"));

/** `go(side, think)` has the side to move search, given a function that sends the position and a `go` with its limits. */
async function playGame(sfen, options, go) {
  const core = probeCore();
  const board = new Board(core).setGame(sfen);
  const rules = { enteringKing: options.EnteringKingRule ?? "CSARule27", maxMoves: MAX_MOVES };
  const { ask, think } = startSession(nodePlatform(core));
  const settings = Object.entries({ MaxMovesToDraw: MAX_MOVES, ...options });
  expect(await ask(...settings.map(([name, value]) => `setoption name ${name} value ${value}`))).toEqual([]);
  await ask("isready");

  const moves = [];
  while (!findEnding(board, rules)) {
    const position = `position sfen ${sfen} moves ${moves.join(" ")}`;
    const { best, output } = await go(board.side, (limits) => think(position, `go ${limits}`));
    expect(faultsIn(output), position).toEqual([]);
    if (best === "win") {
      expect(board.enteringKingWin(rules.enteringKing), position).toBe(DECLARE_WIN);
      break;
    }
    expect(board.legalMoves(), `${best} after ${position}`).toContain(parseMove(best));
    board.push(parseMove(best));
    moves.push(best);
  }
  expect(await ask("isready")).toEqual(["readyok"]);
}

test.each([
  ["an even game", START_SFEN, {}],
  ["a handicap game on the hand-written evaluation", HANDICAPS["2-pieces"], { EvalDir: "handcrafted" }],
  [
    "three lines of all legal moves in a small table",
    START_SFEN,
    { MultiPV: 3, GenerateAllLegalMoves: true, USI_Hash: 1 },
  ],
  ["entered kings, in the entering-king style", ENTERED_KINGS, { EnteringKingStyle: true }],
  ["the try rule", HANDICAPS["6-pieces"], { EnteringKingRule: "TryRule", EnteringKingStyle: true }],
])("no assertion fails in %s", (_name, sfen, options) =>
  playGame(sfen, options, (_side, think) => think("nodes 4000")),
);

// A clock ends searches where no count of nodes does. A busy machine may overdraw it, which is no fault here.
test("no assertion fails on a real clock, with two threads", async () => {
  const INCREMENT = 20;
  const times = [3000, 3000];
  await playGame(START_SFEN, { Threads: 2, NetworkDelay: 0, NetworkDelay2: 0 }, async (side, think) => {
    const startedAt = performance.now();
    const result = await think(`btime ${times[0]} wtime ${times[1]} binc ${INCREMENT} winc ${INCREMENT}`);
    times[side] = Math.max(0, Math.round(times[side] + INCREMENT - (performance.now() - startedAt)));
    return result;
  });
});

test("a failed assertion is an error that names its place", () => {
  const core = probeCore();
  expect(() => core.exports.predictKey(new Board(core).setGame("startpos").address, 0)).toThrow(/dev\/probe\.ts:\d+/);
});
