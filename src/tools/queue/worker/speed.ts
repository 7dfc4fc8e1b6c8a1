import { BENCH_POSITIONS } from "../../../engine/bench.ts";
import { MATCH_RULES } from "../../arena/game.ts";
import { ownCommand } from "../../arena/own-engine.ts";
import { UsiEngine } from "../../arena/usi-engine.ts";

/** In nodes a second. A time control is meant for a machine of this speed. */
export const REFERENCE_SPEED = 500_000;

/** None ends in a mate, so each search uses all of its nodes. */
const POSITIONS = BENCH_POSITIONS.slice(2, 7);
const NODES = 100_000;
const TIMEOUT_MS = 120_000;

async function speedOf(engine: UsiEngine): Promise<number> {
  const times: number[] = [];
  for (const sfen of POSITIONS)
    times.push((await engine.search({ sfen, moves: [] }, `nodes ${NODES}`, TIMEOUT_MS)).time);
  // The first search only warms up.
  return (1000 * NODES * (times.length - 1)) / times.slice(1).reduce((sum, time) => sum + time);
}

/** Nodes a second of one engine while `count` search at once, since busy cores slow each other down. */
export async function measureSpeed(count: number): Promise<number> {
  const engines = Array.from({ length: count }, () => new UsiEngine(ownCommand()));
  try {
    await Promise.all(engines.map((engine) => engine.newGame({}, MATCH_RULES)));
    const speeds = await Promise.all(engines.map(speedOf));
    return Math.ceil(speeds.reduce((sum, speed) => sum + speed) / count);
  } finally {
    await Promise.all(engines.map((engine) => engine.process.close()));
  }
}
