import { expect, test } from "vitest";
import { parseMove } from "../../src/shogi/move.ts";
import { SQUARE_COUNT } from "../../src/shogi/pieces.ts";
import { Board } from "../../src/wasm/board.ts";
import { Workspace } from "../../src/wasm/workspace.ts";
import { probeCore, randomPositions } from "../support/core.js";

const core = probeCore();
core.exports.attachThread(new Workspace(core).view.block);
const SQUARES = [...Array(SQUARE_COUNT).keys()];
/** By piece type: the king is 1, major pieces 2, generals 3, lances and knights 4, and pawns 5. */
const CHEAPNESS = [0, 5, 4, 4, 3, 2, 2, 3, 1, 3, 3, 3, 3, 2, 2];
const TARGETS = ["king", "majors", "pieces", "loosePieces", "threat", "inNeed", "besieged", "breaches"];

function expectedControl(board, square) {
  const pieces = SQUARES.filter((from) => board.pieceOn(from) && core.exports.attacks(board.address, from, square));
  const [own, enemy] = [board.side, 1 - board.side].map((color) =>
    pieces
      .map((from) => board.pieceOn(from))
      .filter((piece) => piece >> 4 === color)
      .map((piece) => CHEAPNESS[piece & 15]),
  );
  const isEmpty = board.pieceOn(square) === 0;
  const flags = [own.length > 0, own.length > 1, isEmpty && enemy.length > 1, (isEmpty ? enemy : own).includes(2)];
  return flags.reduce((control, flag) => 2 * control + Number(flag), Math.max(0, ...enemy));
}

test("each square's control is what its attackers, taken one by one, make it", () => {
  for (const board of randomPositions(core, 3, 5, 60)) {
    const map = core.exports.controlMap(board.address);
    const expected = SQUARES.map((square) => expectedControl(board, square));
    expect([...core.bytes.subarray(map, map + SQUARE_COUNT + 1)], board.sfen).toEqual([...expected, 0]);
  }
});

test.each([
  ["N*4c", ["king", "majors", "pieces", "loosePieces"]],
  ["G*4c", ["besieged", "breaches"]],
  ["G*9f", ["threat"]],
  ["G*1i", ["inNeed"]],
  ["G*7e", []],
])("%s attacks %j", (move, expected) => {
  // White's rook on 3a is loose, and 5b is attacked. Its pawn attacks the silver on 1h, and its threat is a drop on 9e.
  const board = new Board(core).setSfen("4k1r2/9/4P4/9/9/9/8p/8S/4K4 b GNp 1");
  const hits = core.exports.targetsHit(board.address, parseMove(move), parseMove("P*9e"));
  expect(TARGETS.filter((_, bit) => hits & (1 << bit))).toEqual(expected);
});
