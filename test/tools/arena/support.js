import { fileURLToPath } from "node:url";
import { START_SFEN } from "../../../src/shogi/sfen.ts";
import { joinCommand } from "../../../src/tools/arena/engine-spec.ts";
import { MATCH_RULES } from "../../../src/tools/arena/game.ts";

export const START = { sfen: START_SFEN, moves: [] };

export function fixture(name) {
  return fileURLToPath(new URL(`../../fixtures/lab/${name}`, import.meta.url));
}

export function fakeCommand(behaviour) {
  return joinCommand([process.execPath, fileURLToPath(new URL("fake-engine.js", import.meta.url)), behaviour]);
}

export function spec(name, changes = {}) {
  return { name, command: name, options: {}, limits: { nodes: 1 }, ...changes };
}

export function planOf(names, changes = {}) {
  const engines = names.map((name) => spec(name));
  return { engines, games: 4, openings: [START], conditions: { rules: MATCH_RULES }, ...changes };
}

/** A runner whose games are decided by `winnerOf(job)` and never played. */
export function pretendRunner(winnerOf, concurrency = 1) {
  const jobs = [];
  async function run(job) {
    jobs.push(job);
    const winner = await winnerOf(job);
    const result = { winner, reason: winner ? "resignation" : "repetition", opening: job.opening };
    return { black: job.black.name, white: job.white.name, ...result, moves: [], scores: [], depths: [], times: [] };
  }
  return { jobs, concurrency, run, close: async () => undefined };
}
