import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { importKIF } from "tsshogi";
import { expect, test } from "vitest";
import { faultOfLine } from "../../../bench/mate/judges.ts";
import { scratchFolder, tsubame } from "../../support/process.js";
import { lacksSharedData, sharedLines } from "../../support/shared.js";

const NON_PROMOTION = "5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1";
const HEAD_GOLD = "4k4/9/4P4/9/9/9/9/9/9 b G 1";

const FUTILE = "7l1/7pk/9/9/8+P/9/9/9/8L b 2r2b4g4s4n2l16p 1";
const THREE_PLIES = "3sks3/9/4S4/9/9/B8/9/9/9 b S2rb4g4n4l18p 1";

const mate = (...args) => tsubame(["mate", "--hash", "16", "--lang", "en", ...args]);
const answers = async (...args) => (await mate("--json", ...args)).lines.map((line) => JSON.parse(line));

function fileWith(contents) {
  const path = join(scratchFolder(), "problems.txt");
  writeFileSync(path, contents);
  return path;
}

test("one problem, in Japanese", async () => {
  const { lines } = await mate(NON_PROMOTION, "--notation", "japanese");
  expect(lines).toEqual([expect.stringMatching(/^mate in 5 \(shortest, \d+ nodes, \d+ ms\): ▲２三角不成 /)]);
});

test("in a file, moves are the solution if they mate by checks, and otherwise lead to the problem", async () => {
  const path = fileWith(
    `# three\r\n${HEAD_GOLD} moves G*5b\r\n\r\n4k4/9/9/4P4/9/9/9/9/9 b G 1 moves 5d5c 5a6a\r\nstartpos\r\n`,
  );
  expect(await answers(path)).toMatchObject([
    { sfen: HEAD_GOLD, status: "mate", moves: ["G*5b"], isShortest: true },
    { sfen: "3k5/9/4P4/9/9/9/9/9/9 b G 3" },
    { status: "nomate", moves: [] },
  ]);
});

test("a KIF diagram in Shift_JIS", async () => {
  const rows = [..."一二三四五六七八九"].map((rank, index) => {
    const middle = { 0: "v玉", 2: " 歩" }[index] ?? " ・";
    return `|${" ・".repeat(4)}${middle}${" ・".repeat(4)}|${rank}`;
  });
  const border = "+---------------------------+";
  const kif = ["後手の持駒：なし", border, ...rows, border, "先手の持駒：金", "1 ５二金打"].join("\r\n");
  expect(await answers(fileWith(iconv.encode(kif, "shift_jis")))).toMatchObject([{ sfen: HEAD_GOLD, moves: ["G*5b"] }]);
});

test("--fill-hand gives the defender the rest", async () => {
  expect(await answers(HEAD_GOLD, "--fill-hand")).toMatchObject([
    { sfen: "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", moves: ["G*5b"] },
  ]);
});

test("--check reports other mates and spare pieces", async () => {
  const [{ check }] = await answers("4k4/9/4G4/9/9/9/9/9/9 b 2G 1", "--check");
  expect(check.piecesLeft).toEqual({ gold: 1 });
  expect(check.otherMates).toContainEqual(expect.objectContaining({ ply: 1, move: "G*4b", length: 3 }));
  expect((await mate(HEAD_GOLD, "--check")).lines.slice(1)).toEqual(["  verdict: sound (完全)"]);
});

test("a kingless attacker leads with the count of a tsume, unless --rules says otherwise", async () => {
  expect((await mate(FUTILE)).lines).toEqual([
    expect.stringMatching(/^mate in 1 \(shortest, .*: 1e2d$/),
    expect.stringMatching(/^ {2}with futile interpositions, 13 \(shortest\): 1e2d /),
  ]);
  const [[tsume], [game]] = [await answers(FUTILE), await answers(FUTILE, "--rules", "game")];
  expect([tsume.tsume.plies, tsume.moves.length, game.tsume, game.moves.length]).toEqual([1, 13, undefined, 13]);
});

test("--check judges the solution that comes with the problem", async () => {
  const { lines } = await mate("4k4/9/4G4/9/9/9/9/9/9 b 2G 1 moves G*4b 5a6a G*6b", "--check", "--lang", "ja");
  expect(lines.slice(1, 3)).toEqual(["  作意: G*4b 5a6a G*6b", "  判定: 不完全"]);
  expect(lines).toContain("    欠陥: 早詰、1手目: G*5b");
});

test("in the middle of a mate, the defender gets its longest defence", async () => {
  const lost = { status: "mate", defends: true, moves: ["1b1a", "P*1b", "1a2b", expect.any(String)] };
  expect(await answers(`${NON_PROMOTION} moves 4a2c`, "--defend")).toMatchObject([lost]);
  expect(await answers(`${NON_PROMOTION} moves 4a2c`)).toMatchObject([{ status: "nomate", defence: lost }]);
  expect((await mate(`${HEAD_GOLD} moves G*4b`)).lines).toEqual([expect.stringMatching(/^no mate: 5a(4b|6a) escapes/)]);
});

test("a folder is solved around its bad problems, into records with variations", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "more"));
  writeFileSync(join(folder, "a.csv"), `練習\nname,sfen\n三手,${THREE_PLIES}\n誤記,4k4/9/9/9/9/9/9/9 b G 1\n`);
  writeFileSync(join(folder, "more", "b.sfen"), FUTILE);
  writeFileSync(join(folder, "notes.txt"), "to do");
  const out = join(folder, "out");
  for (const threads of ["2", "1"]) {
    const { status, lines, stderr } = await mate(folder, "--out", out, "--threads", threads);
    expect([status, lines.at(-1)]).toEqual([1, "3 problems: 2 mate, 0 no mate, 0 not solved, 1 unreadable"]);
    expect(stderr).toMatch(/a\.csv:4: bad SFEN/);
  }
  expect(readdirSync(out)).toEqual(["a-1.solved.kif", "b.solved.kif"]);
  const record = importKIF(iconv.decode(readFileSync(join(out, "a-1.solved.kif")), "shift_jis"));
  expect(record.metadata.getStandardMetadata("opusName")).toBe("三手");
  expect(record.moves.map(({ hasBranch }) => hasBranch)).toEqual([false, false, true, false, false]);
  expect(record.moves.at(-1).displayText).toBe("詰み");
});

test.each([
  [["4k4/9/9/9/9/9/9/9 b G 1"], /has 8 ranks/],
  [["9/9/9/9/9/9/9/9/K8 b G 1"], /White has no king to mate/],
  [["missing.txt"], /cannot read missing.txt/],
  [[HEAD_GOLD, "--level", "best"], /None.*UpperBound.*MinLength/],
  [[HEAD_GOLD, "--defend"], /is not in check/],
])("bad input is named: %j", async (args, message) => {
  const { status, stderr } = await mate(...args);
  expect(status).not.toBe(0);
  expect(stderr).toMatch(message);
});

test.skipIf(lacksSharedData)("game positions get verified lines, none longer than the published one", async () => {
  const problems = [3, 5, 7, 9, 11].flatMap((plies) => sharedLines(`mate/mate${plies}.txt`).slice(0, 40));
  const solved = await answers(fileWith(problems.join("\n")), "--level", "MinLength");
  expect(solved).toHaveLength(problems.length);
  solved.forEach(({ moves, isShortest }, index) => {
    const [sfen, published] = problems[index].split(" moves ");
    expect([faultOfLine(sfen, moves), isShortest]).toEqual([undefined, true]);
    expect(moves.length).toBeLessThanOrEqual(published.split(" ").length);
  });
});
