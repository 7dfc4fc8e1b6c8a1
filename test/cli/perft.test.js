import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, tsubame } from "../support/process.js";

function verify(contents) {
  const path = join(scratchFolder(), "counts.tsv");
  writeFileSync(path, contents);
  return tsubame(["perft", "--verify", path]);
}

test("perft divides and gives statistics", async () => {
  const { lines } = await tsubame(["perft", "3", "--divide", "--stats"]);
  expect(lines).toEqual(
    expect.arrayContaining(["7g7f: 1110", "Captures: 59", "Promotions: 30", "Checks: 48", "Mates: 0"]),
  );
  expect(lines.at(-1)).toBe("Nodes searched: 25470");
});

test("the built-in counts verify", async () => {
  expect(await tsubame(["perft", "--verify", "--max-nodes", "20000000"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^14 counts match, 0 do not/),
  });
});

test("a table verifies however it was saved", async () => {
  const { status, stdout } = await verify(
    Buffer.from('\uFEFFposition;counts\r\n"startpos";30;900;"25,470"\r\n;;\r\n', "utf16le"),
  );
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^3 counts match/)]);
});

test.each(["901", "99999999999999"])("the wrong count %s fails", async (count) => {
  const { status, stdout } = await verify(`startpos\t30 ${count}\n`);
  expect([status, stdout]).toEqual([1, expect.stringContaining(`depth 2: expected ${count}, counted 900`)]);
});

test.each([
  [["perft"], /needs a depth/],
  [["perft", "x"], /depth must be a whole number/],
  [["perft", "2", "--sfen", "9/9 b -"], /2 ranks/],
  [["perft", "--verify", "absent.tsv"], /absent\.tsv: no such file/],
  [["bench", "--eval", "absent"], /absent: no such file/],
  [["nonsense"], /nonsense/],
  [["bench", "redis://:secret@127.0.0.1"], /^(?![^]*secret)[^]*redis:/],
])("%j fails with a message", async (args, message) => {
  const { status, stderr } = await tsubame(args);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
