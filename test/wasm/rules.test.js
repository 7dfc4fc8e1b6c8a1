import { describe, expect, test } from "vitest";
import { MAX_GAME_PLIES } from "../../src/shogi/game-line.ts";
import { HANDICAPS } from "../../src/shogi/handicaps.ts";
import { formatMove, parseMove } from "../../src/shogi/move.ts";
import { BLACK, WHITE } from "../../src/shogi/pieces.ts";
import { DEFAULT_RULES } from "../../src/shogi/rules.ts";
import { Board } from "../../src/wasm/board.ts";
import { findEnding } from "../../src/wasm/ending.ts";
import { perft, perftStats } from "../../src/wasm/perft.ts";
import { moveTexts, probeCore } from "../support/core.js";

const board = new Board(probeCore());
const times = (count, moves) => ` ${moves}`.repeat(count);

test.each([
  ["a pawn-drop mate", "7nk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b", false],
  ["a pawn drop that a gold can take", "7gk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b", true],
  ["a pawn-drop mate with the gold pinned", "R6gk/9/7G1/9/9/9/9/9/K8 b P 1", "P*1b", false],
  ["a pawn-drop mate without a black king", "8k/9/7+R1/9/9/9/9/9/9 b P 1", "P*1b", false],
  ["an unsupported checking pawn", "7nk/7p1/9/9/9/9/9/9/K8 b P 1", "P*1b", true],
  ["a pawn that frees a square behind it", "3lkl3/R8/3G5/9/9/9/9/9/K8 b P 1", "P*5b", true],
  ["a mate by a pawn move", "7nk/9/7GP/9/9/9/9/9/K8 b - 1", "1c1b", true],
  ["a second pawn on a file", "4k4/9/9/9/9/9/4P4/9/4K4 b P 1", "P*5e", false],
  ["a pawn beside a promoted one", "4k4/9/9/9/9/9/4+P4/9/4K4 b P 1", "P*5e", true],
  ["a knight dropped on the second rank", "4k4/9/9/9/9/9/9/9/4K4 b N 1", "N*1b", false],
  ["a lance that stays unpromoted on the last rank", "4k4/9/9/9/9/9/9/9/4K3L b - 1", "1i1a", false],
  ["a bishop that declines promotion", "startpos moves 7g7f 3c3d", "8h2b", true],
  ["a promotion on leaving the zone", "4k4/9/8S/9/9/9/9/9/4K4 b - 1", "1c2d+", true],
  ["a promotion outside the zone", "startpos", "7g7f+", false],
])("%s", (_name, position, move, isLegal) => {
  expect(board.setGame(position).isLegal(parseMove(move))).toBe(isLegal);
  expect(moveTexts(board.legalMoves()).includes(move)).toBe(isLegal);
});

test("perft and its statistics match the published counts", () => {
  expect(perftStats(board.setGame("startpos"), 4)).toEqual({
    nodes: 719731,
    captures: 1803,
    promotions: 842,
    checks: 1121,
    mates: 0,
  });
  expect(perft(board.setGame("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"), 2)).toBe(105677);
  expect(perftStats(board.setGame("4k4/9/4P4/9/9/9/9/9/4K4 b G 1"), 1).mates).toBe(1);
});

test.each(Object.entries(HANDICAPS))("White moves first in the %s handicap", (_name, sfen) => {
  expect(board.setGame(sfen).side).toBe(WHITE);
  expect(board.sfen).toBe(sfen);
});

describe("endings", () => {
  const shuffle = "2h3h 8b7b 3h2h 7b8b";
  const chase = "8k/9/9/9/7R1/9/9/9/K8 b - 1 moves";
  const checks = "2e1e 1a2a 1e2e 2a1a";
  const mateInOne = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves";
  test.each([
    ["a third occurrence", `startpos moves${times(2, shuffle)}`, {}, undefined],
    ["a fourth occurrence", `startpos moves${times(3, shuffle)}`, {}, { winner: undefined, reason: "repetition" }],
    ["perpetual check", chase + times(3, checks), {}, { winner: WHITE, reason: "perpetual check" }],
    [
      "perpetual check that ends on a check",
      `8k/9/9/9/8R/9/9/9/K8 w - 1 moves${times(3, "1a2a 1e2e 2a1a 2e1e")}`,
      {},
      { winner: WHITE, reason: "perpetual check" },
    ],
    [
      "checks with one pause",
      `${chase} 2e3e 1a1b 3e2e 1b1a${times(2, checks)}`,
      {},
      { winner: undefined, reason: "repetition" },
    ],
    [
      "perpetual check on the last move",
      chase + times(3, checks),
      { maxMoves: 12 },
      { winner: WHITE, reason: "perpetual check" },
    ],
    ["mate on the last move", `${mateInOne} G*5b`, { maxMoves: 1 }, { winner: BLACK, reason: "mate" }],
    ["any other last move", `${mateInOne} G*4b`, { maxMoves: 1 }, { winner: undefined, reason: "move limit" }],
    ["no legal move without check", "8k/6G2/8G/9/9/9/9/9/K8 w - 1", {}, { winner: BLACK, reason: "mate" }],
    ["a try", "9/4K4/9/9/9/9/9/9/k8 b - 1 moves 5b5a", { enteringKing: "TryRule" }, { winner: BLACK, reason: "try" }],
  ])("%s", (_name, position, rules, ending) => {
    expect(findEnding(board.setGame(position), { ...DEFAULT_RULES, ...rules })).toEqual(ending);
  });
});

const WITH_MISSING = "K8/9/9/9/9/9/+p+p+p+p+p+p+p+p+p/9/g3k4 w RB4N4L9P3g4s 1";
test.each([
  ["CSARule27", "RB3GGGG/SSSSK4/9/9/9/9/9/9/4k4 b 10Prb4n4l8p 1", "win"],
  ["CSARule27", "RB3GGGG/SSSSK4/9/9/9/9/9/9/4k4 b 9Prb4n4l9p 1", undefined],
  ["CSARule27", "RB3GGGG/SSS1K4/9/9/9/9/9/9/4k4 b S10Prb4n4l8p 1", undefined],
  ["CSARule27", "RB3GGGG/SSSSK4/9/9/4r4/9/9/9/4k4 b 10Pb4n4l8p 1", undefined],
  ["CSARule27", "4K4/9/9/9/9/9/9/4kssss/gggg3br w RB4N4L9P9p 1", "win"],
  ["NoEnteringKing", "RB3GGGG/SSSSK4/9/9/9/9/9/9/4k4 b 10Prb4n4l8p 1", undefined],
  ["CSARule24", "RB3GGGG/SSSSK4/9/9/9/9/9/9/4k4 b 12Prb4n4l6p 1", undefined],
  ["CSARule24", "RB3GGGG/SSSSK4/9/9/9/9/9/9/4k4 b 13Prb4n4l5p 1", "win"],
  ["CSARule27", WITH_MISSING, undefined],
  ["CSARule27H", WITH_MISSING, "win"],
  ["CSARule24H", WITH_MISSING, undefined],
  ["CSARule24H", WITH_MISSING.replace("4N", ""), "win"],
  ["CSARule27H", "RB3GGGG/SSSSK4/9/9/9/9/9/9/4k4 b 9P 1", undefined],
  ["TryRule", "9/4K4/9/9/9/9/9/9/k8 b - 1", "5b5a"],
  ["TryRule", "4p4/4K4/9/9/9/9/9/9/k8 b - 1", "5b5a"],
  ["TryRule", "4G4/4K4/9/9/9/9/9/9/k8 b - 1", undefined],
  ["TryRule", "9/4K4/9/9/4r4/9/9/9/k8 b - 1", undefined],
  ["TryRule", "K8/9/9/9/9/9/9/3k5/9 w - 1", "6h5i"],
])("%s in %s gives %s", (rule, sfen, expected) => {
  const win = board.setGame(sfen).enteringKingWin(rule);
  expect(win && formatMove(win)).toBe(expected);
});

test.each([
  ["a free pawn", "4k4/9/9/4p4/9/9/9/4R4/K8 b - 1", "5h5d", 180],
  ["a defended pawn", "4k4/9/4g4/4p4/9/9/9/4R4/K8 b - 1", "5h5d", 180 - 1980],
  ["a lance behind the rook", "k8/9/4g4/4p4/9/9/9/4R4/K3L4 b - 1", "5h5d", 180 - 1980 + 1080],
  ["a drop that is taken", "k8/9/4g4/9/9/9/9/9/K8 b S 1", "S*5d", -990],
  ["a drop that only a pinned piece attacks", "k8/9/2g6/9/4B4/9/9/9/K8 b S 1", "S*7d", 0],
  ["a guarded drop beside the king", "4k4/9/4P4/9/9/9/9/9/K8 b S 1", "S*5b", 0],
])("the exchange on %s", (_name, sfen, move, gain) => {
  board.setGame(sfen);
  expect([board.exchangeGains(parseMove(move), gain), board.exchangeGains(parseMove(move), gain + 1)]).toEqual([
    true,
    false,
  ]);
});

describe("positions as text", () => {
  const canonical = "4k4/9/9/9/9/9/9/9/4K4 b R2Pb3p 1";
  test.each([
    "4k4/9/9/9/9/9/9/9/4K4 b 3p2PbR",
    "sfen  4k4/9/9/9/9/9/9/9/4K4\tb PRPb3p 1 moves\r",
    "\uFEFFposition sfen 4k4/9/9/9/9/9/9/9/4K4 b 1R2Pb3p 1",
  ])("%j is ordinary input", (text) => expect(board.setGame(text).sfen).toBe(canonical));

  test.each([
    ["", /no position/],
    ["startpos 7g7f", /need the word "moves"/],
    ["4k4/9/9 b - 1", /3 ranks/],
    ["4k5/9/9/9/9/9/9/9/4K4 b - 1", /rank 1 .* 10 squares/],
    ["4x4/9/9/9/9/9/9/9/4K4 b - 1", /unknown piece "x"/],
    ["4+k4/9/9/9/9/9/9/9/4K4 b - 1", /unknown piece "\+k"/],
    ["4k4/9/9/9/9/9/9/9/4K4 x - 1", /side to move/],
    ["4k4/9/9/9/9/9/9/9/4K4 b", /hands are missing/],
    ["4k4/9/9/9/9/9/9/9/4K4 b K 1", /unknown item "K"/],
    ["4k4/9/9/9/9/9/9/9/4K4 b P2 1", /unknown item "2"/],
    ["4k4/9/9/9/9/9/9/9/4K4 b - x", /move number/],
    ["4k4/9/9/9/9/9/9/9/4K4 b 19P 1", /19 pawns/],
    ["4k4/9/9/9/9/9/9/9/3KK4 b - 1", /two kings/],
    ["4k4/9/9/4P4/4P4/9/9/9/4K4 b - 1", /two pawns on file 5/],
    ["4k4/N8/9/9/9/9/9/9/4K4 b - 1", /knight on 9b/],
    ["4k4/4G4/9/9/9/9/9/9/4K4 b - 1", /White is in check/],
    ["startpos moves 7g7f 7f7e", /move 2, 7f7e, is illegal/],
    ["startpos moves 7g7", /not a move/],
  ])("%j is refused", (text, message) => expect(() => board.setGame(text)).toThrow(message));

  test("the longest game is accepted, and a longer one refused", () => {
    const game = `startpos moves${times(MAX_GAME_PLIES / 4, "2h3h 8b7b 3h2h 7b8b")}`;
    expect(board.setGame(game).ply).toBe(MAX_GAME_PLIES + 1);
    expect(() => board.setGame(`${game} 7g7f`)).toThrow(/limit is 10000/);
  });
});
