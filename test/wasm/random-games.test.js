import { handPieceTypes, Position, Square } from "tsshogi";
import { expect, test } from "vitest";
import { Board } from "../../src/wasm/board.ts";
import { formatMove } from "../../src/shogi/move.ts";
import { perft } from "../../src/wasm/perft.ts";
import { seededRandom } from "../../src/base/random.ts";
import { matingMoves, moveTexts, probeCore, randomPositions } from "../support/core.js";

const core = probeCore();

function movesByTsshogi(sfen) {
  const position = Position.newBySFEN(sfen);
  const sources = [
    ...Square.all.filter((square) => position.board.at(square)?.color === position.color),
    ...handPieceTypes.filter((type) => position.hand(position.color).count(type) > 0),
  ];
  return sources
    .flatMap((from) => Square.all.map((to) => position.createMove(from, to)))
    .flatMap((move) => (move.from instanceof Square ? [move, move.withPromote()] : [move]))
    .filter((move) => position.isValidMove(move))
    .map((move) => move.usi)
    .sort();
}

test("legal moves agree with tsshogi", () => {
  for (const board of randomPositions(core, 1, 5))
    expect(moveTexts(board.legalMoves()), board.sfen).toEqual(movesByTsshogi(board.sfen));
});

test("the staged generators share out the legal moves, and checks are the moves that check", () => {
  const fresh = new Board(core);
  for (const board of randomPositions(core, 2, 10)) {
    const all = board.legalMoves();
    expect(perft(board, 1), board.sfen).toBe(all.length);
    expect(moveTexts(["captures", "quiets", "evasions"].flatMap((kind) => board.legalMoves(kind))), board.sfen).toEqual(
      moveTexts(all),
    );
    if (board.length % 4 !== 0) continue;
    const checks = all.filter((move) => {
      const { inCheck } = fresh.setSetup(board.push(move).toSetup());
      board.pop();
      return inCheck;
    });
    expect(moveTexts(board.legalMoves("checks")), board.sfen).toEqual(moveTexts(checks));
  }
});

test("the useful moves leave out only moves that could have promoted", () => {
  for (const board of randomPositions(core, 3, 5)) {
    const useful = moveTexts(board.legalMoves("useful"));
    const left = moveTexts(board.legalMoves()).filter((move) => !useful.includes(move));
    expect(useful).toEqual(expect.arrayContaining(left.map((move) => `${move}+`)));
  }
});

test("of all 16-bit values, exactly the legal moves are accepted", () => {
  const everyValue = Array.from({ length: 65536 }, (_, value) => value);
  for (const board of randomPositions(core, 4, 5)) {
    if (board.length % 12 === 0)
      expect(everyValue.filter((move) => board.isLegal(move))).toEqual(board.legalMoves().sort((a, b) => a - b));
  }
});

test("a played position equals the one read from its SFEN, and taking moves back restores everything", () => {
  const fresh = new Board(core);
  const random = seededRandom(5);
  // Bitboards, squares, hands, kings, checkers, keys, side and ply.
  const stateOf = ({ address }) => core.bytes.slice(address, address + 296).join();
  for (const board of randomPositions(core, 5, 10)) {
    const { sfen } = board;
    expect(fresh.setSfen(sfen).sfen).toBe(sfen);
    expect(Position.newBySFEN(sfen).getSFEN(board.ply)).toBe(sfen);
    expect(stateOf(board)).toBe(stateOf(fresh));
    const moves = board.legalMoves();
    if (moves.length === 0) continue;
    const move = moves[Math.floor(random() * moves.length)];
    const predicted = core.exports.predictKey(board.address, core.exports.legalMoveFrom(board.address, move));
    expect(board.push(move).key).toBe(BigInt.asUintN(64, predicted));
    expect(stateOf(board.pop())).toBe(stateOf(fresh));
  }
});

test("mate in one is never false, and is usually found", () => {
  const tally = { present: 0, found: 0 };
  for (const board of randomPositions(core, 6, 60)) {
    if (board.inCheck) continue;
    const mates = matingMoves(board);
    const found = board.quickMateInOne();
    if (found) expect(moveTexts(mates), board.sfen).toContain(formatMove(found));
    tally.present += Number(mates.length > 0);
    tally.found += Number(found !== undefined);
  }
  expect(tally.present).toBeGreaterThan(200);
  expect(tally.found / tally.present).toBeGreaterThan(0.85);
});
