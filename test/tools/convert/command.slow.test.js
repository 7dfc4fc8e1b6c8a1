import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRecords } from "../../../src/records/read-record.ts";
import { CSA, KIF, MOVES } from "../../records/samples.js";
import { scratchFolder, tsubame } from "../../support/process.js";

function desk() {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "games"));
  writeFileSync(join(cwd, "games/a.kifu"), KIF);
  writeFileSync(join(cwd, "games/b.csa"), CSA);
  return {
    at: (name) => join(cwd, name),
    convert: (line, input) => tsubame(["convert", ...line.split(" ")], { cwd, input }),
  };
}

test("prints a folder's games as one file, and says what is lost", async () => {
  const { status, stdout, stderr } = await desk().convert("games --to csa");
  expect([status, readRecords(stdout).map(({ line }) => line.moves)]).toEqual([0, [MOVES, MOVES]]);
  expect(stderr).toMatch(/^tsubame: warning: csa cannot hold variations: games.a.kifu\n.*bookmarks.*\n$/);
});

test("reads standard input, and gives the position that is asked for", async () => {
  const { stdout } = await desk().convert("--to sfen --ply 1", KIF);
  expect(stdout).toBe("lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2\n");
});

test("writes beside the inputs, may be repeated, and replaces nobody's notes", async () => {
  const { at, convert } = desk();
  for (const run of [1, 2]) expect((await convert("games --to kif --out games")).status, `run ${run}`).toBe(0);
  expect(readdirSync(at("games")).sort()).toEqual(["a.kif", "a.kifu", "b.csa", "b.kif"]);
  expect(new TextDecoder("shift_jis").decode(readFileSync(at("games/b.kif")))).toContain("先手：燕\r\n");
  writeFileSync(at("games/b.kif"), "my notes");
  expect(await convert("games --to kif --out games")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("b.kif exists"),
  });
  expect(readFileSync(at("games/b.kif"), "utf8")).toBe("my notes");
});

test("a file takes its format from its name, and is written only whole", async () => {
  const { at, convert } = desk();
  expect((await convert("games --out all.jkf")).status).toBe(0);
  expect(readRecords(readFileSync(at("all.jkf")))).toHaveLength(2);
  writeFileSync(at("games/c.kif"), "nothing");
  expect((await convert("games --out all.jkf --overwrite")).stderr).toMatch(/c.kif: line 1[^]*all.jkf is not written/);
  expect((await convert("games --to csa --out x.kif")).stderr).toMatch(/does not go with/);
});
