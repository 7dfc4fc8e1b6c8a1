import type { JobHandler } from "../kit/job.ts";
import { Board } from "../../wasm/board.ts";
import { loadCore } from "../../node/platform.ts";
import { EnginePool } from "./engine-pool.ts";
import { type GameJob, type GameRecord, isFault, SIDES } from "./game.ts";
import { playGame } from "./referee.ts";

export default function createGameHandler(): JobHandler<GameJob, GameRecord> {
  const board = new Board(loadCore());
  const pool = new EnginePool();
  return {
    async run(job) {
      const engines = await pool.take([job.black, job.white], job.timeout);
      const game = await playGame(job, engines, board);
      for (const [index, { process }] of engines.entries()) {
        const outcome = game.winner === null ? "draw" : game.winner === SIDES[index] ? "win" : "lose";
        process.send(`gameover ${outcome}`);
        // After a fault its state cannot be trusted, so the next game gets a new process.
        if (outcome === "lose" && isFault(game.reason)) await process.close();
      }
      return game;
    },
    close: () => pool.close(),
  };
}
