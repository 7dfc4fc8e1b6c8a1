import { expect, test } from "vitest";
import { START_SFEN } from "../../src/shogi/sfen.ts";
import { formatLine } from "../../src/records/notation.ts";
import { MOVES } from "./samples.js";

test.each([
  ["japanese", ["▲７六歩", "△３四歩", "▲２二角成", "△同　銀", "▲４五角", "△５二金右"]],
  ["western", ["P-76", "P-34", "Bx22+", "Sx22", "B*45", "G61-52"]],
  ["usi", MOVES],
])("writes a line in %s notation", (notation, names) => {
  expect(formatLine(START_SFEN, MOVES, notation)).toEqual(names);
});

test("marks a promotion that is declined, and a recapture of the move before the line", () => {
  const sfen = "4k4/9/4p4/4S4/9/9/9/9/4K4 b - 1";
  expect(formatLine(sfen, ["5d5c"], "western")).toEqual(["Sx53="]);
  expect(formatLine(sfen, ["5d5c"], "japanese", "P*5c")).toEqual(["▲同　銀不成"]);
});

test("refuses an illegal move", () => {
  expect(() => formatLine(START_SFEN, ["7g7e"], "japanese")).toThrow('"7g7e" is illegal');
});
