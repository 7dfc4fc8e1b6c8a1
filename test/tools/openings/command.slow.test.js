import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_RULES } from "../../../src/shogi/rules.ts";
import { readOpenings } from "../../../src/tools/arena/openings.ts";
import { scratchFolder, tsubame } from "../../support/process.js";

const openings = (flags, cwd) => tsubame(["openings", "--nodes", "2000", ...flags.split(" ")], { cwd });

test("a set depends on its seed, not on the cores, and replaces only its own kind", async () => {
  const cwd = scratchFolder();
  const { lines } = await openings("--count 8 --plies 6 --concurrency 1");
  expect(new Set(lines).size).toBe(8);
  await openings("--count 5 --plies 6 --concurrency 2 --out set.txt", cwd);
  expect(readFileSync(join(cwd, "set.txt"), "utf8").trim().split("\n").slice(1)).toEqual(lines.slice(0, 5));
  expect((await openings("--count 5 --plies 6 --seed 2 --out set.txt", cwd)).status).toBe(0);
  expect(readFileSync(join(cwd, "set.txt"), "utf8")).not.toContain(lines[0]);
  writeFileSync(join(cwd, "mine.txt"), "startpos\n");
  expect((await openings("--out mine.txt", cwd)).stderr).toContain("mine.txt exists");
});

test("under a handicap, balance means the handicap's own score", async () => {
  const { lines } = await openings("--count 2 --plies 4 --handicap rook");
  expect(lines).toEqual(Array(2).fill(expect.stringMatching(/^sfen lnsgkgsnl\/7b1\/.* moves( \S+){4}$/)));
});

test("it says when there are not that many", async () => {
  expect((await openings("--count 100 --plies 1")).stderr).toMatch(/repeats or lopsided: raise --plies/);
});

test("the built-in set is sound", () => {
  expect(readOpenings("builtin", DEFAULT_RULES).map(({ moves }) => moves.length)).toEqual(Array(1000).fill(16));
});
