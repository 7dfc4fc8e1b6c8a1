import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ownCommand } from "../../../src/tools/arena/own-engine.ts";
import { scratchFolder, tsubame } from "../../support/process.js";
import { fakeCommand } from "../arena/support.js";

const BLUNDER = "startpos moves 7g7f 3c3d 8h3c+ 2b3c";
const analyze = (command, flags, options) =>
  tsubame(["analyze", "--json", "--threads", "1", "--engine", command, ...flags.split(" ")], {
    input: BLUNDER,
    ...options,
  });

test.each(["--depth 5", "--movetime 200"])("a USI engine finds the blunder with %s, and is named", async (limit) => {
  const cwd = scratchFolder();
  const { stdout } = await analyze(ownCommand(), `${limit} --multipv 2 --out a.kifu`, { cwd });
  const { engine, moves, positions } = JSON.parse(stdout);
  expect([engine, moves[2].mark, positions[0].lines.length]).toEqual([expect.stringMatching(/^Tsubame/), "blunder", 2]);
  const signatures = (name) => readFileSync(join(cwd, name), "utf8").match(/#エンジン=.*/g);
  expect(signatures("a.kifu")).toEqual(Array(5).fill(`#エンジン=Tsubame (${engine})`));
  await tsubame(["analyze", "a.kifu", "--depth", "1", "--out", "b.kifu"], { cwd });
  expect(signatures("b.kifu")).toEqual(Array(5).fill("#エンジン=Tsubame"));
});

test.each([
  ["crash", "--depth 1", /crash: it ended with exit code 3/],
  ["illegal", "--depth 1", /illegal: it chose the illegal move "5e5d"/],
  ["resign", "--depth 1", /resign: it gives no scores/],
  ["shuffle", "--option Nothing=1", /has no option "Nothing"/],
  ["shuffle", "--dir nowhere", /--dir "nowhere" is not a folder/],
])("%s with %s gives a message", async (behaviour, flags, message) => {
  expect(await analyze(fakeCommand(behaviour), flags)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});
