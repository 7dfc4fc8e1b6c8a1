import { expect, test } from "vitest";
import { crossCheck } from "../../../bench/mate/cross-check.ts";
import { faultOfLine } from "../../../bench/mate/judges.ts";
import { LocalSolver } from "../../../src/tools/kit/local-solver.ts";
import { loadCore } from "../../../src/node/platform.ts";

test("random problems agree with a plain search, also in a table that is collected constantly", async () => {
  const tally = await crossCheck(new LocalSolver(loadCore()), 1, 300, 5);
  expect(tally.faults).toEqual([]);
  expect(tally.mate).toBeGreaterThan(80);
  expect(tally.nomate).toBeGreaterThan(100);
  expect(tally.collections).toBeGreaterThan(1000);
});

test.each([
  [["G*5b"], undefined],
  [["G*4b"], "it does not end in mate"],
  [["G*5d"], "G*5d does not check"],
  [["S*5b"], "S*5b is illegal"],
])("the judge of lines on %j", (line, fault) => {
  expect(faultOfLine("4k4/9/4P4/9/9/9/9/9/9 b G 1", line)).toBe(fault);
});
