import fc from "fast-check";
import { expect, test } from "vitest";
import { OptionSet } from "../../src/engine/option-set.ts";
import { OPTIONS } from "../../src/engine/options.ts";
import { planTime, stoppingTime } from "../../src/engine/time-budget.ts";
import { parseLimits } from "../../src/usi/parse-go.ts";

function plan(go, { side = 0, isForced = false, ply = 1, ...settings } = {}) {
  const options = new OptionSet();
  options.add(Object.values(OPTIONS));
  for (const [name, value] of Object.entries(settings)) options.set(name, value);
  return planTime(parseLimits(go.split(" "), expect.unreachable), { side, ply, isForced }, options);
}

test("byoyomi 1000 is used for most of a second, with a margin", () => {
  expect(plan("btime 0 wtime 0 byoyomi 1000")).toMatchObject({ least: 880, hard: 880 });
});

test("each side spends from its own clock", () => {
  const go = "btime 1000 wtime 600000 byoyomi 0";
  expect(plan(go, { side: 0 }).hard).toBeLessThan(200);
  expect(plan(go, { side: 1 }).soft).toBeGreaterThan(5000);
});

test("the increment is usable on this move, even when the clock is negative", () => {
  const { soft, hard } = plan("btime -2000 wtime 0 binc 5000 winc 5000");
  expect(soft).toBeGreaterThan(1000);
  expect(hard).toBeLessThan(3000);
});

test("the options shape the budget", () => {
  const go = "btime 60000 wtime 60000 byoyomi 0";
  const { soft } = plan(go);
  expect(plan(go, { SlowMover: 200 }).soft).toBeCloseTo(2 * soft);
  expect(plan(go, { USI_Ponder: true }).soft).toBeCloseTo(1.25 * soft);
  expect(plan(go, { MaxMovesToDraw: 256, ply: 250 }).soft).toBeGreaterThan(5 * soft);
  expect(stoppingTime(plan(go, { MinimumThinkingTime: 2000 }), 10)).toBe(1880);
  expect(stoppingTime(plan(go, { RoundUpToFullSecond: true }), 1200)).toBe(1880);
  expect(plan("btime 0 wtime 0 byoyomi 3000", { NetworkDelay2: 1120 }).hard).toBe(1880);
  expect(plan(go, { isForced: true }).hard).toBeLessThan(50);
});

test("no clock and no options make a budget that loses on time", () => {
  const time = fc.oneof(fc.nat(300), fc.nat(4_000_000));
  const settings = fc.record({
    SlowMover: fc.integer({ min: 1, max: 1000 }),
    MinimumThinkingTime: fc.integer({ min: 1, max: 100000 }),
    RoundUpToFullSecond: fc.boolean(),
    MaxMovesToDraw: fc.nat(10),
  });
  fc.assert(
    fc.property(fc.integer({ min: -500, max: 4_000_000 }), time, time, settings, (btime, binc, byoyomi, chosen) => {
      const usable = Math.max(0, btime + binc) + byoyomi;
      const budget = plan(`btime ${btime} wtime 0 binc ${binc} winc 0 byoyomi ${byoyomi}`, chosen);
      expect(budget.hard).toBeLessThanOrEqual(Math.max(usable - 120, usable / 4, 1));
      expect(stoppingTime(budget, 0)).toBeLessThanOrEqual(budget.hard);
    }),
    { seed: 1, numRuns: 500 },
  );
});
