import { expect, test } from "vitest";
import { analyzeGame } from "../../src/review/analyze-game.ts";

test("a perpetual check that begins with the king in check is a loss for the checker", async () => {
  const moves = Array(3).fill(["1a2a", "1e2e", "2a1a", "2e1e"]).flat();
  const search = async () => ({ lines: [{ moves: [], score: { type: "cp", value: 0 }, depth: 1 }], nodes: 1 });
  const { positions } = await analyzeGame({ sfen: "8k/9/9/9/8R/9/9/9/K8 w - 1", moves }, search);
  expect(positions.at(-1).score).toMatchObject({ type: "mate", winner: "white" });
});
