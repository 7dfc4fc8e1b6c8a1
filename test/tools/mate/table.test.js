import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Board } from "../../../src/wasm/board.ts";
import { readProblems } from "../../../src/tools/mate/problems.ts";
import { loadCore } from "../../../src/node/platform.ts";
import { scratchFolder } from "../../support/process.js";

const SFEN = "4k4/9/4P4/9/9/9/9/9/9 b G 1";

function read(text) {
  const path = join(scratchFolder(), "problems.tsv");
  writeFileSync(path, text);
  return readProblems(path, new Board(loadCore()), false);
}

test("problems are read from a column of a table, with or without a heading", () => {
  expect(read(`name\tplies\tsfen\r\nFirst\t1\t${SFEN}\r\nSecond\t1\tsfen ${SFEN}\r\n`)).toEqual([SFEN, SFEN]);
  expect(read(`First\t${SFEN}\n`)).toEqual([SFEN]);
});

test("a row without its position is named", () => {
  expect(() => read(`First\t${SFEN}\nSecond\n`)).toThrow(/problems\.tsv:2: no position/);
});
