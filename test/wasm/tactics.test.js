import { expect, test } from "vitest";
import { loadEvaluation } from "../../src/node/evaluation.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import { isQuiet } from "../../src/tools/train/data/quiet.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { mirrorSquare } from "../../src/wasm/network/own-shape.ts";
import { Workspace } from "../../src/wasm/workspace.ts";
import { probeCore, randomPositions } from "../support/core.js";

const TENSIONS = `kingRank kingFileFromEdge flights weakInRing weakAndEmptyInRing outnumberedInRing freeInOuterRing
  weakInOuterRing generalsNearKing invadersNearKing pawnsBearingOnKing goldChecks silverChecks closeDropChecks
  distantDropChecks outnumberingDropChecks closeMoveChecks majorMoveChecks discoveredChecks pawns lances knights silvers
  golds bishops rooks threatenedPieces pinnedPieces openToPawnDrops safePawnPromotions attackedInCamp
  coveredSquares`.split(/\s+/);
const KINDS = "P L N S B R G +P +B +R".split(" ");
const TYPES = "- P L N S B R G".split(" ");

/** Each table's digits, most significant first: their names, or their number. */
const TABLES = {
  BY_TENSION: [TENSIONS, 16],
  BY_RING_SQUARE: [8, 37],
  BY_ATTACKED_PIECE: [KINDS, ["by king", "by major", "by general", "by light", "by pawn"], 2, 4, 3],
  BY_MAJOR_PIECE: [["R", "B", "+R", "+B"], 10, 2, 2, 2],
  BY_CHECKING_PIECE: [KINDS, ["unsafe", "safe"], 2, ["far", "close"]],
  BY_CHECKING_DROP: [TYPES, 4],
  BY_FORK: [TYPES, ["pieces", "king"]],
};

const core = probeCore();
core.exports.attachThread(new Workspace(core).view.block);
const scratch = new Board(core);

function digitsOf(index, radices) {
  const digits = radices.toReversed().map((radix) => {
    const digit = index % (radix.length ?? radix);
    index = Math.floor(index / (radix.length ?? radix));
    return radix[digit] ?? digit;
  });
  if (index !== 0) throw new Error("a row lies past its table");
  return digits.toReversed();
}

function describeRows(start, end) {
  const described = Object.fromEntries(Object.keys(TABLES).map((name) => [name, []]));
  for (const row of new Uint16Array(core.memory.buffer, start, (end - start) / 2).toSorted()) {
    const name = Object.keys(TABLES).findLast((name) => core.exports[name].value <= row);
    described[name].push(digitsOf(row - core.exports[name].value, TABLES[name]));
  }
  return { ...described, ...Object.fromEntries(described.BY_TENSION) };
}

/** For the side to move as the defender, then for the other. */
function rowsOf(board) {
  const [start, middle, end] = new Uint32Array(core.memory.buffer, core.exports.tacticalRows(board.address), 3);
  return [describeRows(start, middle), describeRows(middle, end)];
}

test("a king under a supported drop is counted as it stands", () => {
  // The pawn on 5c attacks 5b. The gold in hand could check there, and the rook could check from 9a.
  const [black, white] = rowsOf(scratch.setSfen("4k4/9/4P4/9/R8/9/9/9/4K4 b G 1"));
  expect(white).toMatchObject({ kingRank: 8, kingFileFromEdge: 4, flights: 4, weakInRing: 1, weakAndEmptyInRing: 1 });
  expect(white).toMatchObject({ goldChecks: 1, silverChecks: 1, closeDropChecks: 1, distantDropChecks: 0, golds: 1 });
  expect(white).toMatchObject({ closeMoveChecks: 0, majorMoveChecks: 1, discoveredChecks: 0, attackedInCamp: 4 });
  expect(white).toMatchObject({ freeInOuterRing: 9, invadersNearKing: 0, coveredSquares: 1 });
  expect(black).toMatchObject({ weakInRing: 0, golds: 0, attackedInCamp: 0, coveredSquares: 5 });
  // The square before the king is empty and attacked once, and the three behind it are off the board.
  expect(white.BY_RING_SQUARE.join(" ")).toBe("0,3 1,36 5,0 5,0 6,0 6,0 7,36 7,36");
  expect(white.BY_CHECKING_DROP).toEqual([["G", 0]]);
  expect(white.BY_MAJOR_PIECE).toEqual([["R", 9, 0, 1, 0]]);
  expect(white.BY_CHECKING_PIECE.map((row) => row.join(" "))).toEqual(["P unsafe 0 close", "R safe 0 far"]);
});

test("an attacked piece is told by its attackers and guards", () => {
  // A knight forks a guarded rook and gold, a silver faces a guarded silver, and a lance aims at a loose pawn.
  const [black] = rowsOf(scratch.setSfen("3k4l/9/9/9/1s3n3/1S7/1P2R1G1P/4GP3/4K4 b - 1"));
  expect(black.threatenedPieces).toBe(2);
  expect(black.BY_ATTACKED_PIECE).toEqual([
    ["P", "by light", 0, 0, 2],
    ["S", "by general", 0, 2, 2],
    ["R", "by light", 0, 2, 1],
    ["G", "by light", 0, 2, 1],
  ]);
});

test("a piece that masks a slider's check is counted", () => {
  expect(rowsOf(scratch.setSfen("4k4/9/9/4S4/9/9/9/4R4/4K4 b - 1"))[1].discoveredChecks).toBe(1);
});

test.each([
  ["k8/9/3g1r3/9/9/9/9/9/4K4 b N 1", [["N", "pieces"]]],
  ["k8/9/3g1r3/4p4/4g4/9/9/9/4K4 b S 1", [["S", "pieces"]]],
  ["k8/9/9/9/9/9/6r2/9/1K7 b B 1", [["B", "king"]]],
  ["k8/9/3g1r3/4p4/9/9/9/9/4K4 b N 1", []],
  ["k8/9/3g1r3/9/9/9/9/9/4K4 b - 1", []],
])("the forks by a drop in %s are %j", (sfen, forks) => {
  expect(rowsOf(scratch.setSfen(sfen))[1].BY_FORK).toEqual(forks);
});

test("the rows are the same in a mirror, and with the colours swapped", () => {
  for (const board of randomPositions(core, 7, 3)) {
    const setup = board.toSetup();
    const expected = rowsOf(board);
    const mirrored = setup.squares.map((_, square) => setup.squares[mirrorSquare(square)]);
    expect(rowsOf(scratch.setSetup({ ...setup, squares: mirrored })), board.sfen).toEqual(expected);
    const squares = setup.squares.toReversed().map((piece) => piece && piece ^ 16);
    const swapped = { ...setup, squares, hands: setup.hands.toReversed(), side: 1 - setup.side };
    expect(rowsOf(scratch.setSetup(swapped)), board.sfen).toEqual(expected);
  }
});

test("it brings the built-in network's values nearer to those of a search", () => {
  const search = new LocalSearch(core, 1, loadEvaluation(core, { evalDir: "", fvScale: 24 }));
  const errors = { without: 0, with: 0 };
  for (const move of scratch.setSfen(START_SFEN).legalMoves().slice(0, 10)) {
    const board = scratch.setSfen(START_SFEN).push(move);
    while (board.length < 150) {
      const { moves, score } = search.search(board, { nodes: 500 }).lines[0];
      if (Math.abs(score) > 2000) break;
      if (isQuiet(board, moves[0])) {
        errors.without += (score - search.evaluate(board)) ** 2;
        errors.with += (score - search.evaluate(board) - core.exports.tacticalValue(board.address)) ** 2;
      }
      board.push(moves[0]);
    }
  }
  expect(errors.with).toBeLessThan(0.9 * errors.without);
});

test.each([
  ["", true],
  ["handcrafted", false],
])("whether the search adds it to the network `%s` is %s", (evalDir, adds) => {
  const search = new LocalSearch(core, 1, loadEvaluation(core, { evalDir, fvScale: 24 }));
  const board = new Board(core);
  const { moves, score } = search.search(board, { depth: 1, rootMoves: board.legalMoves().slice(0, 1) }).lines[0];
  board.push(moves[0]);
  const tactics = core.exports.tacticalValue(board.address);
  expect(tactics).not.toBe(0);
  expect(-score).toBe(search.evaluate(board) + (adds ? tactics : 0));
});
