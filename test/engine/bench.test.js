import { expect, test } from "vitest";
import { tsubame } from "../support/process.js";

// The search's fingerprint. A change that is only meant to be faster or tidier leaves it as it is.
const BENCH_NODES = 480539;

async function benchNodes(...args) {
  return JSON.parse((await tsubame(["bench", "--json", ...args])).stdout).nodes;
}

test("the bench searches its pinned number of nodes", async () => {
  expect(await benchNodes()).toBe(BENCH_NODES);
});

test("the single build, which suspends, searches the same tree", async () => {
  expect(await benchNodes("--build", "single", "--depth", "9")).toBe(await benchNodes("--depth", "9"));
});

test("the tuning build still takes a parameter that the search no longer has", async () => {
  const input = "usi\nsetoption name FutilityBase value 100\nisready\nquit\n";
  const { stdout } = await tsubame(["usi", "--build", "tuning"], { input });
  expect(stdout).toContain("option name FutilityBase type spin default 40 min 0 max 300");
  expect(stdout).not.toMatch(/info string.*FutilityBase/);
  expect((await tsubame(["usi"], { input })).stdout).not.toContain("option name FutilityBase");
});
