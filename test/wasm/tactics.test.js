import { expect, test } from "vitest";
import { loadEvaluation } from "../../src/node/evaluation.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import { isQuiet } from "../../src/tools/train/data/quiet.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { mirrorSquare } from "../../src/wasm/network/own-shape.ts";
import { Workspace } from "../../src/wasm/workspace.ts";
import { probeCore, randomPositions } from "../support/core.js";
import { plainNetwork } from "../tools/train/support.js";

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
  BY_ZONE_SQUARE: [24, 190],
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
  const [start, middle, end] = new Uint32Array(core.memory.buffer, core.exports.tacticalRows(board.address, true), 3);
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

test("the squares within two steps of a king are told by their pieces, attackers and guards", () => {
  const [, white] = rowsOf(scratch.setSfen("7nk/7g1/7+PP/9/9/9/9/9/4K4 b - 1"));
  const state = (kind, isEnemy, attackers, guards) =>
    9 * (kind ? 1 + 2 * KINDS.indexOf(kind) + isEnemy : 0) + 3 * attackers + guards;
  // Files 3, 2 and 1, each from the king's rank on. All the other places are off the board.
  expect(white.BY_ZONE_SQUARE.filter(([, state]) => state !== 189)).toEqual([
    [2, state("", 0, 0, 0)],
    [3, state("", 0, 1, 1)],
    [4, state("", 0, 1, 2)],
    [7, state("N", 0, 0, 1)],
    [8, state("G", 0, 1, 0)],
    [9, state("+P", 1, 0, 1)],
    [12, state("", 0, 2, 1)],
    [13, state("P", 1, 1, 2)],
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
  // The zone of a king on the middle file has no nearer edge, so a mirror turns it over.
  const comparable = (sides) =>
    sides.map((rows) => (rows.kingFileFromEdge === 4 ? { ...rows, BY_ZONE_SQUARE: [] } : rows));
  for (const board of randomPositions(core, 7, 3)) {
    const setup = board.toSetup();
    const expected = rowsOf(board);
    const mirrored = setup.squares.map((_, square) => setup.squares[mirrorSquare(square)]);
    const inMirror = rowsOf(scratch.setSetup({ ...setup, squares: mirrored }));
    expect(comparable(inMirror), board.sfen).toEqual(comparable(expected));
    const squares = setup.squares.toReversed().map((piece) => piece && piece ^ 16);
    const swapped = { ...setup, squares, hands: setup.hands.toReversed(), side: 1 - setup.side };
    expect(rowsOf(scratch.setSetup(swapped)), board.sfen).toEqual(expected);
  }
});

test.each([
  ["the built-in network's own term", () => ""],
  ["the built-in term", plainNetwork],
])("%s brings values nearer to those of a search", (_, locate) => {
  const network = loadEvaluation(core, { evalDir: locate(), fvScale: 24 });
  const search = new LocalSearch(core, 1, network);
  const errors = { without: 0, with: 0 };
  for (const move of scratch.setSfen(START_SFEN).legalMoves().slice(0, 10)) {
    const board = scratch.setSfen(START_SFEN).push(move);
    while (board.length < 150) {
      const { moves, score } = search.search(board, { nodes: 500 }).lines[0];
      if (Math.abs(score) > 2000) break;
      if (isQuiet(board, moves[0])) {
        errors.without += (score - search.evaluate(board)) ** 2;
        errors.with +=
          (score - search.evaluate(board) - core.exports.tacticalValue(board.address, network.address)) ** 2;
      }
      board.push(moves[0]);
    }
  }
  expect(errors.with).toBeLessThan(0.9 * errors.without);
});

test.each([
  ["a network with its own", true, () => ""],
  ["a network without one", true, plainNetwork],
  ["the hand-written evaluation", false, () => "handcrafted"],
])("whether the search adds a term to %s is %s", (_, adds, locate) => {
  const network = loadEvaluation(core, { evalDir: locate(), fvScale: 24 });
  const search = new LocalSearch(core, 1, network);
  const board = new Board(core);
  const { moves, score } = search.search(board, { depth: 1, rootMoves: board.legalMoves().slice(0, 1) }).lines[0];
  board.push(moves[0]);
  const tactics = core.exports.tacticalValue(
    board.address,
    (network ?? loadEvaluation(core, { evalDir: "lite" })).address,
  );
  expect(tactics).not.toBe(0);
  expect(-score).toBe(search.evaluate(board) + (adds ? tactics : 0));
});
