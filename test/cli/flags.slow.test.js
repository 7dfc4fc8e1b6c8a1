import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, run, scratchFolder } from "../support/process.js";

const tsubame = (...args) => run(process.execPath, [BIN, ...args]);

test("a time flag takes any unit", async () => {
  const path = join(scratchFolder(), "start.sfen");
  writeFileSync(path, "startpos");
  expect((await tsubame("analyze", path, "--movetime", "0.05s")).status).toBe(0);
  expect((await tsubame("mate", "4k4/9/4P4/9/9/9/9/9/9 b G 1", "--time", "1h")).lines[0]).toMatch(/^mate in 1/);
});

test("--eval handcrafted replaces the network", async () => {
  const path = join(scratchFolder(), "start.sfen");
  writeFileSync(path, "startpos moves 7g7f 3c3d 8h2b+");
  for (const command of [["analyze", path], ["bench"]]) {
    const nodesWith = async (...flags) => {
      const { status, lines, stderr } = await tsubame(...command, "--depth", "4", "--json", ...flags);
      expect(status, stderr).toBe(0);
      return lines[0].match(/"nodes":\d+/g);
    };
    expect(await nodesWith("--eval", "handcrafted")).not.toEqual(await nodesWith());
  }
});
