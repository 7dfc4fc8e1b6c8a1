import { expect, test } from "vitest";
import { tsubame } from "../support/process.js";

// The search's fingerprint. A change that is only meant to be faster or tidier leaves it as it is.
const BENCH_NODES = 616341;

async function benchNodes(...args) {
  return JSON.parse((await tsubame(["bench", "--json", ...args])).stdout).nodes;
}

test("the bench searches its pinned number of nodes", async () => {
  expect(await benchNodes()).toBe(BENCH_NODES);
});

test("the single build, which suspends, searches the same tree", async () => {
  expect(await benchNodes("--build", "single", "--depth", "9")).toBe(await benchNodes("--depth", "9"));
});
