import {
  closeSync,
  existsSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { BIN, scratchFolder, tsubame } from "../../support/process.js";
import { lacksSharedData, sharedPath } from "../../support/shared.js";
import { CSA, KI2, KIF, MOVES, USI } from "../../records/samples.js";

const QUICK = ["--depth", "4"];

function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), contents);
  }
  return cwd;
}

async function analyze(args, options) {
  const result = await tsubame(["analyze", "--json", ...args], options);
  return {
    ...result,
    games: result.stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

test("finds a lost bishop, a missed mate, a mate, a declaration and a saving repetition", async () => {
  const input = [
    "startpos moves 7g7f 3c3d 8h3c+ 2b3c",
    "4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b3g4s4n4l17p 1 moves G*9e",
    "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1 moves G*5b",
    "RBGGSS+N+N+L/RBGGKSS+N+N/9/9/9/9/9/9/4k4 b 3L 1",
    `4k4/9/9/9/9/9/9/9/4K4 w 2r2b4g4s 1 moves ${"5a5b 5i5h 5b5a 5h5i ".repeat(2)}5a5b 5i5h 5b5a`,
  ].join("\n");
  const { games, status } = await analyze(["--depth", "6"], { input });
  expect(status).toBe(0);
  expect(games[0].moves[2]).toMatchObject({ mark: "blunder", side: "black" });
  expect(games[1].moves[0]).toMatchObject({ mark: "missed-mate", bestLine: ["G*5b"] });
  expect(games[2].moves[0]).toMatchObject({ mark: null, score: { type: "mate", winner: "black", plies: 0 } });
  expect(games[3].positions[0].score).toMatchObject({ type: "mate", winner: "black" });
  // Black has a bare king, and only the history shows that one move draws.
  expect(games[4].positions.at(-1).lines[0]).toMatchObject({ moves: ["5h5i"], score: { type: "cp" } });
  expect(Math.abs(games[4].positions.at(-1).score.value)).toBeLessThan(10);
});

test("a node limit gives the same lines on any number of threads", async () => {
  const limits = ["--nodes", "3000", "--multipv", "3", "-"];
  const one = await analyze([...limits, "--threads", "1"], { input: iconv.encode(KIF, "cp932") });
  const three = await analyze([...limits, "--threads", "3"], { input: USI });
  expect(one.games[0].positions.map(({ lines }) => lines.length)).toEqual(Array(7).fill(3));
  expect(three.games[0].positions).toEqual(one.games[0].positions);
});

test("a batch goes on past bad files, and gives each game files of its own", async () => {
  const cwd = folderWith({
    "games/a.csa": `${CSA}/\n${CSA}`,
    "games/bad.kif": KIF.replace("(33)", "(35)"),
    "games/notes.txt": "buy milk",
    "games/x/b": KI2,
    "games/y/b.kif": KIF,
  });
  const args = ["games", "gone.kif", "--movetime", "1", "--out", "games/out", "--html", "games/out"];
  await analyze(args, { cwd });
  const { games, stderr, status } = await analyze(args, { cwd });
  expect(games.map(({ moves }) => moves.map(({ move }) => move))).toEqual(Array(4).fill(MOVES));
  expect(stderr).toMatch(/bad\.kif: line 11: .*gone\.kif: no such file.*4 analysed, 2 failed/s);
  expect(status).toBe(1);
  const names = ["a-1.analysis.csa", "a-2.analysis.csa", "b.analysis.kifu", "b~2.analysis.kifu"];
  const expected = names.flatMap((name) => [name, name.replace(/\w+$/, "html")]);
  expect(readdirSync(join(cwd, "games/out")).sort()).toEqual(expected.sort());
});

test("replaces an input only with --overwrite", async () => {
  const cwd = folderWith({ "a.kifu": KIF });
  linkSync(join(cwd, "a.kifu"), join(cwd, "link.kifu"));
  expect((await analyze(["a.kifu", "--out", "./link.kifu"], { cwd })).stderr).toContain("is an input");
  const redirected = openSync(join(cwd, "a.kifu"), "r");
  const { stderr } = spawnSync(process.execPath, [BIN, "analyze", "--out", "a.kifu"], { cwd, stdio: [redirected] });
  closeSync(redirected);
  expect(String(stderr)).toContain("is an input");
  expect(readFileSync(join(cwd, "a.kifu"), "utf8")).toBe(KIF);

  const { stdout } = await tsubame(["analyze", "a.kifu", "--out", "a.kifu", "--overwrite", ...QUICK], { cwd });
  expect(stdout).toMatch(/▲２二角成.*Wrote a\.kifu/s);
  expect(readFileSync(join(cwd, "a.kifu"), "utf8")).toContain("*角道を開ける\n*#評価値=");
});

test.each([
  [["a.kif", "b.csa", "--out", "out.kif"], "there are several games, so --out needs a folder"],
  [["a.kif", "--out", "out.pdf"], "name a folder, or a file that ends in .kif, .kifu, .csa"],
  [["a.kif", "--out", "out.kif", "--eval", "b.csa"], "cannot load the network"],
  [["empty"], "there is no game record in empty"],
])("refuses %j", async (args, message) => {
  const cwd = folderWith({ "a.kif": KIF, "b.csa": CSA, "empty/.hidden": "" });
  expect(await analyze(args, { cwd })).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(cwd, "out.kif"))).toBe(false);
});

test.skipIf(lacksSharedData)("--eval and --fv-scale choose the evaluation", async () => {
  const score = async (scale) => {
    const args = ["--depth", "1", "--eval", sharedPath("nets/suisho-petite"), "--fv-scale", scale];
    return (await analyze(args, { input: "startpos moves 7g7f 3c3d 8h3c+ 2b3c" })).games[0].moves[3].score.value;
  };
  expect((await score("24")) / (await score("48"))).toBeCloseTo(2, 0);
});
