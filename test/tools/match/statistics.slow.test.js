import { expect, test } from "vitest";
import { MODELS, simulateMatches, simulateTests } from "./simulation.js";

// Each tolerance is about three standard errors of the simulation. The figures of docs/lab.md are those printed here.
test.each(Object.entries(MODELS))("the stated error rates hold with %s", (name, model) => {
  const plan = { elo0: 0, elo1: 50, alpha: 0.05, beta: 0.05 };
  const [underH0, underH1] = [0, 50].map((elo) => simulateTests({ elo, model, plan, runs: 2000 }));
  const rates = {
    missedBy50Games: 1 - simulateMatches({ elo: 50, model, pairCount: 25, runs: 2000 }).coverage,
    missedBy600Games: 1 - simulateMatches({ elo: 50, model, pairCount: 300, runs: 2000 }).coverage,
    falseSuperiority: simulateMatches({ elo: 0, model, pairCount: 100, runs: 2000 }).confident,
    falseH1: underH0.accepted,
    falseH0: 1 - underH1.accepted,
  };
  console.log(name, rates, `${Math.round(underH1.games)} games a test`);
  for (const rate of Object.values(rates)) {
    expect(rate).toBeLessThan(0.065);
    expect(rate).toBeGreaterThan(0.03);
  }
});
