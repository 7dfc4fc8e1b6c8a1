import { expect, test } from "vitest";
import { loadEvaluation } from "../../src/node/evaluation.ts";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import { isQuiet } from "../../src/tools/train/data/quiet.ts";
import { Board } from "../../src/wasm/board.ts";
import { LocalSearch } from "../../src/wasm/local-search.ts";
import { mirrorSquare } from "../../src/wasm/network/own-shape.ts";
import { Workspace } from "../../src/wasm/workspace.ts";
import { probeCore, randomPositions } from "../support/core.js";

const FIELDS = `kingRank kingFileFromEdge flights weakInRing weakAndEmptyInRing outnumberedInRing freeInOuterRing
  weakInOuterRing generalsNearKing invadersNearKing goldChecks silverChecks closeDropChecks distantDropChecks
  outnumberingDropChecks closeMoveChecks majorMoveChecks discoveredChecks pawns knights silvers golds bishops rooks
  threatenedPieces threatenedMajors threatenedPawns attackedMajors attackedInCamp coveredSquares`.split(/\s+/);

const core = probeCore();
core.exports.attachThread(new Workspace(core).view.block);
const scratch = new Board(core);

/** For the side to move, then for the other. */
function tensionsOf(board) {
  const counts = new Int16Array(core.memory.buffer, core.exports.tacticalInputs(board.address), 2 * FIELDS.length);
  return [0, FIELDS.length].map((first) => Object.fromEntries(FIELDS.map((name, at) => [name, counts[first + at]])));
}

test("a king under a supported drop is counted as it stands", () => {
  // The pawn on 5c attacks 5b. The gold in hand could check there, and the rook could check from 9a.
  const [black, white] = tensionsOf(scratch.setSfen("4k4/9/4P4/9/R8/9/9/9/4K4 b G 1"));
  expect(white).toMatchObject({ kingRank: 8, kingFileFromEdge: 4, flights: 3, weakInRing: 1, weakAndEmptyInRing: 1 });
  expect(white).toMatchObject({ goldChecks: 1, silverChecks: 1, closeDropChecks: 1, distantDropChecks: 0, golds: 1 });
  expect(white).toMatchObject({ closeMoveChecks: 0, majorMoveChecks: 1, discoveredChecks: 0, attackedInCamp: 4 });
  expect(white).toMatchObject({ freeInOuterRing: 9, invadersNearKing: 0, coveredSquares: 5 });
  expect(black).toMatchObject({ weakInRing: 0, golds: 0, attackedInCamp: 0, coveredSquares: 22 });
});

test("a piece is threatened if it is unguarded, or attacked by a cheaper one", () => {
  // A knight forks a guarded rook and gold, a silver faces a guarded silver, and a lance aims at a loose pawn.
  const [black] = tensionsOf(scratch.setSfen("3k4l/9/9/9/1s3n3/1S7/1P2R1G1P/4GP3/4K4 b - 1"));
  expect(black).toMatchObject({ threatenedPieces: 2, threatenedMajors: 1, threatenedPawns: 1, attackedMajors: 1 });
});

test("a piece that masks a slider's check is counted", () => {
  expect(tensionsOf(scratch.setSfen("4k4/9/9/4S4/9/9/9/4R4/4K4 b - 1"))[1].discoveredChecks).toBe(1);
});

test("the counts are the same in a mirror, and with the colours swapped", () => {
  for (const board of randomPositions(core, 7, 10)) {
    const setup = board.toSetup();
    const expected = tensionsOf(board);
    const mirrored = setup.squares.map((_, square) => setup.squares[mirrorSquare(square)]);
    expect(tensionsOf(scratch.setSetup({ ...setup, squares: mirrored })), board.sfen).toEqual(expected);
    const squares = setup.squares.toReversed().map((piece) => piece && piece ^ 16);
    const swapped = { ...setup, squares, hands: setup.hands.toReversed(), side: 1 - setup.side };
    expect(tensionsOf(scratch.setSetup(swapped)), board.sfen).toEqual(expected);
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
