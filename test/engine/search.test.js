import { expect, test } from "vitest";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { isMateScore, pliesToMate } from "../../src/shogi/score.ts";
import { probeCore, randomPositions } from "../support/core.js";
import { startSession } from "../support/session.js";

const CHASE = "position sfen 8k/9/9/9/7R1/9/9/9/K8 b - 1 moves";
const MATE_IN_ONE = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G";

test("with its assertions on, the search gives legal lines, and mates in one that are real", () => {
  const core = probeCore();
  const search = new LocalSearch(core, 1);
  let mates = 0;
  for (const board of randomPositions(core, 9, 10)) {
    if ((board.length % 12 !== 0 && !board.quickMateInOne()) || !board.hasLegalMove()) continue;
    const [{ moves, score }] = search.search(board, { nodes: 1500 }).lines;
    expect(
      moves.every((move) => board.tryPush(move)),
      board.sfen,
    ).toBe(true);
    board.pop(moves.length);
    if (!isMateScore(score) || pliesToMate(score) !== 1) continue;
    expect(board.push(moves[0]).hasLegalMove(), board.sfen).toBe(false);
    board.pop();
    mates++;
  }
  expect(mates).toBeGreaterThan(3);
});

test("the same calls give the same search, and a node limit is exact", () => {
  const core = probeCore();
  const search = new LocalSearch(core, 1);
  const board = new Board(core);
  const first = search.search(board, { nodes: 5000 });
  search.clear();
  expect(search.search(board, { nodes: 5000 })).toEqual(first);
  // Some of these end inside the searches that try to cut a node early.
  for (let nodes = 2000; nodes < 8000; nodes += 97) expect(search.search(board, { nodes }).nodes).toBe(nodes);
});

test("a mate that needs a non-promotion is found with GenerateAllLegalMoves", async () => {
  const position = "position sfen 5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1";
  expect(await startSession().think("GenerateAllLegalMoves true", position, "go depth 12")).toMatchObject({
    best: "4a2c",
    mate: 5,
  });
});

test("a superior position before the root does not end the search", async () => {
  const position =
    "position sfen l5snl/3k5/1pnsg1b2/p1ppp1g1p/5pp2/PPP1P4/2SP5/K1GB5/LNG4+r1 w 2Prsnl3p 78 moves 4e4f 6h4f P*4e";
  const { cp, mate } = await startSession().think(position, "go depth 10");
  expect(cp ?? mate * 1000).toBeLessThan(-500);
});

test("a single legal move still gets a real score", async () => {
  const position = "position sfen l6nl/6k2/+P3p2p1/1B1p1Pp1p/1p7/7nP/3P1SP1L/2+p3GK1/L6+r1 b B2G2S5Prgs2np 0";
  expect((await startSession().think(position, "go depth 14")).mate).toBeLessThan(0);
});

test("quiescence does not explode", async () => {
  const position = "position sfen l+BS3g1l/1S1GG4/1kp1p2pp/pr7/lpsp4+r/2Pn1PP2/PPNSP4/3K1G3/L8 b N4Pbnp 213";
  const { think } = startSession();
  expect((await think(position, "go depth 3")).nodes).toBeLessThan(30000);
  const timed = await think("go movetime 100");
  expect(timed.pv[0]).toBe(timed.best);
});

test("the search avoids a perpetual check, and scores one as a mate", async () => {
  const { think } = startSession();
  const cycles = " 2e1e 1a2a 1e2e 2a1a".repeat(2);
  expect(await think(`${CHASE}${cycles} 2e1e 1a2a 1e2e`, "go depth 6")).toMatchObject({ best: "2a1a", mate: 1 });
  expect((await think(`${CHASE}${cycles} 2e1e 1a2a`, "go depth 6 searchmoves 1e2e")).mate).toBe(-2);
  expect((await think("go depth 6")).best).not.toBe("1e2e");
});

test("only a fourth occurrence before the root is a draw, at the root side's draw value", async () => {
  const { think } = startSession();
  const lopsided = "position sfen 4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1 moves";
  const almost = (cycles) => `${lopsided}${" 2h3h 5a5b 3h2h 5b5a".repeat(cycles)} 2h3h 5a5b 3h2h`;
  expect((await think("DrawValueWhite 100", almost(1), "go depth 4")).cp).toBeLessThan(-500);
  expect(await think(almost(2), "go depth 4")).toMatchObject({ best: "5b5a", cp: 100 });
});

test("a mate on the last move wins, and after it the game is drawn", async () => {
  const { think } = startSession();
  expect(await think("MaxMovesToDraw 1", `${MATE_IN_ONE} 1`, "go depth 4")).toMatchObject({ best: "G*5b", mate: 1 });
  expect((await think(`${MATE_IN_ONE} 2`, "go depth 4")).cp).toBe(-1);
  const mateInThree = "position sfen ln1gkg1nl/6+P2/2sppps1p/2p3p2/p8/P1P1P3P/2NP1PP2/3s1KSR1/L1+b2G1NL w R2Pbgp 42";
  expect((await think("MaxMovesToDraw 44", mateInThree, "go depth 6")).mate).toBe(3);
  expect((await think("MaxMovesToDraw 43", "go depth 6")).cp).toBe(-1);
});

test("entering-king wins are played at the root and foreseen in the search", async () => {
  const { think } = startSession();
  const handicap = "position sfen K8/9/9/9/9/9/+p+p+p+p+p+p+p+p+p/9/g3k4 w RB4N4L9P3g4s 1";
  expect((await think(handicap, "go depth 2")).best).not.toBe("win");
  expect(await think("EnteringKingRule CSARule27H", "go depth 2")).toMatchObject({ best: "win", mate: 1 });
  expect((await think("position sfen RB3GGGG/SSS1K4/9/9/9/9/9/9/4k4 b S10P 1", "go nodes 20000")).mate).toBe(3);
  expect(
    await think("EnteringKingRule TryRule", "position sfen 9/4K4/9/9/9/9/9/9/k8 b - 1", "go depth 2"),
  ).toMatchObject({ best: "5b5a", mate: 1 });
});

test("positions without a king are searched, and a side without a move resigns", async () => {
  const { think } = startSession();
  expect(await think("position sfen 4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", "go depth 5")).toMatchObject({
    best: "G*5b",
    mate: 1,
  });
  expect((await think("position sfen 9/9/4p4/9/9/9/4P4/9/9 b Gg 1", "go depth 5")).best).toMatch(/^(5g5f|G\*..)$/);
  expect((await think(`${MATE_IN_ONE} 1 moves G*5b`, "go depth 5")).best).toBe("resign");
});

test("ResignValue resigns a lost position", async () => {
  const position = "position sfen 4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
  expect((await startSession().think("ResignValue 500", position, "go depth 3")).best).toBe("resign");
});

test("a game of 5,000 plies is searched", async () => {
  const { best } = await startSession().think(
    `position startpos moves${" 2h3h 8b7b 3h2h 7b8b".repeat(1250)} 7g7f`,
    "go depth 5",
  );
  expect(best).toMatch(/^\d[a-c]\d[a-d]$/);
});
