import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRecords } from "../../../src/records/read-record.ts";
import { LOST_BISHOP, MISSED_MATE, PLAYER } from "../../review/club-games.js";
import { scratchFolder, tsubame } from "../../support/process.js";

function folderWith(files) {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "games"));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(cwd, name), contents);
  const report = (args, LC_ALL = "C") =>
    tsubame(["report", "games", "--nodes", "2000", "--cache", "kept", ...args], {
      cwd,
      env: { ...process.env, LC_ALL },
    });
  return { cwd, report };
}

test("reports on the commonest name in the locale's language, past a bad file, with a page and problems", async () => {
  const { cwd, report } = folderWith({
    "games/a.kifu": LOST_BISHOP,
    "games/b.kifu": MISSED_MATE,
    "games/bad.kif": "?",
  });
  const args = ["--html", "me.html", "--problems", "problems"];
  const { status, stdout, stderr } = await report(args, "ja_JP.UTF-8");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/skipped games.bad\.kif.*最も多い名前「燕 <img/s)]);
  expect(stdout).toMatch(/全対局 +2 +0–2–0.*詰み逃し +1 +1 +2.*2問を書き出しました/s);
  expect(readFileSync(join(cwd, "me.html"), "utf8")).toContain("燕 &#60;img src=x&#62; の成績レポート");
  expect(JSON.parse((await report([...args, "--json"])).stdout)).toMatchObject({
    version: 1,
    player: PLAYER,
    problems: { kept: 2, dropped: 0 },
    leftOut: { unreadable: [expect.stringContaining("bad.kif")] },
  });
  const problems = readdirSync(join(cwd, "problems")).sort();
  expect(problems).toEqual([expect.stringMatching(/^mate03-\w+\.kif$/), expect.stringMatching(/^move-\w+\.kif$/)]);
  expect(readRecords(readFileSync(join(cwd, "problems", problems[0])))[0].line.moves).toHaveLength(3);
});

test("a new game costs one game, and a damaged analysis is made again", async () => {
  const { cwd, report } = folderWith({ "games/a.kifu": LOST_BISHOP });
  const kept = () => readdirSync(join(cwd, "kept")).map((name) => join(cwd, "kept", name));
  await report([]);
  const [first] = kept();
  const { mtimeMs } = statSync(first);
  writeFileSync(join(cwd, "games/b.kifu"), MISSED_MATE);
  const { stdout } = await report([]);
  expect([kept().length, statSync(first).mtimeMs]).toEqual([2, mtimeMs]);
  writeFileSync(first, readFileSync(first).subarray(0, 200));
  expect((await report([])).stdout).toBe(stdout);
});

test.each([
  [["--player", "nobody"], 'no game was played by "nobody". The commonest names are'],
  [["--html", "games/a.kifu"], "exists and is not a page by Tsubame"],
])("refuses %j", async (args, message) => {
  const { report } = folderWith({ "games/a.kifu": LOST_BISHOP });
  expect(await report(args)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(message) });
});
