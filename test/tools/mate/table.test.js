import { expect, test } from "vitest";
import { loadCore } from "../../../src/node/platform.ts";
import { formatMove } from "../../../src/shogi/move.ts";
import { readProblems } from "../../../src/tools/mate/problems.ts";
import { Board } from "../../../src/wasm/board.ts";

const SFEN = "4k4/9/4P4/9/9/9/9/9/9 b G 1";
const board = new Board(loadCore());

function read(text, checks = false) {
  const source = { path: "problems.csv", isGuess: false, bytes: Buffer.from(text) };
  return readProblems([source], board, { fillsHand: false, checks });
}
const sfensIn = (text) => read(text).map(({ problem }) => problem.sfen ?? problem.message);

test.each([
  ["tabs and a heading", `name\tplies\tsfen\r\nFirst\t1\t${SFEN}\r\nSecond\t1\tsfen ${SFEN}\r\n`],
  ["no heading", `First\t${SFEN}\nSecond\t${SFEN}`],
  ["a title, commas and a BOM", `\ufeff詰将棋 練習\nno,sfen,plies\n1,${SFEN},1\n,,\n2,${SFEN},1\n`],
  ["semicolons and quotes", `"a;b";"${SFEN}"\r"two\nlines";"${SFEN}"\r`],
  ["the position first", `# note\nsfen\tplies\n${SFEN}\t1\n${SFEN}\t1\n`],
  ["one column under a title", `Problems\n${SFEN}\n${SFEN}\n`],
  ["a list with comments", `${SFEN} # one, two\n${SFEN}\n`],
])("a table with %s", (_name, text) => {
  expect(sfensIn(text)).toEqual([SFEN, SFEN]);
});

test("a bad row is named by its line, and the rest are read", () => {
  expect(sfensIn(`no,sfen\n1,oops\n"2\n",${SFEN}\n3\n`)).toEqual([
    expect.stringMatching(/^problems\.csv:2: /),
    SFEN,
    expect.stringMatching(/^problems\.csv:5: no position/),
  ]);
});

test("a table gives names and solutions", () => {
  const [good, bad] = read(`作品名,局面,作意\n頭金,${SFEN},G*5b\n誤記,${SFEN},G*5d\n`, true);
  expect([good.name, good.problem.solution.map(formatMove)]).toEqual(["頭金", ["G*5b"]]);
  expect(bad.problem.message).toBe("problems.csv:3: move 1 of the solution, G*5d, does not check");
});
