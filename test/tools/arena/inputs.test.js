import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MATCH_RULES } from "../../../src/tools/arena/game.ts";
import { readOpenings } from "../../../src/tools/arena/openings.ts";
import { readProblems } from "../../../src/tools/suite/suite.ts";
import { scratchFolder } from "../../support/process.js";
import { START } from "./support.js";

function fileWith(text) {
  const path = join(scratchFolder(), "list.txt");
  writeFileSync(path, text);
  return path;
}

test.each([
  [`${START.sfen} moves 7g7f\t99.9`, [], ["7g7f"]],
  [`\ufeff"sfen ${START.sfen} moves 7g7f";99,9\r\n`, [], ["7g7f"]],
  ["startpos moves 7g7f bestmove 3c3d 8c8d 100", ["7g7f"], ["3c3d", "8c8d"]],
])("reads the problem %j", (text, moves, answers) => {
  expect(readProblems(fileWith(text))).toEqual([{ line: 1, position: { ...START, moves }, answers }]);
});

test.each([
  ["# mine\nstartpos", "list.txt:2: there is no answer"],
  ["startpos moves 7g7e", 'list.txt:1: the answer "7g7e" is not a legal move'],
  ["startpos moves 7g7f 3c3d", 'put "bestmove" before the answer'],
  ["\n", "holds no problems"],
])("refuses the problem %j", (text, message) => {
  expect(() => readProblems(fileWith(text))).toThrow(message);
});

test("an opening must leave a game to play", () => {
  const path = fileWith("startpos\n4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b");
  expect(() => readOpenings(path, MATCH_RULES)).toThrow("list.txt:2: the game is already over, by mate");
});
