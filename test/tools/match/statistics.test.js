import { describe, expect, test } from "vitest";
import { estimateElo, normaliseElo, scoreOfElo, testSequentially } from "../../../src/tools/match/statistics.ts";
import { MODELS, simulateMatches, simulateTests } from "./simulation.js";

const PLAN = { elo0: 0, elo1: 30, alpha: 0.05, beta: 0.05 };

describe("known values", () => {
  test("many pairs give the normal approximation", () => {
    // 10,000 pairs with a mean of 0.55.
    const pairs = [500, 2000, 3500, 3000, 1000];
    const variance = pairs.reduce((sum, count, index) => sum + count * (index / 4 - 0.55) ** 2, 0) / 10_000;
    const { elo, eloLow, eloHigh } = estimateElo(pairs);
    expect(elo).toBeCloseTo(34.86, 2);
    expect(scoreOfElo(eloLow)).toBeCloseTo(0.55 - (1.96 * Math.sqrt(variance)) / 100, 4);
    expect(scoreOfElo(eloHigh)).toBeCloseTo(0.55 + (1.96 * Math.sqrt(variance)) / 100, 4);
    const [a, b] = [0.5, scoreOfElo(30)];
    const approximate = (10_000 * (b - a) * (1.1 - a - b)) / (2 * variance);
    expect(testSequentially(pairs, PLAN).llr / approximate).toBeCloseTo(1, 1);
  });

  test("a clean sweep has a finite lower bound, and each pair adds the ratio of the two scores", () => {
    const { elo, eloLow, eloHigh } = estimateElo([0, 0, 0, 0, 10]);
    expect([elo, eloHigh]).toEqual([Infinity, Infinity]);
    expect(scoreOfElo(eloLow)).toBeCloseTo(Math.exp((-3.8415 * 1.25) / 20), 4);
    const { llr, upper, accepted } = testSequentially([0, 0, 0, 0, 10], PLAN);
    expect(llr).toBeCloseTo(10 * Math.log(scoreOfElo(30) / 0.5), 6);
    expect(upper).toBeCloseTo(2.944, 3);
    expect(accepted).toBe(null);
  });

  test("no pairs, or a few even ones, prove nothing", () => {
    expect(estimateElo([0, 0, 0, 0, 0])).toEqual({ elo: 0, eloLow: -Infinity, eloHigh: Infinity, los: 0.5 });
    expect(estimateElo([0, 0, 3, 0, 0]).eloHigh).toBeGreaterThan(100);
    expect(testSequentially([0, 0, 3, 0, 0], PLAN).accepted).toBe(null);
  });

  test("the two sides' figures mirror each other", () => {
    const [ours, theirs] = [estimateElo([3, 1, 9, 2, 7]), estimateElo([7, 2, 9, 1, 3])];
    expect(ours.eloLow).toBeCloseTo(-theirs.eloHigh, 5);
    expect(ours.los).toBeCloseTo(1 - theirs.los, 6);
  });
});

// Each tolerance is about three standard errors of the simulation.
describe.each(Object.entries(MODELS))("simulated with %s", (_, model) => {
  test("the 95% interval holds the truth 95% of the time", () => {
    const { coverage } = simulateMatches({ elo: 50, model, pairCount: 50, runs: 700 });
    expect(Math.abs(coverage - 0.95)).toBeLessThan(0.025);
  });

  test("the SPRT keeps its error rates", () => {
    const plan = { elo0: 0, elo1: 80, alpha: 0.05, beta: 0.2 };
    expect(simulateTests({ elo: 0, model, plan, runs: 400 }).accepted).toBeLessThan(0.08);
    expect(simulateTests({ elo: 80, model, plan, runs: 400 }).accepted).toBeGreaterThan(0.74);
  });
});

test("normalised Elo is the lead over a game's deviation", () => {
  // Pairs score 1 or ½ a game, equally often: a lead of ¼, and a deviation of ¼ for a pair's mean.
  const { nElo, nEloHigh } = normaliseElo([0, 0, 100, 0, 100]);
  expect(nElo).toBeCloseTo(347.4356 / Math.SQRT2, 2);
  expect(nEloHigh - nElo).toBeCloseTo((1.96 * 347.4356) / 20, 2);
  expect(normaliseElo([0, 0, 9, 0, 0])).toEqual({ nElo: 0, nEloLow: -Infinity, nEloHigh: Infinity });
  expect(normaliseElo([0, 0, 0, 0, 0]).nElo).toBe(0);
});
